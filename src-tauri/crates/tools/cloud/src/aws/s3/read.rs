//! Listing and downloading.

use toolroom_kit::http::Method;
use toolroom_kit::prelude::*;

use super::bucket::BucketName;
use crate::answer::{Paged, listing};
use crate::aws::client::Aws;
use crate::transfer;
use crate::xml::Element;

/// List the account's S3 buckets.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Buckets {
    #[serde(flatten)]
    page: Paged,
}

impl Action for Buckets {
    const NAME: &str = "buckets";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let (aws, limit) = (Aws::new(call, None)?, self.page.limit().to_string());
        let mut query = vec![("max-buckets", &*limit)];
        query.extend(self.page.cursor.as_deref().map(|it| ("continuation-token", it)));
        let answer = Element::of(&aws.send("s3", aws.request("s3", Method::GET, "", &query)?).await?)?;
        let bucket = |it: &Element| {
            let [name, region, created] = ["Name", "BucketRegion", "CreationDate"].map(|field| it.at(field));
            json!({ "name": name, "region": region, "created": created })
        };
        Ok(listing("buckets", answer.all("Buckets/Bucket").into_iter().map(bucket), answer.at("ContinuationToken")))
    }
}

/// List the objects (files) and folders in an S3 bucket.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct List {
    #[serde(flatten)]
    bucket: BucketName,
    /// Only keys that start with this, such as `reports/`.
    #[serde(default)]
    prefix: String,
    /// List what is in the folders, in place of the folders.
    #[serde(default)]
    recursive: bool,
    #[serde(flatten)]
    page: Paged,
}

impl Action for List {
    const NAME: &str = "list";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let limit = self.page.limit().to_string();
        let mut options = vec![("prefix", &*self.prefix), ("max-keys", &limit)];
        options.extend((!self.recursive).then_some(("delimiter", "/")));
        options.extend(self.page.cursor.as_deref().map(|it| ("continuation-token", it)));
        let found = self.bucket.find(call).await?.list(&options).await?;
        let folders = found.folders.iter().map(|folder| json!({ "folder": folder }));
        let objects =
            found.objects.iter().map(|it| json!({ "key": it.key, "bytes": it.stored.bytes, "modified": it.modified }));
        Ok(listing("objects", folders.chain(objects), &found.next))
    }
}

/// Download an object from an S3 bucket to a file in the workspace.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Download {
    #[serde(flatten)]
    bucket: BucketName,
    /// The object's key.
    #[schemars(length(min = 1, max = 1024))]
    key: String,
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
        let bucket = self.bucket.find(call).await?;
        let object = bucket.aws.open("s3", bucket.request(Method::GET, &self.key, &[])?).await?;
        transfer::save(call, object, &self.path)
    }
}
