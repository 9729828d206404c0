use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use toolroom_workspace::{Watch, Workspace};

#[test]
fn a_new_protected_file_is_found_in_a_folder_whose_listing_was_remembered() {
    let folder = tempfile::tempdir().unwrap();
    ["src/deep", "docs"].iter().for_each(|name| fs::create_dir_all(folder.path().join(name)).unwrap());
    fs::write(folder.path().join("docs/.envrc"), "mine").unwrap();
    // Only a folder that has been still for this long is remembered.
    std::thread::sleep(Duration::from_millis(3100));
    let workspace = Workspace::open(folder.path()).unwrap();
    let before = workspace.watch(&workspace.watch(&Watch::default()));
    assert_eq!(workspace.fixtures(&before).len(), 1);

    for name in ["src/deep/.MCP.json", "src/deep/mcp.json"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let names = ["src/deep/.MCP.json", "src/deep/.MCP.json.set-aside-1"].map(PathBuf::from);
    assert_eq!(workspace.set_aside(&before), [names.into()]);
}
