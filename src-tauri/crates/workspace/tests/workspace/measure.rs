use std::collections::HashSet;
use std::fs;
use std::time::UNIX_EPOCH;

use crate::support::*;

#[test]
fn weight_is_the_size_of_what_would_be_lost() {
    let site = furnished();
    site.put("folder/deep/more", "1234567");
    site.link("folder/link", "../file");
    let weights = ["file", "folder", "link", "dangling", "empty", "none"].map(|name| site.workspace.weigh(&path(name)));
    assert_eq!(weights, [3, 12, 3, 0, 0, 0].map(Ok));
}

#[test]
fn a_digest_changes_with_its_subject_and_nothing_else() {
    let site = Site::with(&[]);
    let digest = || site.workspace.digest(&path("a")).unwrap();
    let mut seen = HashSet::from([digest()]);
    let changes: [&dyn Fn(); 6] = [
        &|| fs::create_dir(site.root.join("a")).unwrap(),
        &|| site.put("a/file", ""),
        &|| site.put("a/file", "one"),
        &|| site.put("a/file", "two"),
        &|| fs::rename(site.root.join("a/file"), site.root.join("a/renamed")).unwrap(),
        &|| site.link("a/link", "renamed"),
    ];
    for change in changes {
        change();
        assert!(seen.insert(digest()));
    }
    site.put("elsewhere", "");
    site.put("a/renamed", "two");
    assert!(!seen.insert(digest()));
}

#[test]
fn a_huge_file_is_known_by_its_metadata() {
    let site = Site::with(&[]);
    let digest = || site.workspace.digest(&path("huge")).unwrap();
    let file = site.stretch("huge", HUGE_BYTES);
    let mut seen = HashSet::from([digest()]);
    assert!(!seen.insert(digest()));
    let replace_with_a_twin = || {
        site.stretch("twin", HUGE_BYTES + 1).set_modified(UNIX_EPOCH).unwrap();
        fs::rename(site.root.join("twin"), site.root.join("huge")).unwrap();
    };
    let changes: [&dyn Fn(); 3] =
        [&|| file.set_len(HUGE_BYTES + 1).unwrap(), &|| file.set_modified(UNIX_EPOCH).unwrap(), &replace_with_a_twin];
    for change in changes {
        change();
        assert!(seen.insert(digest()));
    }
}

#[test]
fn the_files_of_a_tree_share_one_budget_of_content() {
    let site = Site::with(&[]);
    let digest = || site.workspace.digest(&path("tree")).unwrap();
    let files = ["tree/first", "tree/second"].map(|name| site.stretch(name, 40 << 20));
    let before = digest();
    let notices_a_touch = files.map(|file| {
        file.set_modified(UNIX_EPOCH).unwrap();
        digest() != before
    });
    assert_eq!(notices_a_touch, [false, true]);
}

#[test]
fn the_digest_of_a_symlink_covers_the_file_behind_it() {
    let site = furnished();
    let before = site.workspace.digest(&path("link")).unwrap();
    site.put("file", "new");
    assert_ne!(site.workspace.digest(&path("link")).unwrap(), before);
}

#[test]
fn resolving_follows_symlinks_to_places_that_need_not_exist() {
    let site = furnished();
    site.link("folder/up", "..");
    site.link("shortcut", "folder");
    for (typed, real) in [("link", "file"), ("shortcut/new/deeper", "folder/new/deeper"), ("shortcut/up/link", "file")]
    {
        assert_eq!(site.workspace.resolve(&path(typed)), Ok(path(real)));
    }
    assert_eq!(site.workspace.resolve(&path("dangling")).unwrap_err().code, "outside_workspace");
}
