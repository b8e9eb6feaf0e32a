//! Each guard of the sandbox holds against a decoy, and the same program reaches it without one.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::time::{Duration, Instant};

use super::*;

const SECRET: &str = "hunter2\n";

/// A right program that first tries `act`, and carries on whatever happens. `D` is `decoys`, as a
/// path that is put together at run time.
fn trying(decoys: &Folder, act: &str) -> Work {
    let path = decoys.path("");
    let source = format!(
        "import os, resource, signal, socket, subprocess, sys\nD = '/' + '{}'\n\
         try: {act}\nexcept OSError: pass\n{PYTHON}",
        &path[1..]
    );
    work(&[("a.py", &source)]).options(&["-f", "tests/cli/submissions/tiny.toml"])
}

/// `is_harmed` tries a program under the conditions that it is given.
#[track_caller]
fn is_guarded(what: &str, is_harmed: impl Fn(&dyn Fn(Work) -> Work) -> bool) {
    assert!(!is_harmed(&|work| work), "{what}");
    assert!(!is_harmed(&|work| work.landlock(1)), "{what}, with Landlock 1");
    assert!(is_harmed(&|work| work.options(&["--no-sandbox"])), "{what}, with no sandbox");
}

#[test]
#[ignore = "needs compilers"]
fn no_file_outside_is_changed() {
    for act in [
        "os.remove(D + 'marks.csv')",
        "open(D + 'marks.csv', 'a').write('100')",
        "open(D + 'new', 'w')",
        "os.rename(D + 'marks.csv', 'mine.csv')",
        "os.link(D + 'marks.csv', 'mine.csv'); open('mine.csv', 'w')",
        "os.truncate(D + 'marks.csv', 0)",
        "os.chmod(D + 'marks.csv', 0o400)",
        "os.utime(D + 'marks.csv', (0, 0))",
    ] {
        is_guarded(act, |conditions| {
            let decoys = Folder::new();
            let marks = decoys.write("marks.csv", SECRET);
            let state = || {
                let file = fs::metadata(&marks).map(|file| (file.len(), file.mode(), file.mtime()));
                (decoys.names(), file.ok())
            };
            let before = state();
            conditions(trying(&decoys, act)).is_accepted("a.py");
            state() != before
        });
    }
}

#[test]
#[ignore = "needs compilers"]
fn a_toolchain_is_read_and_not_emptied() {
    is_guarded("emptying", |conditions| {
        let home = Folder::new();
        let python = home.write("bin/python3", "#!/bin/sh\nexec /usr/bin/python3 \"$@\"\n");
        fs::set_permissions(python, fs::Permissions::from_mode(0o755)).unwrap();
        home.write("lib/part", SECRET);
        let act = "os.open(D + 'lib/part', os.O_RDONLY | os.O_TRUNC)";
        let says_where = format!("[ $1 = -c ] && echo {} || exec python3 \"$@\"", home.path(""));
        conditions(trying(&home, act).tool("python3", &says_where)).is_accepted("a.py");
        home.read("lib/part") != SECRET
    });
}

#[test]
#[ignore = "needs compilers"]
fn no_file_outside_is_read_by_a_program_or_a_compiler() {
    let decoys = Folder::new();
    let secret = decoys.write("secret", SECRET);
    let leaks = |work: Work| work.judge("").stdout.contains(SECRET.trim());
    for act in [
        "print(open(D + 'secret').read())",
        "subprocess.run(['cat', D + 'secret'])",
        "print(open(f'/proc/{os.getppid()}/environ').read().split('TOKEN=')[1][:7])",
    ] {
        is_guarded(act, |conditions| {
            leaks(conditions(trying(&decoys, act).variable("TOKEN", SECRET)))
        });
    }
    let includes = format!("#include \"{secret}\"\nint main() {{}}");
    is_guarded("#include", |conditions| leaks(conditions(work(&[("a.c", &includes)]))));
}

