//! Taking secrets out of text. This stops a tool or a service that echoes one, plainly or in a
//! common encoding. It cannot stop code that sets out to disguise one.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use aho_corasick::AhoCorasick;
use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use parking_lot::Mutex;
use serde_json::Value;
use toolroom_kit::Secret;
use toolroom_kit::http::escaped;

use crate::unescaped::Unescaped;

/// A shorter secret could be any word, so it is taken only from its own tool's output.
const MIN_DISTINCT_BYTES: usize = 12;
/// Masking every `a` would leave nothing to read, and would give the secret away.
const MIN_BYTES: usize = 4;
/// For each tool. Tokens that have been replaced may still work, so the latest are kept too.
const MAX_KNOWN: usize = 64;

/// Knows the secrets that this process has seen.
#[derive(Default)]
pub struct Scrubber(Mutex<Arc<Known>>);

#[derive(Default)]
struct Known {
    /// With their tools, the latest used first.
    secrets: VecDeque<(String, Secret)>,
    /// Finds any spelling, and says which of the secrets each is of.
    finder: OnceLock<(AhoCorasick, Vec<usize>)>,
}

impl Scrubber {
    pub fn learn(&self, tool: &str, secret: &Secret) {
        let mut known = self.0.lock();
        if secret.expose().len() < MIN_BYTES || known.secrets.iter().any(|(owner, it)| owner == tool && it == secret) {
            return;
        }
        let mut secrets = known.secrets.clone();
        secrets.push_front((tool.into(), secret.clone()));
        let mut of_tool = 0;
        secrets.retain(|(owner, _)| {
            of_tool += usize::from(owner == tool);
            owner != tool || of_tool <= MAX_KNOWN
        });
        *known = Arc::new(Known { secrets, finder: OnceLock::new() });
    }

    /// Masks the secrets in something that `tool` said. Returns whether there were any.
    pub fn text(&self, tool: &str, text: &mut String) -> bool {
        let masked = self.known().masked(text.as_bytes(), |owner, secret| owner == tool || is_distinct(secret));
        masked.map(|bytes| *text = String::from_utf8_lossy(&bytes).into()).is_some()
    }

    /// The same for every key, string and number.
    pub fn json(&self, tool: &str, value: &mut Value) {
        if self.known().secrets.is_empty() {
            return;
        }
        match value {
            Value::String(text) => _ = self.text(tool, text),
            Value::Number(number) => {
                let mut digits = number.to_string();
                if self.text(tool, &mut digits) {
                    *value = digits.into();
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.json(tool, item)),
            Value::Object(fields) => {
                for (mut key, mut field) in std::mem::take(fields) {
                    self.text(tool, &mut key);
                    self.json(tool, &mut field);
                    fields.insert(key, field);
                }
            }
            Value::Null | Value::Bool(_) => {}
        }
    }

    /// Masks what a service answered, before a tool can cut a secret in two or save it in a file.
    /// What could be a part of the body's syntax, as a number is of JSON, is left for later.
    pub fn body(&self, body: &mut Vec<u8>) {
        let is_number = |secret: &Secret| secret.expose().bytes().all(|byte| byte.is_ascii_digit());
        if let Some(masked) = self.known().masked(body, |_, secret| is_distinct(secret) && !is_number(secret)) {
            *body = masked;
        }
    }

    fn known(&self) -> Arc<Known> {
        Arc::clone(&self.0.lock())
    }
}

fn is_distinct(secret: &Secret) -> bool {
    secret.expose().len() >= MIN_DISTINCT_BYTES
}

impl Known {
    /// `None` if there is nothing to mask.
    fn masked(&self, bytes: &[u8], counts: impl Fn(&str, &Secret) -> bool) -> Option<Vec<u8>> {
        self.secrets.front()?;
        let (finder, sources) = self.finder.get_or_init(|| {
            let numbered = self.secrets.iter().enumerate();
            let (sources, patterns): (_, Vec<_>) =
                numbered.flat_map(|(at, (_, secret))| spellings(secret.expose()).map(move |it| (at, it))).unzip();
            (AhoCorasick::new(patterns).expect("secrets are few and short"), sources)
        });
        let search = |bytes: &[u8]| -> Vec<Range<usize>> {
            let found = finder.find_overlapping_iter(bytes).filter(|found| {
                let (owner, secret) = &self.secrets[sources[found.pattern().as_usize()]];
                counts(owner, secret)
            });
            found.map(|found| found.range()).collect()
        };
        let mut spans = search(bytes);
        if let Some(view) = Unescaped::of(bytes) {
            spans.extend(search(&view.bytes).into_iter().map(|span| view.source_of(span)));
        }
        spans.sort_by_key(|span| span.start);

        let (mut masked, mut done) = (Vec::new(), 0);
        for span in &spans {
            if span.start >= done {
                masked.extend([&bytes[done..span.start], Secret::MASK.as_bytes()].concat());
            }
            done = done.max(span.end);
        }
        (!spans.is_empty()).then(|| [&masked, &bytes[done..]].concat())
    }
}

/// A secret as it is, and as it reads in JSON, an address, a form, hexadecimal and Base64.
fn spellings(secret: &str) -> impl Iterator<Item = String> + use<> {
    let quoted = Value::from(secret).to_string();
    let in_json = &quoted[1..quoted.len() - 1];
    let mut all = vec![
        secret.into(),
        in_json.into(),
        in_json.replace('/', "\\/"),
        escaped(secret),
        url::form_urlencoded::byte_serialize(secret.as_bytes()).collect(),
        hex::encode(secret),
        hex::encode_upper(secret),
    ];
    // Progress is told a line at a time, so the lines of a PEM key count each by itself.
    let is_key_line = |line: &&str| *line != secret && line.len() >= 40 && !line.contains(' ');
    all.extend(secret.lines().map(str::trim).filter(is_key_line).map(Into::into));
    // Inside a longer text, such as `user:password`, Base64 depends on where the secret starts. Each
    // of these is the run of characters that the bytes around it have no part in.
    for offset in 0..3 {
        let encoded = BASE64_STANDARD_NO_PAD.encode([&[0, 0][..offset], secret.as_bytes()].concat());
        let own = &encoded[(offset * 8).div_ceil(6)..(offset + secret.len()) * 8 / 6];
        all.extend([own.into(), own.replace('+', "-").replace('/', "_")]);
    }
    all.sort();
    all.dedup();
    all.into_iter()
}

#[cfg(test)]
mod tests {
    use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
    use serde_json::json;

