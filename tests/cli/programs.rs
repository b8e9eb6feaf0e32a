//! `judge -- COMMAND` survives whatever the program does. The program here is this test binary.

use std::io::Read;
use std::time::Duration;

use super::*;

/// Not a test, but the program under test: `ACT` says how it misbehaves.
#[test]
#[ignore = "is started by the other tests"]
fn actor() {
    let Ok(act) = env::var("ACT") else { return };
    let forever = || loop {
        thread::sleep(Duration::from_secs(1))
    };
    let mut input = Vec::new();
    match &*act {
        "from a file" => input = std::fs::read("in.txt").unwrap(),
        "from an argument" => input = std::fs::read(env::args().next_back().unwrap()).unwrap(),
        "hang" => forever(),
        "flood" => loop {
            std::io::stdout().write_all(&[b'y'; 4096]).unwrap()
        },
        "flood errors" => loop {
            std::io::stderr().write_all(&[b'y'; 4096]).unwrap()
        },
        "eat memory" => {
            let _held = std::hint::black_box(vec![1_u8; 400 << 20]);
            forever()
        }
        "crash" => panic!("oops\x1b[2J"),
        "linger" => {
            thread::sleep(Duration::from_secs(3));
            return std::fs::write(env::var("TRACE").unwrap(), "").unwrap();
        }
        _ => drop(std::io::stdin().read_to_end(&mut input)),
    }
    if act == "leave a child" {
        let mut child = Command::new(env::current_exe().unwrap());
        #[cfg(target_os = "linux")]
        std::os::unix::process::CommandExt::process_group(&mut child, 0);
        drop(child.args(ACTOR).env("ACT", "linger").spawn());
    }
    // The test runner prints on standard output, so the answer goes to a file.
    minehint::annotate(&input[..], std::fs::File::create("out.txt").unwrap()).unwrap();
}

const ACTOR: [&str; 4] = ["--ignored", "--nocapture", "--exact", "programs::actor"];

fn judge(act: &str, options: &[&str], arguments: &[&str]) -> Command {
    let mut judge = command(MINEHINT, &["judge", "--output-file", "out.txt"]);
    judge
        .args(options)
        .arg("--")
        .arg(env::current_exe().unwrap())
        .args(ACTOR)
        .args(arguments)
        .env("ACT", act);
    judge
}

fn report(act: &str, options: &[&str], arguments: &[&str]) -> Value {
    finish(judge(act, &[&["--json"], options].concat(), arguments).spawn().unwrap(), "").json()
}

#[test]
fn misbehaviour_gets_its_verdict() {
    for (act, option, verdict) in [
        ("answer", "--runs=1", "accepted"),
        ("hang", "--time-limit=300ms", "time-limit"),
        ("flood errors", "--time-limit=300ms", "time-limit"),
        ("flood", "--time-limit=60s", "output-limit"),
        ("eat memory", "--memory-limit=100MiB", "memory-limit"),
    ] {
        let report = report(act, &[option], &[]);
        assert_eq!(report["verdict"], verdict, "{report:#}");
        assert!(report["findings"][0]["cause"].is_null(), "{report:#}");
    }
}

#[test]
fn a_crash_is_shown_as_text() {
    let report = finish(judge("crash", &[], &[]).spawn().unwrap(), "").fails(1, "");
    assert!(
        report.contains("of programs.rs with oops\\u{1b}[2J") && !report.contains('\x1b'),
        "{report}"
    );
}

#[test]
fn the_input_can_be_a_named_file() {
    assert_eq!(report("from a file", &["--input-file", "in.txt"], &[])["verdict"], "accepted");
    assert_eq!(report("from an argument", &[], &["{input}"])["verdict"], "accepted");
}

#[test]
fn no_child_outlives_the_run() {
    let folder = Folder::new();
    let child = judge("leave a child", &["--runs=0"], &[])
        .env("TRACE", folder.path("trace"))
        .spawn()
        .unwrap();
    finish(child, "").succeeds();
    thread::sleep(Duration::from_secs(4));
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_command_that_may_not_be_meant_gets_advice() {
    let notes = report("answer", &["--runs=0"], &["--", "examples/uva.rs", "src/lib.rs", "--seed"])
        ["notes"]
        .to_string();
    assert!(
        notes.contains("use minehint grade") && notes.contains("--seed stands after"),
        "{notes}"
    );
    minehint(&["judge", "--", "python3 solution.py"], "").fails(2, "leave the quotes out");
}

#[cfg(unix)]
#[test]
fn an_interrupt_stops_the_program_too() {
    use std::os::unix::process::ExitStatusExt;

    let folder = Folder::new();
    let pid = folder.write("pid", "");
    let script = format!("trap '' INT TERM; echo $$ >{pid}; exec sleep 60");
    let mut judge = command(MINEHINT, &["judge", "--time-limit", "60s", "--", "sh", "-c", &script])
        .spawn()
        .unwrap();
    while folder.read("pid").is_empty() {
        thread::sleep(Duration::from_millis(10));
    }
    let kill = |how: String| {
        finish(command("sh", &["-c", &format!("kill {how}")]).spawn().unwrap(), "").status
    };
    assert_eq!(kill(format!("-TERM {}", judge.id())), 0);
    assert_eq!(judge.wait().unwrap().signal(), Some(15));
    assert_ne!(kill(format!("-0 {}", folder.read("pid"))), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn ignored_signals_do_no_harm() {
    let script = r#"trap '' HUP CHLD; exec "$0" judge -- sh -c 'kill -HUP $PPID; test -f /dev/stdin && "$0"' "$0""#;
    finish(command("bash", &["-c", script, MINEHINT]).spawn().unwrap(), "").succeeds();
}
