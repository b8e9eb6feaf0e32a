//! Takes from a program the rights that it would have if minehint runs as root.

use std::io;
use std::os::unix::fs::{self, MetadataExt};
use std::path::Path;

use rustix::process::{Gid, Uid};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets};
use walkdir::WalkDir;

use super::User;
use super::policy::{Confinement, Policy};

const NOBODY: u32 = 65534;

pub fn hand_over_files(policy: &Policy) -> io::Result<()> {
    if policy.user == User::Same {
        return Ok(());
    }
    // A program may open /dev/stdout, which asks for the pipe's owner.
    fs::fchown(io::stdout(), Some(NOBODY), None)?;
    fs::fchown(io::stderr(), Some(NOBODY), None)?;
    let folders = policy.inputs.iter().chain(&policy.writable);
    for entry in folders.flat_map(|top| WalkDir::new(top).follow_root_links(false)).flatten() {
        // A compiler that runs beside this may have removed the file.
        let _ = fs::lchown(entry.path(), Some(NOBODY), Some(NOBODY));
    }
    Ok(())
}

/// The launcher has one thread, so what is set for that holds for the process.
pub fn give_up(policy: &Policy) -> io::Result<()> {
    if policy.confinement == Confinement::None && policy.user == User::Same {
        return Ok(());
    }
    let mut kept = CapabilitySet::empty();
    if super::is_root() {
        // Root would get its rights back at `exec`. If this is refused, `no_new_privs` stops that.
        let bits = CapabilitiesSecureBits::NO_ROOT | CapabilitiesSecureBits::NO_SETUID_FIXUP;
        if thread::set_capabilities_secure_bits(bits).is_ok() && lies_in_a_closed_folder(policy) {
            kept = thread::capabilities(None)?.permitted & CapabilitySet::DAC_READ_SEARCH;
        }
    }
    if policy.user == User::Nobody {
        let (user, group) = (Uid::from_raw(NOBODY), Gid::from_raw(NOBODY));
        thread::set_thread_groups(&[])?;
        thread::set_thread_res_gid(group, group, group)?;
        thread::set_thread_res_uid(user, user, user)?;
    }
    let sets = CapabilitySets { effective: kept, permitted: kept, inheritable: kept };
    thread::set_capabilities(None, sets)?;
    if !kept.is_empty() {
        thread::configure_capability_in_ambient_set(kept, true)?;
    }
    Ok(thread::set_no_new_privs(true)?)
}

/// Whether a file that the program needs is in someone else's home, as rustup is in root's.
fn lies_in_a_closed_folder(policy: &Policy) -> bool {
    let user = if policy.user == User::Nobody { NOBODY } else { 0 };
    let is_closed = |folder: &Path| {
        folder.metadata().is_ok_and(|folder| folder.mode() & 1 == 0 && folder.uid() != user)
    };
    let paths = policy.readable.iter().chain(&policy.writable);
    paths.flat_map(|path| Path::new(path).ancestors().skip(1)).any(is_closed)
}