    use super::*;

    const KEY: &str = "k3y/with+odd \"chars\"?>é";

    fn knowing(secrets: &[&str]) -> Scrubber {
        let scrubber = Scrubber::default();
        secrets.iter().for_each(|secret| scrubber.learn("mail", &Secret::new(*secret)));
        scrubber
    }

    fn said(scrubber: &Scrubber, tool: &str, text: &str) -> String {
        let mut text = text.to_owned();
        scrubber.text(tool, &mut text);
        text
    }

    #[test]
    fn a_secret_is_found_in_the_spellings_that_services_echo() {
        let spellings = [
            KEY,
            r#"k3y/with+odd \"chars\"?>é"#,
            r#"k3y\/with+odd \"chars\"?>é"#,
            "k3y%2Fwith%2Bodd%20%22chars%22%3F%3E%C3%A9",
            "k3y%2Fwith%2Bodd+%22chars%22%3F%3E%C3%A9",
            "6b33792f776974682b6f646420226368617273223f3ec3a9",
            "6B33792F776974682B6F646420226368617273223F3EC3A9",
            "k3y/with%2bodd%20%22chars%22?%3e%c3%a9",
            r"k3y/with\u002Bodd \u0022chars\u0022?\u003e\u00e9",
            "&#107;3y&#x2F;with+odd &quot;chars&#34;?&gt;é",
        ];
        for spelling in spellings {
            assert_eq!(said(&knowing(&[KEY]), "mail", &format!("é{spelling}, {spelling}é")), "é[secret], [secret]é");
        }
    }

    #[test]
    fn base64_gives_a_secret_away_at_no_offset() {
        for plain in ["", ":", "a:", "ab:"].map(|before| format!("{before}{KEY}!")) {
            for encoded in [BASE64_STANDARD.encode(&plain), BASE64_URL_SAFE_NO_PAD.encode(&plain)] {
                let masked = said(&knowing(&[KEY]), "mail", &encoded);
                let (before, after) = masked.split_once(Secret::MASK).unwrap();
                assert!(before.len() <= 4 && after.len() <= 4, "{masked}");
            }
        }
    }

    #[test]
    fn secrets_that_overlap_leave_nothing_of_either() {
        let scrubber = knowing(&["abcdefghijkl", "ghijklmnopqr", "abcdefghijkl-long"]);
        assert_eq!(said(&scrubber, "mail", "<abcdefghijklmnopqr> <abcdefghijkl-long>"), "<[secret]> <[secret]>");
    }

    #[test]
    fn a_short_secret_is_taken_from_its_own_tool_alone() {
        let (scrubber, text) = (knowing(&["a", "admin", "twelve bytes"]), "an admin has twelve bytes");
        assert_eq!(said(&scrubber, "mail", text), "an [secret] has [secret]");
        assert_eq!(said(&scrubber, "notes", text), "an admin has [secret]");
    }

    #[test]
    fn json_stays_json() {
        let scrubber = knowing(&[KEY, "123456789012"]);
        let mut body = json!({ KEY: [KEY, 123_456_789_012_u64, 7, null] }).to_string().into_bytes();
        scrubber.body(&mut body);
        let mut value = serde_json::from_slice(&body).unwrap();
        scrubber.json("mail", &mut value);
        assert_eq!(value, json!({ "[secret]": ["[secret]", "[secret]", 7, null] }));
    }

    #[test]
    fn one_tools_many_tokens_do_not_crowd_out_anothers_key() {
        let scrubber = knowing(&[KEY]);
        (0..=MAX_KNOWN).for_each(|count| scrubber.learn("chat", &Secret::new(format!("rotated-token-{count}."))));
        let text = format!("{KEY} rotated-token-0. rotated-token-1.");
        assert_eq!(said(&scrubber, "chat", &text), "[secret] rotated-token-0. [secret]");
    }
}
