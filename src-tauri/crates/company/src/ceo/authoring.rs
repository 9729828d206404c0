//! Making a tool of one's own, and passing it on.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{ImageFormat, ImageReader};
use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use toolroom_kit::{Failure, Result};
use ts_rs::TS;

use super::intake::checked_id;
use super::packing::{self, Packed};
use super::sources::Files;
use super::{Ceo, Decision, one_line};
use crate::definition::{ICON, MAX_ICON_BYTES};
use crate::home::{cannot, folders_in, move_folder};
use crate::manifest::{self, Edit, ToolManifest};
use crate::roster::unknown;
use crate::{Event, ToolView};

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../assets/starters");

const MAX_ICON_PIXELS: u32 = 512;
const MAX_NAME_CHARS: usize = 100;

/// What a new tool can begin as.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Starter {
    pub name: String,
    pub description: String,
    /// Or else saved by the CEO.
    pub shipped: bool,
}

impl Ceo {
    pub fn starters(&self) -> Result<Vec<Starter>> {
        let described = |name: &str, text: Option<String>, shipped| {
            let manifest: ToolManifest = manifest::parse(name, &text.unwrap_or_default()).unwrap_or_default();
            Starter { name: name.into(), description: manifest.description.unwrap_or_default().trim().into(), shipped }
        };
        let shipped = SHIPPED.dirs().map(|dir| {
            let text = dir.get_file(dir.path().join("tool.yaml")).and_then(|file| file.contents_utf8());
            described(&dir.path().to_string_lossy(), text.map(Into::into), true)
        });
        let folder = self.company.home().starters();
        let mut names = folders_in(&folder)?;
        names.sort();
        let saved = names
            .iter()
            .map(|name| described(name, fs::read_to_string(folder.join(name).join("tool.yaml")).ok(), false));
        Ok(shipped.chain(saved).collect())
    }

    /// Makes a tool in the home, where its files can be edited. Packages wait for a yes of their own.
    pub async fn new_tool(&self, id: &str, starter: &str, name: Option<&str>) -> Result<ToolView> {
        let starters = self.starters()?;
        if starters.iter().all(|it| it.name != starter) {
            let names: Vec<_> = starters.iter().map(|it| it.name.as_str()).collect();
            return Err(unknown("starter", starter, &names).hint(format!("The starters are {}.", names.join(", "))));
        }
        let files = match SHIPPED.get_dir(starter) {
            Some(dir) => dir.files().map(shipped_file).collect(),
            None => packing::read_folder(&self.company.home().starters().join(starter))?,
        };
        let files = Files { name: starter.into(), manifest: format!("starters/{starter}/tool.yaml"), files };
        let newcomer =
            self.welcome(files, Some(id), Some(one_line("name", name.unwrap_or(id), MAX_NAME_CHARS)?)).await?;
        self.install(newcomer, Decision::new("add", format!("Make the tool {id}")), false).await
    }

    /// Also says what was left out for being secret.
    pub async fn save_starter(&self, id: &str, name: &str) -> Result<Vec<String>> {
        if self.starters()?.iter().any(|starter| starter.name == name) {
            return Err(Failure::new("already_exists", format!("There is a starter `{name}` already."))
                .hint("Give this one another name."));
        }
        let (home, (files, notes)) = (self.company.home(), self.shareable(id).await?);
        let draft = home.draft()?;
        packing::write_folder(&files, &draft.path().join("starter"))?;
        move_folder(&draft.path().join("starter"), &home.starters().join(checked_id(name)?))?;
        self.enact(Decision::new("starter", format!("Save {id} as the starter {name}")).on(id), |_| Ok(notes))
    }

    /// Writes a zip at `place`, or in it if it is a folder. Also says what was left out for being secret.
    pub async fn export_tool(&self, id: &str, place: &Path) -> Result<(PathBuf, Vec<String>)> {
        let (files, notes) = self.shareable(id).await?;
        let path = packing::write_zip(
            &files,
            id,
            &if place.is_dir() { place.join(format!("{id}.zip")) } else { place.into() },
        )?;
        self.enact(Decision::new("export", format!("Export {id} to {}", path.display())).on(id), |_| Ok((path, notes)))
    }

