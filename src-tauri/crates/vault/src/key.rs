use argon2::{Algorithm, Argon2, Params, Version};
use chacha20poly1305::aead::{Aead, Payload};
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};
use serde::{Deserialize, Serialize};
use toolroom_kit::{Failure, Result, Secret};
use zeroize::Zeroizing;

const NONCE_BYTES: usize = 24;

/// Seals secrets with XChaCha20-Poly1305.
#[derive(Clone)]
pub struct Key(pub(crate) Zeroizing<[u8; 32]>);

/// How a passphrase becomes a key, by Argon2id. It is stored with the key's id, so that later keys
/// can cost more.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stretch {
    salt: [u8; 16],
    memory_kib: u32,
    passes: u32,
    lanes: u32,
}

impl Stretch {
    /// RFC 9106's choice for a machine with little memory to spare.
    pub fn fresh() -> Result<Self> {
        Ok(Self { salt: random()?, memory_kib: 64 << 10, passes: 3, lanes: 4 })
    }
}

impl Key {
    pub fn fresh() -> Result<Self> {
        random().map(Zeroizing::new).map(Self)
    }

    /// Slow by design, so not for a thread that serves calls.
    pub fn from_passphrase(passphrase: &Secret, stretch: &Stretch) -> Result<Self> {
        let mut key = Zeroizing::new([0; 32]);
        Params::new(stretch.memory_kib, stretch.passes, stretch.lanes, None)
            .map(|cost| Argon2::new(Algorithm::Argon2id, Version::V0x13, cost))
            .and_then(|argon| argon.hash_password_into(passphrase.expose().as_bytes(), &stretch.salt, &mut *key))
            .map_err(|error| Failure::new("vault", format!("Cannot make a key from the passphrase: {error}.")))?;
        Ok(Self(key))
    }

    /// The bytes open only under the same `label`, so they cannot be moved to another tool's row.
    pub fn seal(&self, label: &str, secret: &Secret) -> Result<Vec<u8>> {
        let nonce: [u8; NONCE_BYTES] = random()?;
        let payload = Payload { msg: secret.expose().as_bytes(), aad: label.as_bytes() };
        let sealed = self.cipher().encrypt(&nonce.into(), payload);
        Ok([&nonce[..], &sealed.map_err(|_| Failure::too_large("The secret is too long to seal."))?].concat())
    }

    /// `None` if the key or the label is another, or the bytes are damaged.
    pub fn open(&self, label: &str, sealed: &[u8]) -> Option<Secret> {
        let (nonce, msg) = sealed.split_first_chunk::<NONCE_BYTES>()?;
        let bytes = self.cipher().decrypt(nonce.into(), Payload { msg, aad: label.as_bytes() }).ok()?;
        String::from_utf8(bytes).ok().map(Secret::new)
    }

    fn cipher(&self) -> XChaCha20Poly1305 {
        XChaCha20Poly1305::new((&*self.0).into())
    }
}

fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| Failure::new("io", format!("There is no randomness: {error}.")))?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use base64::prelude::{BASE64_STANDARD, Engine};

    use super::*;

    #[test]
    fn a_secret_opens_only_whole_and_with_its_own_key_and_label() {
        let (key, secret) = (Key::fresh().unwrap(), Secret::new("pässword"));
        let sealed = key.seal("mail", &secret).unwrap();
        assert_eq!(key.open("mail", &sealed), Some(secret.clone()));
        assert_ne!(key.seal("mail", &secret).unwrap(), sealed);

        assert_eq!([key.open("other", &sealed), Key::fresh().unwrap().open("mail", &sealed)], [None, None]);
        for at in 0..sealed.len() {
            let mut damaged = sealed.clone();
            damaged[at] ^= 1;
            assert_eq!([key.open("mail", &damaged), key.open("mail", &sealed[..at])], [None, None]);
        }
    }

    /// Homes hold bytes like these. They were made by libsodium and the reference Argon2.
    #[test]
    fn the_stored_format_is_argon2id_and_xchacha20_poly1305() {
        let stretch = r#"{"salt": [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15], "memory_kib": 64, "passes": 3, "lanes": 4}"#;
        let key = Key::from_passphrase(&Secret::new("correct horse"), &serde_json::from_str(stretch).unwrap()).unwrap();
        let sealed =
            BASE64_STANDARD.decode("AAECAwQFBgcICQoLDA0ODxAREhMUFRYXoVTJMs6x+FyeBT0oBHJMShMs+e878BE=").unwrap();
        assert_eq!(key.open("mail", &sealed), Some(Secret::new("hunter2")));
    }
}
