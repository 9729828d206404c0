use serde::{Deserialize, Serialize};
use toolroom_company::{TemplateText, TemplateView};
use toolroom_kit::Result;
use toolroom_kit::template::Rendered;
use ts_rs::TS;

use super::{Command, Desk};

/// List a tool's templates
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
pub struct ListTemplates {
    /// The tool's id
    pub tool: String,
}

impl Command for ListTemplates {
    const NAME: &str = "templates_list";
    type Reply = Vec<TemplateView>;

    async fn run(self, desk: &Desk) -> Result<Vec<TemplateView>> {
        desk.ceo.templates(&self.tool)
    }
}

/// Print a template's file
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct ShowTemplate {
    /// The tool's id
    pub tool: String,
    pub filename: String,
    /// A text that is being edited, in place of the saved one.
    #[arg(skip)]
    pub draft: Option<String>,
}

impl Command for ShowTemplate {
    const NAME: &str = "templates_show";
    type Reply = TemplateText;

    async fn run(self, desk: &Desk) -> Result<TemplateText> {
        desk.ceo.template(&self.tool, &self.filename, self.draft)
    }
}

/// Fill in a template
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
#[ts(optional_fields)]
pub struct RenderTemplate {
    /// The tool's id
    pub tool: String,
    pub filename: String,
    #[arg(value_name = "NAME=VALUE", value_parser = assignment)]
    pub values: Vec<(String, String)>,
    /// A text that is being edited, in place of the saved one.
    #[arg(skip)]
    pub draft: Option<String>,
}

impl Command for RenderTemplate {
    const NAME: &str = "templates_render";
    type Reply = Rendered;

    async fn run(self, desk: &Desk) -> Result<Rendered> {
        desk.ceo.render_template(&self.tool, &self.filename, self.draft, &self.values.into_iter().collect())
    }
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("write it as NAME=VALUE")
}

/// Create or replace a template, with the text on standard input
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
pub struct SaveTemplate {
    /// The tool's id
    pub tool: String,
    /// Such as welcome.md
    pub filename: String,
    #[arg(skip)]
    pub text: String,
}

impl Command for SaveTemplate {
    const NAME: &str = "templates_save";
    type Reply = Vec<TemplateView>;

    async fn run(self, desk: &Desk) -> Result<Vec<TemplateView>> {
        desk.ceo.save_template(&self.tool, &self.filename, &self.text).await
    }
}

/// Remove a template of yours. A shipped one of the same name comes back
#[derive(Debug, clap::Args, Serialize, Deserialize, TS)]
pub struct RemoveTemplate {
    /// The tool's id
    pub tool: String,
    pub filename: String,
}

impl Command for RemoveTemplate {
    const NAME: &str = "templates_remove";
    type Reply = Vec<TemplateView>;

    async fn run(self, desk: &Desk) -> Result<Vec<TemplateView>> {
        desk.ceo.remove_template(&self.tool, &self.filename)
    }
}
