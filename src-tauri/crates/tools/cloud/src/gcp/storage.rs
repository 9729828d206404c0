//! Listing and downloading from Cloud Storage.

use serde_json::Value;
use toolroom_kit::http::{Method, Request};
use toolroom_kit::json::{items, text};
use toolroom_kit::prelude::*;

use super::client::{Api, Google, Project, failure};
use crate::answer::{Paged, listing};
use crate::transfer;

#[derive(Deserialize, JsonSchema)]
pub struct Object {
    /// The bucket's name.
    pub bucket: String,
    /// The object's whole name, such as `reports/june.pdf`.
    #[serde(rename = "object")]
    #[schemars(length(min = 1, max = 1024))]
    pub name: String,
}

impl Object {
    pub fn get(&self, google: &Google) -> Result<Request> {
        google.request(Api::Storage, Method::GET, &["b", &self.bucket, "o", &self.name])
    }
}

/// Google gives a 64-bit number as text.
pub fn bytes_of(object: &Value) -> u64 {
    text(&object["size"]).parse().unwrap_or(0)
}

/// List a project's Google Cloud Storage (GCS) buckets.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Buckets {
    #[serde(flatten)]
    project: Project,
    #[serde(flatten)]
    page: Paged,
}

impl Action for Buckets {
    const NAME: &str = "buckets";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let google = Google::connect(call).await?;
        let request = google.page(Api::Storage, &["b"], &self.page)?.query("project", &google.project(&self.project)?);
        let answer = google.send(request).await?;
        let bucket =
            |it: &Value| json!({ "name": it["name"], "location": it["location"], "class": it["storageClass"] });
        Ok(listing("buckets", items(&answer["items"]).iter().map(bucket), text(&answer["nextPageToken"])))
    }
}

/// List the objects (files) and folders in a Google Cloud Storage (GCS) bucket.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Objects {
    /// The bucket's name.
    bucket: String,
    /// Only names that start with this, such as `reports/`.
    prefix: Option<String>,
    /// List what is in the folders, in place of the folders.
    #[serde(default)]
    recursive: bool,
    #[serde(flatten)]
    page: Paged,
}

impl Action for Objects {
    const NAME: &str = "objects";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let google = Google::connect(call).await?;
        let request = google.page(Api::Storage, &["b", &self.bucket, "o"], &self.page)?;
        let request = request.query_if("prefix", self.prefix).query_if("delimiter", (!self.recursive).then_some("/"));
        let answer = google.send(request).await?;
        let folders = items(&answer["prefixes"]).iter().map(|folder| json!({ "folder": folder }));
        let object = |it: &Value| json!({ "name": it["name"], "bytes": bytes_of(it), "modified": it["updated"] });
        Ok(listing(
            "objects",
            folders.chain(items(&answer["items"]).iter().map(object)),
            text(&answer["nextPageToken"]),
        ))
    }
}

/// Download an object from a Google Cloud Storage (GCS) bucket to a file in the workspace.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Download {
    #[serde(flatten)]
    object: Object,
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
        let request = self.object.get(&Google::connect(call).await?)?.query("alt", "media");
        transfer::save(call, call.http().open(request).await?.success_or(failure).await?, &self.path)
    }
}
