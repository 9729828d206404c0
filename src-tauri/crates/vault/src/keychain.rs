use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use keyring_core::{CredentialStore, Entry, Error};
use tokio::sync::oneshot;
use toolroom_kit::{Failure, Result};
use zeroize::Zeroizing;

use crate::Key;

const SERVICE: &str = "Toolroom";
/// Time enough to type a password into the system's dialog.
const PATIENCE: Duration = Duration::from_secs(40);

type Connect = dyn Fn() -> keyring_core::Result<Arc<CredentialStore>> + Send + Sync;

/// Where keys are kept. Each use connects anew, so a keychain that was missing can be tried again.
#[derive(Clone)]
pub struct Keychain(Arc<Connect>);

impl Keychain {
    /// The Secret Service, the macOS Keychain or the Windows Credential Manager.
    pub fn system() -> Self {
        #[cfg(target_os = "macos")]
        use apple_native_keyring_store::keychain::Store;
        #[cfg(windows)]
        use windows_native_keyring_store::Store;
        #[cfg(not(any(windows, target_os = "macos")))]
        use zbus_secret_service_keyring_store::Store;
        Self::new(|| Ok(Store::new()?))
    }

    pub fn new(connect: impl Fn() -> keyring_core::Result<Arc<CredentialStore>> + Send + Sync + 'static) -> Self {
        Self(Arc::new(connect))
    }

    /// `None` if the keychain answers and has no such key.
    pub async fn read(&self, id: &str) -> Result<Option<Key>> {
        self.with_entry(id, |entry| match entry.get_password().map(Zeroizing::new) {
            Ok(text) => {
                let bytes = Zeroizing::new(BASE64_STANDARD.decode(&*text).unwrap_or_default());
                let key = bytes[..].try_into().map_err(|_| Error::BadStoreFormat("the entry is not a key".into()))?;
                Ok(Some(Key(Zeroizing::new(key))))
            }
            Err(Error::NoEntry) => Ok(None),
            Err(error) => Err(error),
        })
        .await
    }

    pub async fn write(&self, id: &str, key: &Key) -> Result<()> {
        // KWallet keeps only text.
        let text = Zeroizing::new(BASE64_STANDARD.encode(&key.0[..]));
        self.with_entry(id, move |entry| entry.set_password(&text)).await
    }

    /// A locked keychain blocks on a dialog that nobody may ever answer, so it gets a thread that
    /// nothing waits for at exit.
    async fn with_entry<T: Send + 'static>(
        &self,
        id: &str,
        work: impl FnOnce(Entry) -> keyring_core::Result<T> + Send + 'static,
    ) -> Result<T> {
        let (connect, id, (answer, answered)) = (Arc::clone(&self.0), id.to_owned(), oneshot::channel());
        std::thread::spawn(move || _ = answer.send(connect().and_then(|store| work(store.build(SERVICE, &id, None)?))));
        let trouble = match tokio::time::timeout(PATIENCE, answered).await {
            Ok(Ok(Ok(result))) => return Ok(result),
            Ok(Ok(Err(Error::NoStorageAccess(cause)))) => format!("is locked ({cause})"),
            Ok(Ok(Err(Error::PlatformFailure(cause)))) => format!("is missing or does not work ({cause})"),
            Ok(Ok(Err(error))) => format!("cannot be read ({error})"),
            Ok(Err(_)) | Err(_) => "did not answer, and may be locked".into(),
        };
        Err(Failure::new("keychain", format!("The system's keychain {trouble}.")))
    }
}
