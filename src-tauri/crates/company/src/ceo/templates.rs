//! Reading, trying out and changing a tool's templates.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use toolroom_kit::template::{Rendered, Slot};
use toolroom_kit::{Failure, Result};
use ts_rs::TS;

use super::{Ceo, Decision, shelves};
use crate::home::{cannot, write_atomically};
use crate::manifest::MAX_MANIFEST_BYTES;
use crate::templates::parse;
use crate::{Event, TemplateView};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct TemplateText {
    pub text: String,
    /// None while the text has a fault.
    pub slots: Vec<Slot>,
}

impl Ceo {
    pub fn templates(&self, tool: &str) -> Result<Vec<TemplateView>> {
        self.company.template_views(self.company.roster().tool(tool)?)
    }

    /// A template as it is saved, or as `draft` would make it.
    pub fn template(&self, tool: &str, filename: &str, draft: Option<String>) -> Result<TemplateText> {
        let text = match draft {
            Some(draft) => draft,
            None => self.company.template_file(self.company.roster().tool(tool)?, filename)?.text?,
        };
        Ok(TemplateText { slots: parse(filename, &text).map(|it| it.slots()).unwrap_or_default(), text })
    }

    pub fn render_template(
        &self,
        tool: &str,
        filename: &str,
        draft: Option<String>,
        values: &BTreeMap<String, String>,
    ) -> Result<Rendered> {
        parse(filename, &self.template(tool, filename, draft)?.text)?.render(values)
    }

    pub async fn save_template(&self, id: &str, filename: &str, text: &str) -> Result<Vec<TemplateView>> {
        if text.len() as u64 > MAX_MANIFEST_BYTES {
            return Err(Failure::too_large("A template has at most 1 MiB."));
        }
        parse(filename, text)?;
        let path = || self.company.template_path(self.company.roster().tool(id)?, filename);
        let decision = Decision::new("template", format!("Save the template {filename} of {id}")).on(id);
        path()?;
        // A built-in tool gets its folder in the home along with a manifest.
        self.amend(decision.with(json!({ "filename": filename })), |roster| {
            let tool = roster.tool(id)?;
            tool.folder.is_none().then(|| shelves::configure(roster, tool, Vec::new())).into_iter().collect()
        })
        .await?;
        write_atomically(&path()?.ok_or_else(|| Failure::not_found(format!("{id} has no folder.")))?, text)?;
        self.company.tell(Event::Office);
        self.templates(id)
    }

    /// Removes a template of the user's. A shipped one that it lay over comes back.
    pub fn remove_template(&self, id: &str, filename: &str) -> Result<Vec<TemplateView>> {
        let roster = self.company.roster();
        let tool = roster.tool(id)?;
        let is_own = !self.company.template_file(tool, filename)?.shipped;
        let path = self.company.template_path(tool, filename)?.filter(|_| is_own);
        let path = path.ok_or_else(|| Failure::new("builtin", format!("{filename} ships with Toolroom.")))?;
        std::fs::remove_file(&path).map_err(cannot("remove", &path))?;
        self.enact(Decision::new("template", format!("Remove the template {filename} of {id}")).on(id), |_| Ok(()))?;
        self.company.tell(Event::Office);
        self.templates(id)
    }
}
