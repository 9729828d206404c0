//! Builds the UI, which the desktop binary embeds, so that `cargo build` is the whole build.

use std::path::Path;
use std::process::Command;

fn main() {
    let root = Path::new("..");
    for input in ["ui/src", "ui/index.html", "ui/popup.html", "package-lock.json"] {
        println!("cargo::rerun-if-changed={}", root.join(input).display());
    }
    if !root.join("node_modules").exists() {
        npm(root, &["ci"]);
    }
    npm(root, &["run", "build"]);

    if can_pack_relocations() {
        // Unpacked, they are 4 MB that each start reads into memory.
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }

    // Naming the commands puts them under `capabilities/`, which allows each to a window or not. The
    // files that it writes to `permissions/` are committed: Cargo watches them, so new ones would cost a second link.
    let manifest = tauri_build::AppManifest::new().commands(&[
        "command",
        "pick_folder",
        "pick_document",
        "pick_files",
        "edit_file",
        "open_workspace_file",
        "open_delivery",
        "open_link",
        "reveal",
        "attend_inbox",
    ]);
    if let Err(error) = tauri_build::try_build(tauri_build::Attributes::new().app_manifest(manifest)) {
        panic!("{error:#}");
    }
}

/// The loader of glibc 2.36 was the first to read them.
fn can_pack_relocations() -> bool {
    let said = Command::new("getconf").arg("GNU_LIBC_VERSION").output().map(|ended| ended.stdout).unwrap_or_default();
    let minor = String::from_utf8_lossy(&said).trim().strip_prefix("glibc 2.").and_then(|minor| minor.parse().ok());
    std::env::var("TARGET") == std::env::var("HOST") && minor >= Some(36_u32)
}

fn npm(root: &Path, arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(arguments).current_dir(root).status();
    assert!(matches!(status, Ok(status) if status.success()), "`npm {}` failed: {status:?}", arguments.join(" "));
}