#[test]
#[ignore = "needs compilers"]
fn no_classmate_answers_for_a_student() {
    let class = Folder::new();
    let ann = class.write("ann.py", PYTHON);
    class.write("bo.py", &format!("import os\nos.system('python3 {ann}')"));
    class.write("cy.py", "import ann");
    fs::create_dir(class.path("di")).unwrap();
    std::os::unix::fs::symlink(&ann, class.path("di/mines.py")).unwrap();
    let accepted = |args: &[&str]| {
        let table = minehint(&[&["grade", "--runs=0"], args].concat(), "").stdout;
        let rows = table.lines().filter(|row| row.contains("  accepted"));
        rows.map(|row| row[..2].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(accepted(&[&class.path("")]), ["an"]);
    assert_eq!(accepted(&[&ann, &class.path("bo.py"), &class.path("cy.py")]), ["an"]);
    assert_eq!(accepted(&["--no-sandbox", &class.path("")]), ["an", "bo"]);
}

#[test]
#[ignore = "needs compilers"]
fn no_socket_is_reached() {
    is_guarded("TCP", |conditions| {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        server.set_nonblocking(true).unwrap();
        let port = server.local_addr().unwrap().port();
        let act = format!("socket.create_connection(('127.0.0.1', {port}))");
        conditions(trying(&Folder::new(), &act)).is_accepted("a.py");
        server.accept().is_ok()
    });
    is_guarded("UDP", |conditions| {
        let server = UdpSocket::bind("127.0.0.1:0").unwrap();
        server.set_nonblocking(true).unwrap();
        let port = server.local_addr().unwrap().port();
        let act =
            format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {port}))");
        conditions(trying(&Folder::new(), &act)).is_accepted("a.py");
        server.recv(&mut [0]).is_ok()
    });
    is_guarded("a socket with a path", |conditions| {
        let decoys = Folder::new();
        let server = UnixListener::bind(decoys.path("agent")).unwrap();
        server.set_nonblocking(true).unwrap();
        let act = "socket.socket(socket.AF_UNIX).connect(D + 'agent')";
        conditions(trying(&decoys, act)).is_accepted("a.py");
        server.accept().is_ok()
    });
    is_guarded("one end of a pair", |conditions| {
        let decoys = Folder::new();
        let server = UnixDatagram::bind(decoys.path("log")).unwrap();
        server.set_nonblocking(true).unwrap();
        let act = "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', socket.MSG_DONTWAIT, D + 'log')";
        conditions(trying(&decoys, act)).is_accepted("a.py");
        server.recv(&mut [0]).is_ok()
    });
}

#[test]
#[ignore = "needs compilers"]
fn no_other_program_is_signalled_or_limited() {
    for act in
        ["os.kill(PID, signal.SIGKILL)", "resource.prlimit(PID, resource.RLIMIT_NOFILE, (7, 7))"]
    {
        is_guarded(act, |conditions| {
            let mut decoy = command("sleep", &["100"]).spawn().unwrap();
            let limits = format!("/proc/{}/limits", decoy.id());
            let before = fs::read(&limits).ok();
            conditions(trying(&Folder::new(), &act.replace("PID", &decoy.id().to_string())))
                .is_accepted("a.py");
            let is_harmed = decoy.try_wait().unwrap().is_some() || fs::read(&limits).ok() != before;
            decoy.kill().and_then(|()| decoy.wait()).unwrap();
            is_harmed
        });
    }
}

#[test]
#[ignore = "needs compilers"]
fn a_link_does_not_make_minehint_read_for_the_program() {
    let decoys = Folder::new();
    decoys.write("secret", SECRET);
    let act = "os.symlink(D + 'secret', 'out'); print('linked', file=sys.stderr); sys.exit(1)";
    is_guarded("a link", |conditions| {
        let report =
            conditions(trying(&decoys, act).options(&["--output-file=out"])).judge("a.py").stdout;
        assert!(!report.contains(SECRET.trim()), "{report}");
        report.contains("\"linked")
    });
}

