#[test]
fn the_windows_types_are_those_of_the_commands() {
    let committed = include_str!("../../../../ui/src/api/generated.ts").replace("\r\n", "\n");
    let stale = "run `cargo run -p toolroom-gateway --example typescript`";
    assert!(committed == toolroom_gateway::commands::typescript(), "{stale}");
}
