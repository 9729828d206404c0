//! Translation, by DeepL, LibreTranslate or the company's model.

mod deepl;
mod libre;
mod model;

use serde_json::Value;
use toolroom_kit::Model;
use toolroom_kit::json::compact;
use toolroom_kit::prelude::*;

use self::deepl::DeepL;
use self::libre::Libre;

/// Enough to tell a language by, and DeepL charges for each.
const SAMPLE_CHARS: usize = 300;

pub fn tool() -> Toolset {
    Toolset::new("translator").action::<Translate>().action::<Detect>().action::<Languages>()
}

/// The first that the CEO has set up. One that fails is never replaced, since the text would go to another party.
enum Engine<'a> {
    DeepL(DeepL<'a>),
    Libre(Libre<'a>),
    Model(&'a dyn Model),
}

impl<'a> Engine<'a> {
    fn of(call: &'a Call) -> Result<Self> {
        if let Some(deepl) = DeepL::of(call)? {
            return Ok(Self::DeepL(deepl));
        }
        if let Some(libre) = Libre::of(call)? {
            return Ok(Self::Libre(libre));
        }
        call.model().map(Self::Model).map_err(|why| {
            Failure::new("needs_setup", format!("There is nothing to translate with. {}", why.message))
                .hint("The CEO can set this tool's DEEPL_API_KEY or LIBRETRANSLATE_BASE_URL, or add a model.")
        })
    }

    fn name(&self) -> &'static str {
        match self {
            Self::DeepL(_) => "deepl",
            Self::Libre(_) => "libretranslate",
            Self::Model(_) => "model",
        }
    }
}

/// Translate a text.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Translate {
    /// The text.
    #[schemars(length(max = 30_000), regex(pattern = r"\S"))]
    text: String,
    /// The language to write, as a code such as `de`, `en-GB`, `pt-BR` or `zh-Hant`.
    #[schemars(regex(pattern = "^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,4})?$"))]
    to: String,
    /// The text's language, as a code. It is detected by default.
    #[schemars(regex(pattern = "^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,4})?$"))]
    from: Option<String>,
    /// The tone, in a language that has both.
    formality: Option<Formality>,
    /// Text that helps to understand it, and is not translated.
    #[schemars(length(min = 1, max = 2000))]
    context: Option<String>,
    /// The text is HTML, whose markup is to be kept.
    #[serde(default)]
    html: bool,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Formality {
    Formal,
    Informal,
}

struct Translation {
    text: String,
    detected: Option<String>,
}

impl Action for Translate {
    const NAME: &str = "translate";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let engine = Engine::of(call)?;
        let Translation { text, detected } = match &engine {
            Engine::DeepL(deepl) => deepl.translate(&self).await,
            Engine::Libre(libre) => libre.translate(&self).await,
            Engine::Model(model) => model::translate(*model, &self).await,
        }?;
        let reply = match engine {
            Engine::Libre(_) if self.formality.is_some() || self.context.is_some() => {
                Reply::warning("LibreTranslate takes no `formality` or `context`.")
            }
            _ => Reply::done(""),
        };
        let from = self.from.or(detected);
        Ok(reply.with(compact(json!({ "text": text, "from": from, "to": self.to, "engine": engine.name() }))))
    }
}

/// Tell what language a text is in.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Detect {
    /// The text, of which the first 300 characters are used.
    #[schemars(length(max = 30_000), regex(pattern = r"\S"))]
    text: String,
}

impl Action for Detect {
    const NAME: &str = "detect";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let (engine, sample) = (Engine::of(call)?, self.text.trim().chars().take(SAMPLE_CHARS).collect::<String>());
        let (language, confidence) = match &engine {
            Engine::DeepL(deepl) => (deepl.detect(&sample).await?, None),
            Engine::Libre(libre) => libre.detect(&sample).await?,
            Engine::Model(model) => (model::detect(*model, sample).await?, None),
        };
        Ok(Reply::data(compact(json!({ "language": language, "confidence": confidence, "engine": engine.name() }))))
    }
}

/// List the codes of the languages that can be translated into.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Languages {}

impl Action for Languages {
    const NAME: &str = "languages";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let engine = Engine::of(call)?;
        let languages: Value = match &engine {
            Engine::DeepL(deepl) => deepl.languages().await?,
            Engine::Libre(libre) => libre.languages().await?,
            Engine::Model(_) => {
                let reply = Reply::done("The company's model has no list, and tries any language's code.");
                return Ok(reply.with(json!({ "engine": engine.name() })));
            }
        };
        Ok(Reply::data(json!({ "languages": languages, "engine": engine.name() })))
    }
}

/// `en`, for `en-GB`.
fn without_region(code: &str) -> &str {
    code.split_once('-').map_or(code, |(language, _)| language)
}
