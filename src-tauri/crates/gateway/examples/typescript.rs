//! Rewrites the window's TypeScript types from the commands.

fn main() -> std::io::Result<()> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../ui/src/api/generated.ts");
    std::fs::write(path, toolroom_gateway::commands::typescript())
}
