//! Containers and their blobs.

use base64::prelude::{BASE64_STANDARD, Engine};
use toolroom_kit::http::{Method, StatusCode};
use toolroom_kit::prelude::*;

use super::storage::{Storage, failure};
use crate::answer::{Paged, listing};
use crate::transfer::{self, Source, Stored};
use crate::xml::Element;

#[derive(Deserialize, JsonSchema)]
struct Container {
    /// The container's name.
    #[schemars(pattern(r"^\$?[a-z0-9-]{3,63}$"))]
    container: String,
}

#[derive(Deserialize, JsonSchema)]
struct Blob {
    #[serde(flatten)]
    within: Container,
    /// The blob's whole name, such as `reports/june.pdf`.
    #[schemars(length(min = 1, max = 1024))]
    blob: String,
}

impl Blob {
    fn path(&self) -> String {
        format!("{}/{}", self.within.container, self.blob)
    }
}

async fn list(call: &Call, path: &str, options: &[(&str, &str)], page: &Paged) -> Result<Element> {
    let limit = page.limit().to_string();
    let mut query = [&[("comp", "list"), ("maxresults", &limit)], options].concat();
    query.extend(page.cursor.as_deref().map(|it| ("marker", it)));
    query.retain(|(_, value)| !value.is_empty());
    Storage::connect(call).await?.read(path, &query).await
}

/// List the blob containers of the Azure storage account.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Containers {
    #[serde(flatten)]
    page: Paged,
}

impl Action for Containers {
    const NAME: &str = "containers";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let answer = list(call, "", &[], &self.page).await?;
        let container = |it: &Element| json!({ "name": it.at("Name"), "public": it.at("Properties/PublicAccess") });
        Ok(listing(
            "containers",
            answer.all("Containers/Container").into_iter().map(container),
            answer.at("NextMarker"),
        ))
    }
}

/// List the blobs (files) and folders in a container of Azure Blob Storage.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Blobs {
    #[serde(flatten)]
    within: Container,
    /// Only names that start with this, such as `reports/`.
    #[serde(default)]
    prefix: String,
    /// List what is in the folders, in place of the folders.
    #[serde(default)]
    recursive: bool,
    #[serde(flatten)]
    page: Paged,
}

impl Action for Blobs {
    const NAME: &str = "blobs";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let delimiter = if self.recursive { "" } else { "/" };
        let options = [("restype", "container"), ("prefix", &self.prefix), ("delimiter", delimiter)];
        let answer = list(call, &self.within.container, &options, &self.page).await?;
        let folders = answer.all("Blobs/BlobPrefix").into_iter().map(|it| json!({ "folder": it.at("Name") }));
        let blobs = answer.all("Blobs/Blob").into_iter().map(|it| {
            let bytes = it.at("Properties/Content-Length").parse::<u64>().ok();
            json!({ "name": it.at("Name"), "bytes": bytes, "modified": it.at("Properties/Last-Modified") })
        });
        Ok(listing("blobs", folders.chain(blobs), answer.at("NextMarker")))
    }
}

/// Download a blob from Azure Blob Storage to a file in the workspace.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Download {
    #[serde(flatten)]
    blob: Blob,
    /// The file to write, in place of any that is there.
    path: WorkPath,
}

impl Action for Download {
    const NAME: &str = "download";
    const RISK: Risk = Risk::Write;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        Plan::saving(call, &self.path, true)
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let storage = Storage::connect(call).await?;
        let blob = storage.open(storage.request(Method::GET, &self.blob.path(), &[])?).await?;
        transfer::save(call, blob, &self.path)
    }
}

/// Upload a workspace file to Azure Blob Storage. It replaces any blob of that name.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Upload {
    /// The file to upload.
    path: WorkPath,
    #[serde(flatten)]
    blob: Blob,
}

impl Action for Upload {
    const NAME: &str = "upload";
    const RISK: Risk = Risk::Destructive;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        let (source, storage) = (Source::open(call, &self.path)?, Storage::connect(call).await?);
        let request = storage.request(Method::GET, &self.blob.within.container, &[("restype", "container")])?;
        let container = storage.exchange(request).await?;
        if !container.status.is_success() {
            return Err(failure(&container));
        }
        let target = self.blob.path();
        let blob = storage.exchange_undecoded(storage.request(Method::HEAD, &target, &[])?).await?;
        let replaced = match blob.status {
            StatusCode::OK => Some(Stored::described_by(&blob)),
            StatusCode::NOT_FOUND => None,
            _ => return Err(failure(&blob)),
        };
        let readers = container.header("x-ms-blob-public-access").map_or("", |_| "Anyone, as the container is public");
        Ok(source.plan(storage.place().heading("Can be read by", readers), &target, replaced))
    }

    /// Blocks become the blob only with their list. Azure has no way to abort, and drops unlisted ones after a week.
    async fn run(self, call: &Call) -> Result<Reply> {
        let (mut source, storage) = (Source::open(call, &self.path)?, Storage::connect(call).await?);
        // The time keeps these blocks apart from those of another upload to the same name.
        let (target, began, mut blocks) = (self.blob.path(), call.now().timestamp().as_nanosecond(), String::new());
        for offset in source.offsets() {
            let id = BASE64_STANDARD.encode(format!("{began:020}{offset:016}"));
            let request = storage.request(Method::PUT, &target, &[("comp", "block"), ("blockid", &id)])?;
            storage.open(request.body("application/octet-stream", source.part(offset)?)?).await?.whole().await?;
            blocks += &format!("<Latest>{id}</Latest>");
        }
        let list = format!(r#"<?xml version="1.0" encoding="utf-8"?><BlockList>{blocks}</BlockList>"#);
        let request = storage.request(Method::PUT, &target, &[("comp", "blocklist")])?;
        storage
            .open(request.header("x-ms-blob-content-type", source.media_type())?.body("application/xml", list)?)
            .await?;
        Ok(source.uploaded(&target))
    }
}
