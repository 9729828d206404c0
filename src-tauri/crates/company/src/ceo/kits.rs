use indexmap::IndexSet;
use serde_json::json;
use toolroom_kit::{Failure, Result};

use super::staff::MAX_NAME_CHARS;
use super::{Ceo, Decision, one_line, settings};
use crate::Kit;
use crate::cabinet::Amendment;
use crate::manifest::Edit;
use crate::roster::{Roster, same_words};

impl Ceo {
    pub fn kits(&self) -> Vec<Kit> {
        self.company.roster().kits()
    }

    pub fn kit(&self, name: &str) -> Result<Kit> {
        self.company.roster().kit(name)
    }

    /// Makes a kit, in place of any with its name. Nobody's grants change.
    pub async fn save_kit(&self, name: &str, tools: &[String]) -> Result<Kit> {
        let name = one_line("kit's name", name, MAX_NAME_CHARS)?;
        let tools: Vec<_> = tools.iter().cloned().collect::<IndexSet<_>>().into_iter().collect();
        if tools.is_empty() {
            return Err(Failure::invalid("A kit needs at least one tool."));
        }
        let decision = Decision::new("save_kit", format!("Save the {name} kit")).with(json!({ "tools": tools }));
        self.amend(decision, |roster| {
            tools.iter().try_for_each(|tool| roster.tool(tool).map(drop))?;
            Ok(replacing(roster, name, Some(tools.clone())))
        })
        .await?;
        self.kit(name)
    }

    pub async fn remove_kit(&self, name: &str) -> Result<()> {
        let Kit { name, shipped, .. } = self.kit(name)?;
        let decision = Decision::new("remove_kit", format!("Remove the {name} kit"));
        self.amend(decision, |roster| Ok(replacing(roster, &name, shipped.then(Vec::new)))).await
    }
}

fn replacing(roster: &Roster, name: &str, tools: Option<Vec<String>>) -> Vec<Amendment> {
    let mut kits = roster.settings.kits.clone();
    kits.retain(|other, _| !same_words(other, name));
    kits.extend(tools.map(|tools| (name.into(), tools)));
    vec![settings::edit(vec![if kits.is_empty() { Edit::Unset("kits") } else { Edit::set("kits", json!(kits)) }])]
}
