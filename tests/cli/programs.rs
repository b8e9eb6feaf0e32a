//! `judge` works for every format, and survives whatever the program does.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use minehint::Format;

use super::*;

/// Judges a shell script, in which `$0` is minehint.
fn judge(options: &[&str], script: &str) -> Value {
    minehint(&[&["judge", "--json"], options, &["--", "sh", "-c", script, MINEHINT]].concat(), "")
        .json()
}

fn is_running(pid: &str) -> bool {
    finish(command("sh", &["-c", &format!("kill -0 {pid}")]).spawn().unwrap(), "").status == 0
}

#[test]
fn every_format_is_judged_on_valid_input_alone() {
    for format in Format::ALL.iter().map(|format| format.name()) {
        let folder = Folder::new();
        let (input, invalid) = (folder.path("input"), folder.path("invalid"));
        let solve = format!(
            "cat >{input}; $0 validate -f {format} {input} >&2 || cp {input} {invalid}; $0 -f {format} {input}"
        );
        assert_eq!(judge(&["-f", format], &solve)["verdict"], "accepted", "{format}");
        for (damage, expected) in [
            ("; echo", "blank-after-last"),
            (" | sed 's/$/ /'", "trailing-space"),
            (" | { printf 'Size: '; cat; }", "stray-text"),
            (" | sed '/F/!s/6/5/'", "none"),
        ] {
            let report = judge(&["-f", format], &format!("{solve}{damage}"));
            assert_eq!(causes(&report), [expected], "{format}{damage}: {report:#}");
        }
        assert_eq!(folder.names(), ["input"], "{format}");
    }
}

#[test]
fn faults_that_resemble_others_are_told_apart() {
    let cases: [(&str, &str, &[&str]); 4] = [
        ("uva", "sed 's/:/.1:/;s/#/#1./'", &["wrong-number", "wrong-title"]),
        ("uva", "sed 's/Field #/Size: field /'", &["stray-text", "wrong-title"]),
        ("exercism", "sed '$d'", &["cells-dropped"]),
        ("baekjoon", "sed '1s/^/Size: /'", &["stray-text"]),
    ];
    for (format, damage, expected) in cases {
        assert_eq!(
            causes(&judge(&["-f", format], &format!("$0 -f {format} | {damage}"))),
            expected
        );
    }
}

#[test]
fn misbehaviour_gets_its_verdict() {
    for (script, verdict) in [
        ("trap '' TERM; while :; do :; done", "time-limit"),
        ("exec >&- 2>&-; sleep 60", "time-limit"),
        ("yes >&2", "time-limit"),
        ("yes", "output-limit"),
        ("cat /dev/zero", "output-limit"),
        ("$0; exit 3", "runtime-error"),
        ("kill -SEGV $$", "runtime-error"),
        ("true", "wrong-answer"),
        (r"printf '\377\033[2J\302\233'", "wrong-answer"),
    ] {
        let limit = if verdict == "time-limit" { "200ms" } else { "60s" };
        let report = judge(&["--time-limit", limit], script);
        assert_eq!(
            (&report["verdict"], causes(&report)),
            (&verdict.into(), vec!["none"]),
            "{script}"
        );
    }
}

#[test]
fn standard_error_is_not_judged_but_shown_with_a_crash() {
    assert_eq!(judge(&[], "head -c 1000000 /dev/zero >&2; $0")["verdict"], "accepted");
    let report = minehint(
        &["judge", "--", "sh", "-c", r"seq 9999 >&2; printf 'oops\033[2J' >&2; exit 1"],
        "",
    );
    assert!(report.stdout.contains("9999\n   oops\\u{1b}[2J"), "{report:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn no_child_outlives_the_run() {
    let folder = Folder::new();
    let pids = folder.path("pids");
    let script = format!("sleep 60 & echo $! >>{pids}; setsid sleep 60 & echo $! >>{pids}; $0");
    assert_eq!(judge(&[], &script)["verdict"], "accepted");
    assert!(!folder.read("pids").lines().any(is_running));
}

#[test]
fn an_interrupt_stops_the_program_too() {
    let folder = Folder::new();
    let pid = folder.write("pid", "");
    let script = format!("trap '' INT TERM; echo $$ >{pid}; exec sleep 60");
    let mut judge = command(MINEHINT, &["judge", "--time-limit", "60s", "--", "sh", "-c", &script])
        .spawn()
        .unwrap();
    while folder.read("pid").is_empty() {
        thread::sleep(Duration::from_millis(10));
    }
    finish(command("sh", &["-c", &format!("kill -INT {}", judge.id())]).spawn().unwrap(), "")
        .succeeds();
    assert_eq!(judge.wait().unwrap().signal(), Some(2));
    assert!(!is_running(folder.read("pid").trim()));
}

#[test]
fn a_command_that_cannot_start_gets_advice() {
    minehint(&["judge", "--", "examples/uva.rs"], "").fails(2, "compile it first: rustc");
    minehint(&["judge", "--", "solution.py"], "").fails(2, "-- python3 solution.py");
    minehint(&["judge", "--", "python3 solution.py"], "").fails(2, "leave the quotes out");
}
