use std::io::Read;
use std::sync::atomic::Ordering;

use serde_json::json;
use toolroom_kit::Files;

use crate::support::*;

#[test]
fn a_read_only_handle_reads_and_checks_but_changes_nothing() {
    let site = furnished();
    let files = site.workspace.files(Log::read_only());
    for change in EACH_CHANGE {
        assert_eq!(site.refused(|_| change(&files)).code, "read_only");
    }
    assert_eq!(files.read_text(&path("link"), 100).unwrap(), "old");
    assert_eq!(files.check_write(&path("file")), Ok(()));
}

#[test]
fn a_change_whose_record_fails_is_not_made_and_does_not_block_undo() {
    for change in EACH_CHANGE {
        let site = furnished();
        let before = site.tree();
        let mut steps = site.call(|files| write(files, "earlier", "text"));

        let log = Log::with_room(100);
        log.refuses_records.store(true, Ordering::SeqCst);
        assert_eq!(site.refused(|_| change(&site.workspace.files(log.clone()))).code, "refused");

        steps.extend(log.steps());
        assert_eq!(steps.len(), 2);
        site.workspace.undo(&steps).unwrap();
        assert_eq!(site.tree(), before);
    }
}

#[test]
fn handles_and_open_files_stop_when_the_call_ends() {
    let site = furnished();
    let log = Log::with_room(0);
    let files = site.workspace.files(log.clone());
    let mut reader = files.open(&path("file")).unwrap();
    assert_eq!(reader.read(&mut [0]).unwrap(), 1);

    log.ended.store(true, Ordering::SeqCst);
    assert_eq!(reader.read(&mut [0]).unwrap_err().to_string(), "The call has ended.");
    assert_eq!(files.list(&path(".")).unwrap_err().code, "ended");
    assert_eq!(files.entry(&path("file")).unwrap_err().code, "ended");
    assert_eq!(files.read(&path("file"), 100).unwrap_err().code, "ended");
}

#[test]
fn old_content_is_kept_only_if_it_fits() {
    for (room, kept) in [(3, Some(b"old".to_vec())), (2, None)] {
        let site = Site::with(&[("replaced", "old"), ("removed", "old")]);
        let log = Log::with_room(room);
        let files = site.workspace.files(log.clone());
        write(&files, "replaced", "new").and(files.remove(&path("removed"))).unwrap();

        let steps = log.steps();
        let recorded: Vec<_> = steps.iter().map(|(change, kept)| (change.needs_content(), kept)).collect();
        assert_eq!(recorded, [(true, &kept), (true, &kept)]);
        let refusal = site.workspace.undo(&steps).err().map(|failure| failure.code);
        assert_eq!(refusal.as_deref(), kept.is_none().then_some("not_kept"));
    }
}

/// Databases hold these, so a difference here is a migration.
#[test]
fn the_stored_form_of_each_change_is_fixed() {
    let site = furnished();
    let steps = site.call(|files| {
        write(files, "a/b", "x")?;
        write(files, "link", "x")?;
        files.append(&path("file"), b"x")?;
        files.rename(&path("a/b"), &path("c"))?;
        ["file", "link", "empty"].into_iter().try_for_each(|name| files.remove(&path(name)))
    });
    let x = blake3::hash(b"x").to_string();
    let (changes, kept): (Vec<_>, Vec<_>) = steps.into_iter().unzip();
    assert_eq!(
        json!(changes),
        json!([
            { "change": "create_folder", "path": "a" },
            { "change": "create_file", "path": "a/b", "bytes": 1, "hash": x },
            { "change": "replace_file", "path": "file", "bytes": 1, "hash": x },
            { "change": "append", "path": "file", "length": 1, "bytes": 1, "hash": x },
            { "change": "move", "from": "a/b", "to": "c", "hash": x },
            { "change": "remove_file", "path": "file", "mode": 0o750 },
            { "change": "remove_symlink", "path": "link", "target": "file" },
            { "change": "remove_folder", "path": "empty", "mode": 0o700 },
        ])
    );
    assert_eq!(kept, [None, None, Some(b"old".into()), None, None, Some(b"xx".into()), None, None]);
}
