use serde_json::json;
use toolroom_kit::{Failure, Result};

use super::{Ceo, Decision};
use crate::Settings;
use crate::cabinet::Amendment;
use crate::manifest::{Edit, Slot};
use crate::roster::unknown;

pub(super) fn edit(edits: Vec<Edit>) -> Amendment {
    Amendment::Edit(Slot::Settings, "# A setting that is not here has its default.\n", edits)
}

impl Ceo {
    /// Changes one of the settings that are a number.
    pub async fn set_setting(&self, key: &str, value: u64) -> Result<Settings> {
        let mut settings = json!(self.company.settings());
        if !settings[key].is_number() {
            let all = settings.as_object().into_iter().flatten();
            let keys: Vec<_> = all.filter(|(_, value)| value.is_number()).map(|(key, _)| key.as_str()).collect();
            return Err(unknown("setting", key, &keys).hint(format!("The settings are {}.", keys.join(", "))));
        }
        settings[key] = value.into();
        serde_json::from_value::<Settings>(settings).map_err(|error| Failure::invalid(format!("{key}: {error}.")))?;
        let decision = Decision::new("setting", format!("Set {key} to {value}")).with(json!({ key: value }));
        self.amend(decision, |_| Ok(vec![edit(vec![Edit::set(key, value)])])).await?;
        Ok(self.company.settings())
    }
}
