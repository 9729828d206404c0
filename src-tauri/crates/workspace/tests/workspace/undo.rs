use std::fs;

use crate::support::*;

#[test]
fn each_change_is_undone_exactly() {
    for change in EACH_CHANGE {
        let site = furnished();
        let before = site.tree();
        let steps = site.call(change);
        assert_ne!(site.tree(), before);
        site.workspace.undo(&steps).unwrap();
        assert_eq!(site.tree(), before);
    }
}

#[test]
fn calls_on_one_file_are_undone_latest_first() {
    let site = Site::with(&[("file", "zero")]);
    let first = site.call(|files| write(files, "file", "one"));
    let second = site.call(|files| write(files, "file", "two"));
    assert_eq!(site.refused(|_| site.workspace.undo(&first)).code, "changed_since");
    site.workspace.undo(&second).unwrap();
    site.workspace.undo(&first).unwrap();
    assert_eq!(site.text("file"), "zero");
}

#[test]
fn a_later_change_refuses_the_whole_undo() {
    let replace: Call = |files| write(files, "file", "new");
    let create: Call = |files| write(files, "a/new", "new");
    let append: Call = |files| files.append(&path("file"), b"er").map(drop);
    let rename: Call = |files| files.rename(&path("file"), &path("moved"));
    let remove: Call = |files| files.remove(&path("folder/inner"));
    fn delete(site: &Site, name: &str) {
        fs::remove_file(site.root.join(name)).unwrap();
    }
    let link_for_folder = |site: &Site| {
        fs::remove_dir(site.root.join("folder")).unwrap();
        site.link("folder", "empty");
    };
    type Meddling = fn(&Site);
    let cases: [(Call, Meddling, &str); 11] = [
        (replace, |site| site.put("file", "now"), "`file` has been edited since"),
        (replace, |site| delete(site, "file"), "`file` is gone"),
        (create, |site| site.put("a/new", "now"), "`a/new` has been edited since"),
        (create, |site| site.put("a/other", ""), "`a` now holds other things, such as `other`"),
        (append, |site| site.put("file", "older still"), "`file` has been edited since"),
        (append, |site| site.put("file", "o"), "`file` has been edited since"),
        (rename, |site| site.put("file", ""), "`file` has been recreated since"),
        (rename, |site| site.put("moved", "now"), "`moved` has been edited since"),
        (rename, |site| delete(site, "moved"), "`moved` is gone"),
        (remove, |site| site.put("folder/inner", "now"), "`folder/inner` has been recreated since"),
        (remove, link_for_folder, "`folder` is no longer a folder"),
    ];
    for (call, meddle, why) in cases {
        let site = furnished();
        // The last step is the first to be reversed, and nothing is wrong with it.
        let steps = site.call(|files| call(files).and(write(files, "last", "")));
        meddle(&site);
        let failure = site.refused(|_| site.workspace.undo(&steps));
        assert_eq!((&*failure.code, failure.message), ("changed_since", format!("Nothing was undone, because {why}.")));
    }
}

#[test]
fn a_file_that_has_grown_huge_is_not_read_to_see_that_it_changed() {
    let cases: [(Call, &str); 5] = [
        (|files| write(files, "new", "new"), "new"),
        (|files| write(files, "file", "new"), "file"),
        (|files| files.append(&path("file"), b"er").map(drop), "file"),
        (|files| files.rename(&path("file"), &path("moved")), "moved"),
        (|files| files.remove(&path("file")), "file"),
    ];
    for (call, name) in cases {
        let site = furnished();
        let steps = site.call(call);
        site.stretch(name, HUGE_BYTES);
        assert_eq!(site.workspace.undo(&steps).unwrap_err().code, "changed_since");
    }
}

#[test]
fn a_huge_file_moves_there_and_back_unread() {
    let site = Site::with(&[]);
    site.stretch("huge", HUGE_BYTES);
    let steps = site.call(|files| files.rename(&path("huge"), &path("moved")));
    site.workspace.undo(&steps).unwrap();
    assert!(site.root.join("huge").exists());
}

#[test]
fn missing_parents_are_made_again() {
    let site = Site::with(&[("a/b/removed", "one"), ("c/d/moved", "two")]);
    let steps = site.call(|files| files.remove(&path("a/b/removed")).and(files.rename(&path("c/d/moved"), &path("e"))));
    for folder in ["a", "c"] {
        fs::remove_dir_all(site.root.join(folder)).unwrap();
    }
    site.workspace.undo(&steps).unwrap();
    assert_eq!([site.text("a/b/removed"), site.text("c/d/moved")], ["one", "two"]);
}

#[test]
fn unrelated_changes_are_left_alone() {
    let site = furnished();
    let steps = site.call(|files| files.rename(&path("folder"), &path("moved")));
    site.put("moved/added", "mine");
    site.put("file", "mine too");
    site.workspace.undo(&steps).unwrap();
    assert_eq!([site.text("folder/added"), site.text("file")], ["mine", "mine too"]);
}

#[test]
fn a_call_with_nothing_left_to_undo_says_so() {
    let site = Site::with(&[]);
    let created = site.call(|files| write(files, "file", "text"));
    let removed = site.call(|files| files.remove(&path("file")));
    let refusal = |steps| site.refused(|_| site.workspace.undo(steps)).message;
    assert_eq!(refusal(&created), "Nothing was undone, because `file` is gone.");
    site.workspace.undo(&removed).unwrap();
    assert_eq!(refusal(&removed), "Nothing was undone, because `file` is already as it was before.");
    site.workspace.undo(&created).unwrap();
    assert!(!site.root.join("file").exists());
}
