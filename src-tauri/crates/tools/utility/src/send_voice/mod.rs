//! Speech that the CEO can play.

mod elevenlabs;
mod local;

use toolroom_kit::paging::{listing, page};
use toolroom_kit::prelude::*;
use toolroom_kit::{Requirement, Secret};

const KEY: &str = "ELEVENLABS_API_KEY";
const MODEL: &str = "PIPER_MODEL";

pub fn tool() -> Toolset {
    let voice =
        Requirement { programs: &["espeak-ng", "piper"], install: "sudo apt install espeak-ng", unless_set: Some(KEY) };
    Toolset::new("send_voice").requires(voice).action::<Speak>().action::<Voices>()
}

/// The best that the CEO has set up.
enum Engine {
    ElevenLabs(Secret),
    Piper { model: String },
    Espeak,
}

impl Engine {
    fn of(call: &Call) -> Self {
        let piper = || call.setting(MODEL).map(|model| Self::Piper { model });
        call.secret(KEY).map(Self::ElevenLabs).or_else(piper).unwrap_or(Self::Espeak)
    }

    fn name(&self) -> &'static str {
        match self {
            Self::ElevenLabs(_) => "elevenlabs",
            Self::Piper { .. } => "piper",
            Self::Espeak => "espeak-ng",
        }
    }

    fn extension(&self) -> &'static str {
        if matches!(self, Self::ElevenLabs(_)) { ".mp3" } else { ".wav" }
    }
}

/// Turn text into speech, save it in the workspace, and hand it to the CEO to play.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Speak {
    /// What to say, as plain sentences.
    #[schemars(length(min = 1, max = 5000))]
    text: String,
    /// The audio file to write. `.wav` or `.mp3` is added, as the voice gives. The default is a new one in `voice/`.
    path: Option<WorkPath>,
    /// An id from `voices`. For espeak-ng that is a language, such as `de` or `en-us`.
    #[schemars(regex(pattern = r"^[A-Za-z0-9][A-Za-z0-9_+-]{0,63}$"))]
    voice: Option<String>,
    /// 1 is the usual pace.
    #[schemars(range(min = 0.7, max = 1.2))]
    speed: Option<f64>,
    /// False to only save the file.
    send: Option<bool>,
    /// Replace a file that is at `path`.
    #[serde(default)]
    overwrite: bool,
}

impl Speak {
    fn speed(&self, call: &Call) -> Result<Option<f64>> {
        let Some(setting) = call.setting("SPEED").filter(|_| self.speed.is_none()) else { return Ok(self.speed) };
        let speed = setting.parse().ok().filter(|speed| (0.7..=1.2).contains(speed));
        speed.map(Some).ok_or_else(|| Failure::unfit("SPEED", "is not a number from 0.7 to 1.2"))
    }

    fn destination(&self, call: &Call, engine: &Engine) -> Result<WorkPath> {
        let (files, extension) = (call.files()?, engine.extension());
        let Some(path) = &self.path else {
            let day = call.now().date();
            let mut number = 1;
            loop {
                let path = WorkPath::new(&format!("voice/{day}-{number}{extension}"))?;
                if files.entry(&path)?.is_none() {
                    return Ok(path);
                }
                number += 1;
            }
        };
        let stem = [".wav", ".mp3"].iter().find_map(|known| path.as_str().strip_suffix(known));
        let path = WorkPath::new(&format!("{}{extension}", stem.unwrap_or(path.as_str())))?;
        if !self.overwrite && files.entry(&path)?.is_some() {
            return Err(Failure::already_exists(&path).hint("To replace it, set `overwrite`."));
        }
        Ok(path)
    }
}

impl Action for Speak {
    const NAME: &str = "speak";
    const RISK: Risk = Risk::Write;

    async fn prepare(&self, call: &Call) -> Result<Plan> {
        if !self.text.contains(char::is_alphanumeric) {
            return Err(Failure::invalid("The text has no words."));
        }
        self.speed(call)?;
        let engine = Engine::of(call);
        let path = self.destination(call, &engine)?;
        call.files()?.check_write(&path)?;
        let plan = Plan::showing(Preview::Text { title: format!("Say this into {path}"), text: self.text.clone() });
        Ok(match engine {
            Engine::ElevenLabs(_) => {
                plan.raise(Risk::Destructive, "It sends the text to ElevenLabs, which charges for it.")
            }
            _ => plan,
        }
        .replaces(&path))
    }

    async fn run(self, call: &Call) -> Result<Reply> {
        let engine = Engine::of(call);
        let (path, voice) = (self.destination(call, &engine)?, self.voice.clone().or_else(|| call.setting("VOICE")));
        let (text, voice, speed) = (&self.text, voice.as_deref(), self.speed(call)?);
        let pace = speed.unwrap_or(1.0);
        let audio = match &engine {
            Engine::ElevenLabs(key) => elevenlabs::speak(call, key, text, voice, speed).await?,
            Engine::Piper { model } => local::speak(call, &local::piper(call, model, voice, pace)?, text).await?,
            Engine::Espeak => local::speak(call, &local::espeak(voice, pace), text).await?,
        };
        let bytes = call.files()?.write(&path, &mut audio.as_slice())?;
        let is_sent = self.send.unwrap_or(true);
        if is_sent {
            call.deliver(&path, &toolroom_kit::wording::excerpt(text, 0, 2000))?;
        }
        let message = if is_sent { format!("Sent `{path}` to the CEO.") } else { format!("Saved `{path}`.") };
        Ok(Reply::done(message).with(json!({ "path": path, "bytes": bytes, "engine": engine.name() })))
    }
}

/// List the voices that `speak` can use.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Voices {
    /// Only voices with this in their id or name, such as `german`.
    #[serde(default)]
    query: String,
    /// How many voices to skip: the `next_offset` of the page before.
    offset: Option<usize>,
    /// The most voices to return. The default is 50.
    #[schemars(range(min = 1, max = 500))]
    limit: Option<usize>,
}

#[derive(Serialize, Deserialize)]
struct Voice {
    #[serde(alias = "voice_id")]
    id: String,
    name: Option<String>,
}

impl Action for Voices {
    const NAME: &str = "voices";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let (engine, query, page) = (Engine::of(call), self.query.to_lowercase(), page(self.offset, self.limit, 50));
        let mut voices = match &engine {
            Engine::ElevenLabs(key) => elevenlabs::voices(call, key).await?,
            Engine::Piper { model } => vec![Voice { id: "0".into(), name: model.rsplit('/').next().map(Into::into) }],
            Engine::Espeak => local::espeak_voices(call).await?,
        };
        voices.retain(|Voice { id, name }| name.iter().chain([id]).any(|it| it.to_lowercase().contains(&query)));
        let shown = voices.iter().skip(page.offset).take(page.limit).map(|voice| json!(voice));
        let mut data = listing("voices", shown, page.offset, voices.len());
        data["engine"] = engine.name().into();
        Ok(Reply::data(data))
    }
}
