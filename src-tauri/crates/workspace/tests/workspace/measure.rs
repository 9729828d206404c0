use std::collections::HashSet;
use std::fs;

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
