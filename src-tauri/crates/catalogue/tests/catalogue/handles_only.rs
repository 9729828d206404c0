//! Built-in tools reach the world only through their call's handles. Clippy holds them to that for the
//! standard library, and these close the ways round it.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use toml_edit::DocumentMut;

/// Crates that reach nothing by themselves, or whose ways to do so are in `tools/clippy.toml`.
const CONFINED: &str = "
    base64 blake3 brush-parser bytes calamine calcard csv dashu-base dashu-float dashu-int dashu-ratio dejavu
    encoding_rs encoding_rs_io flate2 form_urlencoded futures globset hex hound html5gum image include_dir indexmap
    iso_currency jiff krilla lopdf mail-builder mail-parser maud memchr mime_guess parquet percent-encoding
    pulldown-cmark quick-xml regex rusqlite rust_decimal rust_xlsxwriter schemars serde serde-saphyr serde_json
    shlex similar
    toolroom-kit toolroom-paper toolroom-table toolroom-tools unicode-normalization unicode-segmentation zip";

/// These parse what they are handed.
const WEB_READERS: &str = "dom_query dom_smoothie feed-rs html5ever";

/// These read and write archives, lock files and certificates that are in memory.
const FORMATS: &str = "semver tar toml_edit x509-cert";

/// These read the system's installed fonts, and nothing that a call names.
const FONT_FINDERS: &str = "fontique parley resvg";

/// These dial the addresses that `Handles::locate` gives, and verify them by the system's certificates.
const DATABASE_DRIVERS: &str = "mysql_async rustls rustls-platform-verifier tokio tokio-postgres tokio-postgres-rustls";

/// These speak over a connection that `Handles::dial` gives.
const MAIL_PROTOCOLS: &str = "imap-proto lettre tokio-rustls";

/// These sign what they are handed, at the time that they are told, and read the text of a profile.
const CLOUD_SIGNERS: &str = "aws-credential-types aws-lc-rs aws-sigv4 roxmltree rust-ini";

fn tool_crates() -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(crate::project("src-tauri/crates/tools")).unwrap();
    entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir())
}

#[test]
fn no_dependency_gives_a_tool_its_own_way_out() {
    let mut used = BTreeSet::new();
    for folder in tool_crates() {
        let manifest: DocumentMut = fs::read_to_string(folder.join("Cargo.toml")).unwrap().parse().unwrap();
        assert!(!manifest.contains_key("target"), "{folder:?}");
        used.extend(manifest["dependencies"].as_table().unwrap().iter().map(|(name, _)| name.to_owned()));
    }
    let known = [CONFINED, FORMATS, WEB_READERS, FONT_FINDERS, DATABASE_DRIVERS, MAIL_PROTOCOLS, CLOUD_SIGNERS]
        .into_iter()
        .flat_map(str::split_whitespace);
    assert_eq!(used, known.map(String::from).collect());
}

#[test]
fn every_crate_of_tools_forbids_the_ways_out() {
    for folder in tool_crates() {
        let lints = "#![forbid(clippy::disallowed_methods, clippy::disallowed_types, clippy::print_stdout)]";
        assert!(fs::read_to_string(folder.join("src/lib.rs")).unwrap().contains(lints), "{folder:?}");
        assert!(!folder.join("clippy.toml").exists(), "{folder:?}");
    }
}