    /// A tool's account is in the database, so only what someone put in its folder can be a secret.
    async fn shareable(&self, id: &str) -> Result<(Vec<Packed>, Vec<String>)> {
        let tool = self.working_tool(id)?;
        if self.company.opened_account(&tool).await?.is_shut {
            return Err(Failure::new(
                "vault_locked",
                "The vault is locked, so the tool's files cannot be checked for its keys.",
            ));
        }
        let (mut files, mut notes) = (self.files_of(&tool).await?.files, Vec::new());
        files.retain_mut(|file| {
            let (name, length) = (&file.name, file.bytes.len());
            if is_credential_file(name.rsplit('/').next().unwrap_or(name)) {
                notes.push(format!("{name} was left out, since such a file holds credentials."));
                return false;
            }
            if let Ok(text) = str::from_utf8(&file.bytes).map(str::to_owned).as_mut()
                && self.company.scrubber.text(id, text)
            {
                notes.push(format!("{name} had one of your keys in it, which is masked."));
                file.bytes.splice(..length, text.bytes());
            }
            true
        });
        // Which built-in tool it is must not hang on the name of its folder.
        if let (true, Some(file)) = (tool.is_builtin(), files.last_mut()) {
            let text = String::from_utf8_lossy(&file.bytes);
            file.bytes = manifest::edited("tool.yaml", &text, &[Edit::set("builtin", id)])?.into();
        }
        Ok((files, notes))
    }

    /// Its id stays, since grants, rules and agents know it by that.
    pub async fn rename_tool(&self, id: &str, name: &str) -> Result<ToolView> {
        let name = one_line("name", name, MAX_NAME_CHARS)?;
        self.configure(Decision::new("rename", format!("Rename {id} to {name}")), id, |_| {
            Ok(vec![Edit::set("name", name)])
        })
        .await
    }

    pub async fn set_icon(&self, id: &str, picture: &Path) -> Result<ToolView> {
        let unfit = |why: &dyn std::fmt::Display| {
            Failure::invalid(format!("{} cannot be an icon: {why}.", picture.display()))
                .hint(format!("Give a PNG of at most {MAX_ICON_PIXELS} pixels a side and 1 MiB. 32×32 suits the room."))
        };
        if !picture
            .metadata()
            .map_err(cannot("open", picture))
            .map(|file| file.is_file() && file.len() <= MAX_ICON_BYTES)?
        {
            return Err(unfit(&"it is too large, or not a file"));
        }
        let png = fs::read(picture).map_err(cannot("read", picture))?;
        let (mut reader, mut limits) =
            (ImageReader::with_format(Cursor::new(&png), ImageFormat::Png), image::Limits::default());
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_ICON_PIXELS), Some(MAX_ICON_PIXELS));
        reader.limits(limits);
        reader.decode().map_err(|error| unfit(&error.to_string().trim_end_matches('.')))?;

        // This gives a built-in tool a folder.
        self.configure(Decision::new("icon", format!("Give {id} a new icon")), id, |_| Ok(Vec::new())).await?;
        let path = self.company.tool_folder(&*self.working_tool(id)?).unwrap_or_default().join(ICON);
        crate::home::write_atomically(&path, png)?;
        self.company.tell(Event::Office);
        self.tool(id)
    }
}

fn shipped_file(file: &include_dir::File) -> Packed {
    let name = file.path().file_name().unwrap_or_default().to_string_lossy().into();
    Packed { name, bytes: file.contents().into(), executable: file.contents().starts_with(b"#!") }
}

fn is_credential_file(name: &str) -> bool {
    const NAMES: [&str; 9] = [
        ".netrc",
        ".npmrc",
        ".pypirc",
        "credentials",
        "credentials.json",
        "token.json",
        "id_rsa",
        "id_ecdsa",
        "id_ed25519",
    ];
    let name = name.to_lowercase();
    let is_sample = [".example", ".sample", ".template"].iter().any(|ending| name.ends_with(ending));
    let is_key = [".env", ".key", ".p12", ".pfx", "key.pem"].iter().any(|ending| name.ends_with(ending));
    NAMES.contains(&&*name) || is_key || !is_sample && (name.starts_with(".env.") || name.starts_with("client_secret"))
}
