use std::fs;
use std::io::{self, Read};
use std::process::Command;

use toolroom_kit::{EntryKind, Files};
use toolroom_workspace::Workspace;

use crate::support::*;

#[test]
fn a_symlink_leads_anywhere_inside_and_nowhere_outside() {
    for landing in LANDINGS {
        let site = Site::with(&[("source", "text"), ("real/file", "inside"), ("../secret/file", "outside")]);
        site.link("relative", "../secret");
        site.link("absolute", site.outside.path().join("secret"));
        site.link("chained", "real/../relative");
        site.link("inside", "real");
        site.link("absolute_inside", site.root.join("real"));

        for link in ["relative", "absolute", "chained"] {
            let file = path(&format!("{link}/file"));
            let failures = [
                site.refused(|files| landing(files, &format!("{link}/new"))),
                site.refused(|files| files.read(&file, 100)),
                site.refused(|files| files.list(&path(link))),
                site.refused(|files| files.entry(&file)),
                site.refused(|files| files.remove(&file)),
                site.refused(|files| files.copy(&file, &path("taken"))),
                site.refused(|files| files.rename(&file, &path("taken"))),
            ];
            assert_eq!(failures.map(|failure| failure.code), ["outside_workspace"; 7]);
        }
        assert_eq!(site.files().read_text(&path("absolute_inside/file"), 100).unwrap(), "inside");
        site.call(|files| landing(files, "inside/new"));
        assert!(site.root.join("real/new").exists());
    }
}

#[test]
fn a_dangling_symlink_is_written_through_only_if_it_stays_inside() {
    let site = Site::with(&[]);
    site.link("out", "../new");
    site.link("in", "folder/new");
    assert_eq!(site.refused(|files| write(files, "out", "text")).code, "outside_workspace");
    site.call(|files| write(files, "in", "text"));
    assert_eq!(site.text("folder/new"), "text");
    assert!(site.root.join("in").is_symlink());
}

#[test]
fn removing_a_symlink_spares_its_target() {
    let site = Site::with(&[("../secret", "outside")]);
    site.link("link", "../secret");
    site.call(|files| files.remove(&path("link")));
    assert_eq!((site.text("../secret").as_str(), site.root.join("link").exists()), ("outside", false));
}

#[test]
fn a_hard_link_does_not_carry_a_change_outside() {
    let site = Site::with(&[("../shared", "old")]);
    for name in ["appended", "written"] {
        fs::hard_link(site.root.join("../shared"), site.root.join(name)).unwrap();
    }
    let steps = site.call(|files| files.append(&path("appended"), b"er").and(write(files, "written", "new")));
    assert_eq!(["../shared", "appended", "written"].map(|name| site.text(name)), ["old", "older", "new"]);
    site.workspace.undo(&steps).unwrap();
    assert_eq!(["appended", "written"].map(|name| site.text(name)), ["old", "old"]);
}

#[test]
fn a_loop_of_symlinks_is_an_error() {
    let site = Site::with(&[]);
    site.link("a", "b");
    site.link("b", "a");
    assert_eq!(site.refused(|files| files.read(&path("a"), 100)).code, "symlink_loop");
    assert_eq!(site.files().entry(&path("a")).unwrap().unwrap().kind, EntryKind::Symlink);
}

#[test]
fn a_pipe_is_listed_but_never_opened() {
    let site = Site::with(&[]);
    assert!(Command::new("mkfifo").arg(site.root.join("pipe")).status().unwrap().success());
    let pipe = path("pipe");
    let failures = [
        site.refused(|files| files.read(&pipe, 100)),
        site.refused(|files| write(files, "pipe", "text")),
        site.refused(|files| files.append(&pipe, b"text")),
        site.refused(|files| files.copy(&pipe, &path("copy"))),
        site.refused(|files| files.remove(&pipe)),
    ];
    assert_eq!(failures.map(|failure| failure.code), ["not_a_file"; 5]);
    assert_eq!(site.files().list(&path(".")).unwrap()[0].kind, EntryKind::Other);
    assert_ne!(site.workspace.digest(&pipe).unwrap(), site.workspace.digest(&path("none")).unwrap());
}

#[test]
fn a_write_keeps_permissions_and_a_copy_carries_them() {
    let site = Site::with(&[("script", "old"), ("locked", "old")]);
    site.set_mode("script", 0o750);
    site.set_mode("locked", 0o444);
    site.call(|files| write(files, "script", "new").and(files.copy(&path("script"), &path("copy"))));
    assert_eq!((site.mode("script"), site.mode("copy"), site.text("copy").as_str()), (0o750, 0o750, "new"));
    assert_eq!(site.refused(|files| write(files, "locked", "new")).code, "read_only_file");
}

#[test]
fn a_write_that_breaks_off_leaves_no_trace() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the source broke"))
        }
    }
    let site = Site::with(&[("file", "old")]);
    for name in ["file", "new/folder/file"] {
        let failure = site.refused(|files| files.write(&path(name), &mut b"half".chain(Broken)));
        assert_eq!(failure.message, format!("Cannot write `{name}`: the source broke."));
    }
}

#[test]
fn impossible_changes_say_why() {
    let site = furnished();
    let cases: [(Call, &str); 9] = [
        (|files| write(files, "folder", ""), "`folder` is a folder, not a regular file."),
        (|files| write(files, ".", ""), "`.` is a folder, not a regular file."),
        (|files| write(files, "file/a/b", ""), "`file` is a file, not a folder."),
        (|files| files.create_dir(&path("file")), "`file` is a file, not a folder."),
        (|files| files.remove(&path("folder")), "The folder `folder` is not empty."),
        (|files| files.remove(&path("none")), "`none` does not exist."),
        (|files| files.remove(&path(".")), "The workspace itself cannot be moved or removed."),
        (|files| files.rename(&path("file"), &path("dangling")), "`dangling` already exists."),
        (|files| files.rename(&path("folder"), &path("folder/a/b")), "`folder` cannot be moved into itself."),
    ];
    for (call, message) in cases {
        assert_eq!(site.refused(call).message, message);
    }
    assert_eq!(Workspace::open(&site.root.join("none")).unwrap_err().code, "no_workspace");
}
