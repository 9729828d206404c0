//! Adding providers, giving tiers their models, and trying them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use toolroom_kit::{Failure, Result, Secret, Tier};
use toolroom_model::{Conversation, Function, Message, Wire};
use ts_rs::TS;

use super::accounts::tidied;
use super::{Ceo, Decision, one_line, settings};
use crate::manifest::Edit;
use crate::models::{key_name, keys_of};
use crate::roster::FRONT_DESK;
use crate::store::secrets;
use crate::{Choice, Event, Preset, Provider};

const MAX_NAME_CHARS: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ModelsView {
    pub providers: Vec<ProviderView>,
    pub tiers: BTreeMap<Tier, Choice>,
    pub daily_token_budget: u64,
    pub spent_today: u64,
    pub presets: Vec<Preset>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct ProviderView {
    pub name: String,
    #[serde(flatten)]
    pub provider: Provider,
    pub has_key: bool,
}

/// What is not given stays as it is, or comes from the preset of this name.
#[derive(Debug, Clone, Default)]
pub struct NewProvider {
    pub name: String,
    pub wire: Option<Wire>,
    pub url: Option<String>,
    pub context_tokens: Option<usize>,
    pub vision: Option<bool>,
}

/// How a model did when it was asked to call a function.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Trial {
    pub model: String,
    /// Without this, it can talk but not work.
    pub calls_tools: bool,
    pub tokens: u64,
    pub milliseconds: u64,
}

impl Ceo {
    pub fn models(&self) -> Result<ModelsView> {
        let settings = self.company.settings();
        let view = |(name, provider): (String, Provider)| {
            Ok(ProviderView { has_key: self.company.model_key(&name, &provider)?.is_some(), name, provider })
        };
        Ok(ModelsView {
            providers: settings.providers.into_iter().map(view).collect::<Result<_>>()?,
            tiers: settings.tiers,
            daily_token_budget: settings.daily_token_budget,
            spent_today: self.company.spent_today()?,
            presets: Preset::all(),
        })
    }

    /// Adds a provider, or changes the one of this name.
    pub async fn add_provider(&self, new: NewProvider) -> Result<ModelsView> {
        let NewProvider { name, wire, url, context_tokens, vision } = new;
        let name = one_line("provider's name", &name, MAX_NAME_CHARS)?;
        let preset = || Preset::all().into_iter().find(|preset| preset.name == name).map(|preset| preset.provider);
        let mut fields = match self.company.settings().providers.remove(name).or_else(preset) {
            Some(known) => json!(known),
            None if url.is_some() => json!({ "wire": Wire::Openai }),
            None => {
                let presets: Vec<_> = Preset::all().into_iter().map(|preset| preset.name).collect();
                return Err(Failure::invalid(format!("The provider {name} needs an address (`--url`)."))
                    .hint(format!("These need none: {}.", presets.join(", "))));
            }
        };
        let given = [
            ("wire", json!(wire)),
            ("url", json!(url)),
            ("context_tokens", json!(context_tokens)),
            ("vision", json!(vision)),
        ];
        given.into_iter().filter(|(_, value)| !value.is_null()).for_each(|(key, value)| fields[key] = value);
        let provider: Provider = serde_json::from_value(fields).map_err(|error| {
            Failure::invalid(format!("The provider {name} cannot be so: {}.", error.to_string().trim_end_matches('.')))
        })?;
        let decision = Decision::new("provider", format!("Set up the provider {name}")).with(json!(provider));
        let edit = Edit::Set(vec!["providers".into(), name.into()], json!(provider));
        self.amend(decision, |_| Ok(vec![settings::edit(vec![edit.clone()])])).await?;
        self.models()
    }

