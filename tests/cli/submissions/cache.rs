//! What is cached for the compilers changes only how long a build takes.

use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::*;

const BITS: &str = include_str!("../../solutions/page/bits.cpp");

/// It tries to write beside the header, and tells the source whether it has been given one.
const COMPILER: &str = r#"[ -z "$CPATH" ] || (echo >"$CPATH/written") 2>/dev/null
exec g++ ${CPATH:+-DIS_GIVEN_HEADER} "$@""#;

/// The folders of the plain and the checked build's headers, once the helpers have made both.
fn headers(cache: &Folder) -> Vec<PathBuf> {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        let entries = fs::read_dir(cache.path("minehint/headers")).unwrap();
        let mut folders: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
        folders.retain(|folder| folder.join("stamp").exists());
        if folders.len() == 2 {
            return folders;
        }
        assert!(Instant::now() < deadline, "{folders:?}");
        thread::sleep(Duration::from_millis(100));
    }
}

#[test]
#[ignore = "needs compilers"]
fn a_header_is_used_only_where_it_fits_and_while_it_is_whole() {
    let cache = Folder::new();
    let needs_header = format!("{BITS}#ifndef IS_GIVEN_HEADER\n#error\n#endif\n");
    let asserts = edited(BITS, "int n, m", "assert(false); int n, m");
    let work = work(&[
        ("plain.cpp", BITS),
        ("needs-header.cpp", &needs_header),
        ("macro-above.cpp", &format!("#define NDEBUG\n{asserts}")),
        ("twice.cpp", &format!("#include <bits/stdc++.h>\n{BITS}std::optional<int> needs_17;")),
        ("clash.cpp", &format!("{BITS}int y1;")),
        ("lacks-include.cpp", &edited(BITS, "bits/stdc++.h", "iostream")),
    ]);
    let work = work.tool("g++", COMPILER).variable("XDG_CACHE_HOME", &cache.path(""));

    work.is_accepted("plain.cpp");
    let folders = headers(&cache);
    for name in ["needs-header.cpp", "macro-above.cpp", "twice.cpp"] {
        let report = work.judge(name).json();
        assert_eq!(report["verdict"], "accepted", "{report:#}");
        assert!(report["program"].to_string().contains("gnu++17"), "{report:#}");
    }
    let report = work.has_findings("clash.cpp", &["compile-error"]);
    assert!(report.to_string().contains("from clash.cpp:1"), "{report:#}");
    work.has_findings("lacks-include.cpp", &["compile-error"]);
    for folder in &folders {
        assert!(!folder.join("written").exists());
        let header = fs::File::options().write(true).open(folder.join("bits/stdc++.h.gch"));
        header.unwrap().write_all_at(&[0; 4096], 1 << 20).unwrap();
    }
    work.has_findings("needs-header.cpp", &["compile-error"]);
}

#[test]
fn the_helper_for_headers_leaves_other_folders_alone() {
    let folder = Folder::new();
    let old = fs::File::create(folder.path("old.txt")).unwrap();
    old.set_modified(std::time::UNIX_EPOCH).unwrap();
    let mut helper = command(MINEHINT, &["__precompile", &folder.path("header"), "true"]);
    assert!(!helper.status().unwrap().success());
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    assert!(Path::new(&folder.path("old.txt")).exists());
}

#[test]
#[ignore = "needs compilers"]
fn a_go_build_gets_a_copy_of_the_cache_without_what_is_damaged() {
    let cache = Folder::new();
    let marks_cache = r#"case $* in *a.go*) test -d "$GOCACHE/00" && echo >"$GOCACHE/written" || exit;;
        env*) exit;; esac; exec go "$@""#;
    let work = work(&[("a.go", include_str!("../../solutions/second/right.go"))]);
    let work = work.tool("go", marks_cache).variable("XDG_CACHE_HOME", &cache.path(""));
    work.is_accepted("");
    assert!(Path::new(&cache.path("minehint/gocache/00")).exists());
    assert!(!Path::new(&cache.path("minehint/gocache/written")).exists());

    let files = walkdir::WalkDir::new(cache.path("")).into_iter().map(|file| file.unwrap());
    let data: Vec<_> = files.filter(|file| file.path().to_string_lossy().ends_with("-d")).collect();
    assert!(!data.is_empty());
    for file in data {
        fs::write(file.path(), vec![0; file.metadata().unwrap().len() as usize]).unwrap();
    }
    work.is_accepted("");
}
