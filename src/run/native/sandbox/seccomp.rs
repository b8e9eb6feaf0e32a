//! Stops the system calls that Landlock has no say over. The program goes on after each.

use std::collections::BTreeMap;
use std::error::Error;

use nix::libc::{self, c_int, c_long};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, sock_filter,
};

use super::policy::Policy;

/// The first call of Linux 5.1. From here on all seem not to exist, which programs are made to cope
/// with. That covers io_uring, `openat2`, the x32 numbers, and whatever a later kernel adds.
const FIRST_NEW_CALL: u32 = 424;

/// What libc has no names for: requests that have a file signal some process.
const F_SETOWN_EX: c_int = 15;
const FIOSETOWN: c_int = 0x8901;
const SIOCSPGRP: c_int = 0x8902;

const NETWORK: &[c_long] = &[libc::SYS_socket, libc::SYS_connect, libc::SYS_bind];

const REFUSED: &[c_long] = &[
    // Reaching into other processes, or the kernel.
    libc::SYS_ptrace,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_setpriority,
    libc::SYS_ioprio_set,
    libc::SYS_unshare,
    libc::SYS_setns,
    libc::SYS_perf_event_open,
    libc::SYS_bpf,
    libc::SYS_userfaultfd,
    // Keys, and queues and memory that outlast a process.
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    // Emptying or reaching a file without opening it by its path.
    libc::SYS_truncate,
    libc::SYS_open_by_handle_at,
];

/// These seem to work, and do nothing. A filter cannot see whose file is meant, and a program that
/// only copies one of its own makes such calls.
const IGNORED: &[c_long] = &[
    // Leaving the process group, which is how all of a program is found and ended.
    libc::SYS_setsid,
    libc::SYS_setpgid,
    // Owners and attributes.
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chown,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_lchown,
];

/// Permissions and times, which a linker and a cache really have to set.
const IGNORED_IN_RUNS: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_utimensat,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_chmod,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utime,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_utimes,
    #[cfg(target_arch = "x86_64")]
    libc::SYS_futimesat,
];

/// Each with the argument that holds its flags.
const OPENING: &[(c_long, u8)] = &[
    (libc::SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_open, 1),
];

/// For each call, the cases in which it is refused. With none, it always is.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

pub fn restrict(policy: &Policy, are_signals_stopped: bool) -> Result<(), Box<dyn Error>> {
    let in_runs = if policy.is_build { &[] } else { IGNORED_IN_RUNS };
    let ignored = always(IGNORED).chain(always(in_runs)).collect();
    let mut rules: Rules = always(REFUSED).collect();
    // The process 0 is the caller.
    rules.insert(libc::SYS_prlimit64 as _, vec![none_of(0, &[0])?]);
    // Early versions of Landlock let a file be emptied that is not opened for writing.
    let mask = libc::O_ACCMODE | libc::O_TRUNC;
    for &(call, flags) in OPENING {
        let emptying = [libc::O_RDONLY, libc::O_ACCMODE].map(|mode| mode | libc::O_TRUNC);
        rules.insert(call as _, any_of(flags, mask, &emptying)?);
    }
    if !are_signals_stopped {
        rules.extend(signals_to_others(policy)?);
    }
    let mut network: Rules = always(NETWORK).collect();
    // One end of a pair for datagrams can send to any socket that has a name.
    network.insert(libc::SYS_socketpair as _, any_of(1, 0xF, &[libc::SOCK_DGRAM, libc::SOCK_RAW])?);

    seccompiler::apply_filter(&filter(ignored, 0)?)?;
    seccompiler::apply_filter(&filter(rules, libc::EPERM)?)?;
    seccompiler::apply_filter(
        &[&without_new_calls(), &*filter(network, libc::ENETUNREACH)?].concat(),
    )?;
    Ok(())
}

/// A filter cannot tell a child from a stranger, so a program can signal only itself and its group.
fn signals_to_others(policy: &Policy) -> Result<Rules, BackendError> {
    let own = std::process::id() as c_int;
    let mut rules = Rules::new();
    rules.insert(libc::SYS_kill as _, vec![none_of(0, &[own, -own, 0])?]);
    let mut to_one = vec![libc::SYS_tkill, libc::SYS_rt_sigqueueinfo, libc::SYS_rt_tgsigqueueinfo];
    // The processes of a compiler signal their own threads.
    to_one.extend((!policy.is_build).then_some(libc::SYS_tgkill));
    for call in to_one {
        rules.insert(call as _, vec![none_of(0, &[own])?]);
    }
    rules.insert(libc::SYS_fcntl as _, any_of(1, -1, &[libc::F_SETOWN, F_SETOWN_EX])?);
    rules.insert(libc::SYS_ioctl as _, any_of(1, -1, &[FIOSETOWN, SIOCSPGRP])?);
    Ok(rules)
}

fn always(calls: &[c_long]) -> impl Iterator<Item = (i64, Vec<SeccompRule>)> {
    calls.iter().map(|&call| (call as _, Vec::new()))
}

/// The case that an argument has none of `values`.
fn none_of(argument: u8, values: &[c_int]) -> Result<SeccompRule, BackendError> {
    let conditions = values.iter().map(|&value| condition(argument, SeccompCmpOp::Ne, value));
    SeccompRule::new(conditions.collect::<Result<_, _>>()?)
}

/// The cases that an argument has one of `values` in the bits of `mask`.
fn any_of(argument: u8, mask: c_int, values: &[c_int]) -> Result<Vec<SeccompRule>, BackendError> {
    let masked = || SeccompCmpOp::MaskedEq((mask as u32).into());
    values
        .iter()
        .map(|&value| SeccompRule::new(vec![condition(argument, masked(), value)?]))
        .collect()
}

fn condition(at: u8, test: SeccompCmpOp, value: c_int) -> Result<SeccompCondition, BackendError> {
    SeccompCondition::new(at, SeccompCmpArgLen::Dword, test, (value as u32).into())
}

fn filter(rules: Rules, error: c_int) -> Result<BpfProgram, BackendError> {
    let refusal = SeccompAction::Errno(error as u32);
    let processor = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(rules, SeccompAction::Allow, refusal, processor)?.try_into()
}

/// The start of a filter. seccompiler has no rule for a range of calls.
fn without_new_calls() -> Vec<sock_filter> {
    let instruction = |code: u32, k, jf| sock_filter { code: code as u16, jt: 0, jf, k };
    vec![
        // Load the call's number, and skip the last line if it is an old one.
        instruction(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, 0, 0),
        instruction(libc::BPF_JMP | libc::BPF_JGE | libc::BPF_K, FIRST_NEW_CALL, 1),
        instruction(libc::BPF_RET | libc::BPF_K, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0),
    ]
}