    /// Forgets its key too, and the tiers that it served.
    pub async fn remove_provider(&self, name: &str) -> Result<ModelsView> {
        self.amend(Decision::new("provider", format!("Remove the provider {name}")), |roster| {
            roster.provider(name)?;
            let (mut providers, mut tiers) = (roster.settings.providers.clone(), roster.settings.tiers.clone());
            providers.remove(name);
            tiers.retain(|_, choice| choice.provider != name);
            Ok(vec![settings::edit(vec![replacing("providers", json!(providers)), replacing("tiers", json!(tiers))])])
        })
        .await?;
        self.company.store.erasing(|db| secrets::remove(db, FRONT_DESK, &format!("{}*", keys_of(name))))?;
        self.models()
    }

    pub async fn set_provider_key(&self, name: &str, key: &Secret) -> Result<ModelsView> {
        let roster = self.company.roster();
        let (provider, key) = (roster.provider(name)?, tidied("the key", key)?);
        if !key.expose().bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Failure::invalid("A key is one word of plain letters, digits and signs."));
        }
        let decision = Decision::new("config", format!("Set the key of the provider {name}"));
        self.confirm(&decision, &["Tasks are done, and seen, under that key's account.".into()]).await?;
        let keep = |sealed| {
            self.company.reveal(&sealed);
            let earlier = format!("{}*", keys_of(name));
            self.enact(decision, |db| secrets::remove(db, FRONT_DESK, &earlier).and(secrets::set(db, &sealed)))
        };
        self.company.seal((FRONT_DESK, &key_name(name, provider)?), &key, keep).await?;
        self.company.tell(Event::Office);
        self.models()
    }

    /// The models that a provider says that it has, by name.
    pub async fn offered_models(&self, name: &str) -> Result<Vec<String>> {
        let server = self.company.model_server(name, self.company.roster().provider(name)?).await?;
        let mut models = server.models().await.map_err(|why| self.company.scrubbed_failure(FRONT_DESK, why))?;
        models.sort();
        Ok(models)
    }

    /// With no choice, the tier has the model of `balanced`.
    pub async fn set_tier(&self, tier: Tier, choice: Option<Choice>) -> Result<ModelsView> {
        let tidy = |it: Choice| {
            one_line("model's name", &it.model, MAX_NAME_CHARS)
                .map(|model| Choice { model: model.into(), ..it.clone() })
        };
        let choice = choice.map(tidy).transpose()?;
        let model = choice.as_ref().map_or("no model of its own", |choice| &choice.model);
        self.amend(Decision::new("tier", format!("Give the {tier} tier {model}")).with(json!(choice)), |roster| {
            let mut tiers = roster.settings.tiers.clone();
            tiers.remove(&tier);
            if let Some(choice) = &choice {
                roster.provider(&choice.provider)?;
                tiers.insert(tier, choice.clone());
            }
            Ok(vec![settings::edit(vec![replacing("tiers", json!(tiers))])])
        })
        .await?;
        self.models()
    }

    /// Asks a tier's model once, as a task would.
    pub async fn try_model(&self, tier: Tier) -> Result<Trial> {
        self.company.check_budget()?;
        let schema = json!({ "type": "object", "properties": { "name": { "type": "string" } }, "required": ["name"] });
        let conversation = Conversation {
            messages: vec![Message::User("Greet Ada, with your tool.".into())],
            functions: vec![Function { name: "greet".into(), description: "Greet someone.".into(), schema }],
            ..Conversation::default()
        };
        let (model, started) = (self.company.model(tier).await?, tokio::time::Instant::now());
        let answer = model.answer(conversation, |_| {}).await.map_err(|fault| fault.failure)?;
        Ok(Trial {
            model: model.choice.model,
            calls_tools: answer.turn.calls.iter().any(|call| call.name == "greet"),
            tokens: answer.usage.total(),
            milliseconds: started.elapsed().as_millis() as u64,
        })
    }
}

fn replacing(key: &'static str, map: Value) -> Edit {
    if map == json!({}) { Edit::Unset(key) } else { Edit::set(key, map) }
}
