//! Nothing is lost when output goes to a file.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

use super::*;

fn large_input() -> String {
    minehint(&["generate", "--fields", "2000", "--seed", "1"], "").succeeds()
}

#[test]
fn a_failed_run_leaves_everything_as_it_was() {
    let folder = Folder::new();
    let kept = folder.write("kept", "precious");
    for output in [kept, folder.path("new")] {
        minehint(&["-o", &output], "1 1\n*\n1 1\nx\n").fails(1, "found 'x'");
        minehint(&["generate", "--mines", "10001", "-o", &output], "").fails(2, "do not fit");
    }
    assert_eq!((folder.names(), folder.read("kept")), (vec!["kept".into()], "precious".into()));
}

#[test]
fn the_input_is_replaced_through_a_link_and_keeps_its_mode() {
    let folder = Folder::new();
    let (file, link) = (folder.write("file", SAMPLE), folder.path("link"));
    fs::set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    symlink("file", &link).unwrap();
    minehint(&[&link, "-o", &link], "").succeeds();
    assert_eq!(folder.read("file"), ANSWER);
    assert!(Path::new(&link).is_symlink());
    assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_dangling_link_gets_its_file() {
    let folder = Folder::new();
    symlink("target", folder.path("link")).unwrap();
    minehint(&["-o", &folder.path("link")], SAMPLE).succeeds();
    assert_eq!(folder.read("target"), ANSWER);
}

#[test]
fn a_fifo_or_an_open_stream_is_written_into() {
    let folder = Folder::new();
    let fifo = folder.path("fifo");
    assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    thread::scope(|scope| {
        scope.spawn(|| minehint(&["-o", &fifo], SAMPLE).succeeds());
        assert_eq!(folder.read("fifo"), ANSWER);
    });
    assert!(fs::metadata(fifo).unwrap().file_type().is_fifo());

    let log = File::options().append(true).open(folder.write("log", "earlier\n")).unwrap();
    finish(command(MINEHINT, &["-o", "/dev/stdout"]).stdout(log).spawn().unwrap(), SAMPLE)
        .succeeds();
    assert_eq!(folder.read("log"), format!("earlier\n{ANSWER}"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_by_every_command() {
    let large = large_input();
    let runs: [(&[&str], &str); 8] = [
        (&[], SAMPLE),
        (&[], &large),
        (&["generate"], ""),
        (&["draw"], SAMPLE),
        (&["validate"], SAMPLE),
        (&["completions", "bash"], ""),
        (&["man"], ""),
        (&["--help"], ""),
    ];
    for (args, input) in runs {
        let full = File::options().write(true).open("/dev/full").unwrap();
        let child = command(MINEHINT, args).stdout(full).spawn().unwrap();
        finish(child, input).fails(2, "No space left");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = command(MINEHINT, &[]).spawn().unwrap();
    drop(child.stdout.take());
    let outcome = finish(child, large_input());
    assert_eq!((outcome.status, &*outcome.stderr), (0, ""));
}

#[test]
fn a_file_takes_a_long_name_and_no_colour_from_the_environment() {
    let (folder, name) = (Folder::new(), "n".repeat(250));
    let mut forced = command(MINEHINT, &["-o", &folder.path(&name)]);
    finish(forced.env("CLICOLOR_FORCE", "1").spawn().unwrap(), SAMPLE).succeeds();
    assert_eq!((folder.read(&name), folder.names()), (ANSWER.into(), vec![name]));
}

#[test]
fn the_answer_is_whole_where_no_thread_can_start() {
    let input = large_input();
    let mut limited = command(MINEHINT, &[]);
    let child = limited.env("RUST_MIN_STACK", (1_u64 << 60).to_string()).spawn().unwrap();
    assert!(finish(child, &input).succeeds() == minehint(&[], &input).succeeds());
}

#[test]
fn an_interrupted_suite_leaves_nothing() {
    let folder = Folder::new();
    let mut suite =
        command(MINEHINT, &["suite", "--runs", "9999999", &folder.path("")]).spawn().unwrap();
    while folder.names().len() < 3 {
        thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill {}", suite.id())]).status().unwrap();
    assert!(!suite.wait().unwrap().success());
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn no_output_goes_over_an_input_that_it_does_not_stand_for() {
    let folder = Folder::new();
    let two_inputs = SAMPLE.repeat(2);
    let (fields, format) =
        (folder.write("in", &two_inputs), folder.write("a.toml", "base = 'uva'"));
    for args in [
        &["draw", &fields, "-o", &folder.path("./in")][..],
        &[&fields, "-o", &fields],
        &[&fields, "-f", &format, "-o", &format],
        &["generate", "-f", &format, "-o", &format],
        &["draw", &fields, "-f", &format, "-o", &format],
    ] {
        minehint(args, "").fails(2, "would be written over");
    }
    assert_eq!([folder.read("in"), folder.read("a.toml")], [&*two_inputs, "base = 'uva'"]);
}
