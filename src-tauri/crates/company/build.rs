//! Rebuilds the crate when the Python worker or a starter gains a file.

fn main() {
    // `include_dir!` does not tell cargo which folders it read.
    println!("cargo::rerun-if-changed=../../../worker");
    println!("cargo::rerun-if-changed=../../../assets/starters");
}