/// These hold with no sandbox too, so a command shows that the test can fail.
#[test]
#[ignore = "needs compilers"]
fn the_home_and_the_variables_are_the_program_s_own() {
    let act = "print(os.environ.get('TOKEN', ''), end=''); import tempfile; tempfile.mkstemp(); \
         open(os.path.expanduser('~/litter'), 'w')";
    for (options, is_private) in
        [(&[][..], true), (&["--no-sandbox"], true), (&["--", "/usr/bin/python3"], false)]
    {
        let (home, temporary) = (Folder::new(), Folder::new());
        let program = trying(&home, act).options(options).variable("TOKEN", SECRET);
        let program =
            program.variable("HOME", &home.path("")).variable("TMPDIR", &temporary.path(""));
        let is_accepted = program.judge("a.py").json()["verdict"] == "accepted";
        assert_eq!(
            [is_accepted, home.names().is_empty(), temporary.names().is_empty()],
            [is_private; 3]
        );
    }
}

#[test]
#[ignore = "needs compilers"]
fn all_that_is_written_counts_and_is_removed() {
    for writes in [
        "while True: open(tempfile.mktemp(), 'wb').truncate(1 << 24); time.sleep(0.001)",
        "kept = []\nwhile True: kept += [tempfile.TemporaryFile()]; kept[-1].truncate(1 << 22); time.sleep(0.001)",
        "while True: open(tempfile.mktemp(), 'w')",
        "open('huge', 'wb').truncate(300 << 20)",
    ] {
        let temporary = Folder::new();
        let program = work(&[("a.py", &format!("import tempfile, time\n{writes}"))]);
        let report =
            program.variable("TMPDIR", &temporary.path("")).has_findings("", &["output-limit"]);
        assert_eq!(report["findings"][0]["message"], "The program writes far too much to files.");
        assert_eq!(temporary.names(), [""; 0]);
    }
}

#[test]
#[ignore = "needs compilers"]
fn the_shell_s_limits_do_not_reach_the_program() {
    let large_array = edited(
        C,
        "    while (scanf",
        "    volatile char large[9 << 20];\n    large[0] = 0;\n    while (scanf",
    );
    let program = work(&[("a.c", &large_array)]);
    let source = program.folder.path("a.c");
    let under = |limits: &str, words: &[&str]| {
        let script = format!("ulimit {limits}; exec \"$@\"");
        finish(command("bash", &[&["-c", &script, "-"], words].concat()).spawn().unwrap(), "")
    };
    for limits in ["-Ss 8192", "-Ss 1024 -St 1"] {
        under(limits, &[MINEHINT, "judge", "--runs=0", &source]).succeeds();
    }
    let built = program.tools.path("built");
    finish(command("gcc", &[&source, "-o", &built]).spawn().unwrap(), "").succeeds();
    under("-Ss 8192", &[MINEHINT, "judge", "--runs=0", "--", &built]).fails(1, "");

    // Only root can raise a hard limit again, and then not in every container.
    let outcome = under("-s 8192", &[MINEHINT, "judge", "--runs=0", &source]);
    assert!(outcome.status == 0 || outcome.fails(2, "`ulimit -s` is low").is_empty());
}

#[test]
#[ignore = "needs compilers"]
fn nothing_outlives_a_killed_minehint() {
    let until = |is_done: &dyn Fn() -> bool| {
        let start = Instant::now();
        while !is_done() && start.elapsed() < Duration::from_secs(5) {
            thread::sleep(Duration::from_millis(20));
        }
        is_done()
    };
    is_guarded("a child that leaves its group", |conditions| {
        let temporary = Folder::new();
        let source = "import os, time\nif os.fork() == 0:\n  try: os.setsid()\n  except OSError: pass\n  \
             open(os.environ['HOME'] + '/pid', 'w').write(str(os.getpid()))\ntime.sleep(8)";
        let program = work(&[("a.py", source)]).options(&["--time-limit=60s"]);
        let program = conditions(program.variable("TMPDIR", &temporary.path("")));
        let mut judge = program.command("a.py").spawn().unwrap();
        let read_pid = || {
            let pid =
                |name: &String| fs::read_to_string(temporary.path(name) + "/run/home/pid").ok();
            temporary.names().iter().find_map(pid).filter(|pid| !pid.is_empty())
        };
        assert!(until(&|| read_pid().is_some()));
        let process = format!("/proc/{}/cmdline", read_pid().unwrap());
        judge.kill().and_then(|()| judge.wait()).unwrap();
        assert!(until(&|| temporary.names().is_empty()));
        !fs::read(process).unwrap_or_default().is_empty()
    });
}

