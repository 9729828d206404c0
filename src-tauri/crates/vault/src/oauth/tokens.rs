use std::time::Duration;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use toolroom_kit::Secret;

/// A token is renewed this long before its end, or halfway through a shorter life.
const LEAD_TIME: Duration = Duration::from_secs(120);

#[derive(Debug, Clone)]
pub struct Tokens {
    pub access: Secret,
    pub refresh: Option<Secret>,
    renew_at: Timestamp,
    expires_at: Timestamp,
}

/// What is sealed. Its keys are a stored format.
#[derive(Serialize, Deserialize)]
struct Packed {
    access: String,
    refresh: Option<String>,
    renew_at: Timestamp,
    expires_at: Timestamp,
}

impl Tokens {
    /// With no `lifetime`, the token counts as good until the service refuses it.
    pub(super) fn new(access: Secret, refresh: Option<Secret>, now: Timestamp, lifetime: Option<Duration>) -> Self {
        let after = |span: Option<Duration>| span.and_then(|span| now.checked_add(span).ok()).unwrap_or(Timestamp::MAX);
        let early = lifetime.map(|lifetime| lifetime - LEAD_TIME.min(lifetime / 2));
        Self { access, refresh, renew_at: after(early), expires_at: after(lifetime) }
    }

    pub fn is_due(&self, now: Timestamp) -> bool {
        now >= self.renew_at
    }

    pub fn has_expired(&self, now: Timestamp) -> bool {
        now >= self.expires_at
    }

    /// These tokens, after the service has refused the access token.
    #[must_use]
    pub fn refused(self) -> Self {
        Self { renew_at: Timestamp::UNIX_EPOCH, expires_at: Timestamp::UNIX_EPOCH, ..self }
    }

    pub fn secrets(&self) -> impl Iterator<Item = &Secret> {
        std::iter::once(&self.access).chain(&self.refresh)
    }

    pub fn pack(&self) -> Secret {
        let Self { access, refresh, renew_at, expires_at } = self.clone();
        let (access, refresh) = (access.expose().into(), refresh.map(|token| token.expose().into()));
        Secret::new(serde_json::json!(Packed { access, refresh, renew_at, expires_at }).to_string())
    }

    pub fn unpack(packed: &Secret) -> Option<Self> {
        let Packed { access, refresh, renew_at, expires_at } = serde_json::from_str(packed.expose()).ok()?;
        Some(Self { access: Secret::new(access), refresh: refresh.map(Secret::new), renew_at, expires_at })
    }
}
