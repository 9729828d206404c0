//! Rewrites the pictures that no longer match their grids.

fn main() -> anyhow::Result<()> {
    for output in toolroom_art::build(toolroom_art::checkout())? {
        if !output.is_current() {
            output.write()?;
            println!("wrote {}", output.path().display());
        }
    }
    Ok(())
}
