//! GitLab keeps one archive for each job, so there an artifact's id is its job's.

use serde_json::Value;
use toolroom_kit::http::Method;
use toolroom_kit::json::pick;
use toolroom_kit::prelude::*;

use super::api::{Project, Provider};
use crate::answer::Paged;

const ON_GITHUB: &[(&str, &str)] = &[
    ("id", "/id"),
    ("name", "/name"),
    ("bytes", "/size_in_bytes"),
    ("expires", "/expires_at"),
    ("expired", "/expired"),
];

const ON_GITLAB: &[(&str, &str)] =
    &[("id", "/id"), ("name", "/name"), ("bytes", "/artifacts_file/size"), ("expires", "/artifacts_expire_at")];

/// List the artifacts that a CI build or pipeline produced.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Artifacts {
    #[serde(flatten)]
    project: Project,
    /// The run's id.
    run: u64,
    #[serde(flatten)]
    page: Paged,
}

impl Action for Artifacts {
    const NAME: &str = "artifacts";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let api = self.project.api(call)?;
        let (found, has_more) = match api.provider {
            Provider::GitHub => {
                api.page(api.of_run(Method::GET, self.run, &["artifacts"])?, "artifacts", &self.page).await
            }
            Provider::GitLab => api.jobs(self.run, &self.page).await,
        }?;
        let shown = found.iter().map(|it| pick(it, api.provider.either(ON_GITHUB, ON_GITLAB)));
        let artifacts = shown.filter(|it: &Value| it["bytes"].is_number()).collect();
        Ok(Reply::data(self.page.listing("artifacts", artifacts, has_more)))
    }
}

/// Download a CI build's artifact into the workspace, as a ZIP file.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Download {
    #[serde(flatten)]
    project: Project,
    /// Its id, from `artifacts`.
    artifact: u64,
    /// Where to save it, in place of any file that is there.
    destination: WorkPath,
}

impl Action for Download {
    const NAME: &str = "download_artifact";
    const RISK: Risk = Risk::Write;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        Plan::saving(call, &self.destination, true)
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let (api, id) = (self.project.api(call)?, self.artifact.to_string());
        let request =
            api.get(api.provider.either::<&[_]>(&["actions", "artifacts", &id, "zip"], &["jobs", &id, "artifacts"]))?;
        let bytes = api.open(request).await?.save(call, &self.destination)?;
        Ok(Reply::data(json!({ "path": self.destination, "bytes": bytes })))
    }
}