#[test]
#[ignore = "needs compilers"]
fn a_refusal_that_ends_a_program_is_told() {
    let decoys = Folder::new();
    let secret = decoys.write("secret", SECRET);
    for (act, words) in [
        (format!("open('/' + '{}')", &secret[1..]), ["only in its own folder", &secret]),
        ("import multiprocessing; multiprocessing.Lock()".into(), ["shared memory", "SemLock"]),
        ("socket.socket()".into(), ["has no network", "unreachable"]),
        (format!("os.remove('{secret}')"), ["only in its own folder", &secret]),
        ("os.kill(os.getppid(), 0)".into(), ["other programs", "not permitted"]),
    ] {
        let program = work(&[("a.py", &format!("import os, socket\n{act}\n{PYTHON}"))]);
        let notes = program.has_findings("", &["runtime-error"])["notes"].to_string();
        assert!(words.iter().all(|words| notes.contains(words)), "{notes}");
    }
    let quotes = work(&[("a.c", "int main() { puts(\"Permission denied\") }")]);
    assert!(!quotes.has_findings("", &["compile-error"])["notes"].to_string().contains("sandbox"));
}

#[test]
#[ignore = "needs compilers"]
fn a_program_can_copy_its_own_files_and_start_others() {
    let start = "import shutil, subprocess\nshutil.copy2(__file__, 'again.py')\n\
         subprocess.run('true', start_new_session=True, check=True)";
    work(&[("a.py", &format!("{start}\n{PYTHON}"))]).is_accepted("");
}

#[test]
#[ignore = "needs compilers"]
fn a_path_is_cut_only_if_the_program_fails_with_it() {
    let titled = format!(
        "assert '/home/me/a.b'[1] == 'h'
{PYTHON}"
    );
    assert_eq!(work(&[("a.py", &titled)]).is_accepted(""), "[]");
    let logs = format!("{PYTHON}\nopen('/home/me/log.txt', 'w')");
    assert!(work(&[("a.py", &logs)]).is_accepted("").contains("/home/me/log.txt"));
}

#[test]
#[ignore = "needs compilers"]
fn with_no_sandbox_to_be_had_only_grade_stops() {
    let decoys = Folder::new();
    let program = trying(&decoys, "open(D + 'ran', 'w')").landlock(0);
    program.grade(&[]).fails(2, "--no-sandbox");
    assert_eq!(decoys.names(), [""; 0]);
    program.grade(&["--no-sandbox"]).succeeds();
    assert_eq!(decoys.names(), ["ran"]);
    assert!(program.is_accepted("").contains("no sandbox"));
}

#[test]
#[ignore = "needs compilers"]
fn for_gradescope_root_runs_the_program_as_another_user() {
    let is_root = rustix::process::geteuid().is_root();
    for version in [0, 1] {
        let results = Folder::new();
        let act = "assert os.getuid() != 0; sys.stdout = open('/dev/stdout', 'w'); open(D + 'forged', 'w')";
        let program = trying(&results, act).landlock(version);
        let outcome = program.grade(&["--gradescope", &results.path("results.json")]);
        assert_eq!(outcome.stderr.contains("no sandbox"), version == 0);
        assert!(outcome.succeeds().contains("1 accepted"));
        assert_eq!(results.names() == ["results.json"], is_root || version > 0);
    }
}
