//! What the pages can ask of the app.

use std::path::PathBuf;

use serde_json::Value;
use tauri::{AppHandle, State, Window};
use tauri_plugin_dialog::DialogExt;
use toolroom_company::Channel;
use toolroom_gateway::Host;
use toolroom_kit::http::web_address;
use toolroom_kit::{Failure, Result};

use crate::windows;

#[tauri::command]
pub async fn command(host: State<'_, Host>, name: String, request: Value) -> Result<Value> {
    host.desk(Channel::Window).dispatch(&name, request).await
}

#[tauri::command]
pub async fn pick_folder(window: Window) -> Option<PathBuf> {
    let (answer, picked) = tokio::sync::oneshot::channel();
    window.dialog().file().set_parent(&window).pick_folder(|folder| _ = answer.send(folder));
    picked.await.ok()??.into_path().ok()
}

#[tauri::command]
pub async fn pick_document(window: Window) -> Option<PathBuf> {
    let (answer, picked) = tokio::sync::oneshot::channel();
    let dialog = window.dialog().file().set_parent(&window).add_filter("OpenAPI", &["json", "yaml", "yml"]);
    dialog.pick_file(|file| _ = answer.send(file));
    picked.await.ok()??.into_path().ok()
}

/// Opens a web page in the system's browser. A manifest chooses the address, so it is never a file.
#[tauri::command(async)]
pub fn open_link(window: Window, url: &str) -> Result<()> {
    // The popup would otherwise cover the page that it has sent the CEO to.
    windows::or_warn(window.set_always_on_top(false));
    tauri_plugin_opener::open_url(web_address(url)?, None::<&str>)
        .map_err(|error| Failure::new("io", format!("Cannot start a browser: {error}.")))
}

/// Shows a file in the file manager. Opening it instead could run what an agent wrote.
#[tauri::command(async)]
pub fn reveal(path: PathBuf) -> Result<()> {
    tauri_plugin_opener::reveal_item_in_dir(&path)
        .map_err(|error| Failure::new("io", format!("Cannot show {} in the file manager: {error}.", path.display())))
}

#[tauri::command(async)]
pub fn show_popup(app: AppHandle) {
    windows::or_warn(windows::show_popup(&app));
}
