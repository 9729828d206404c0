//! Unlocking the vault, and changing its key.

use toolroom_kit::{Failure, Result, Secret};

use super::{Ceo, Decision};
use crate::{Mode, VaultView};

const MIN_PASSPHRASE_CHARS: usize = 8;

impl Ceo {
    pub async fn vault(&self) -> Result<VaultView> {
        // The app is opening it already, and its window must not wait.
        if self.company.mode != Mode::Desktop {
            self.company.open_vault().await?;
        }
        self.company.vault_view()
    }

    /// Tries the keychain again, or a passphrase. A vault that has no passphrase is given this one.
    pub async fn unlock_vault(&self, passphrase: Option<Secret>) -> Result<VaultView> {
        if passphrase.is_some() && !self.company.vault_view()?.has_passphrase {
            return self.rekey_vault(passphrase).await;
        }
        self.company.unlock_vault(passphrase).await?;
        self.company.vault_view()
    }

    /// Seals the secrets with a new key: from a passphrase, or with none, in the keychain. Those
    /// that cannot be read now stay as they are, and open again if their key comes back.
    pub async fn rekey_vault(&self, passphrase: Option<Secret>) -> Result<VaultView> {
        if passphrase.as_ref().is_some_and(|it| it.expose().chars().count() < MIN_PASSPHRASE_CHARS) {
            return Err(Failure::invalid(format!("A passphrase has at least {MIN_PASSPHRASE_CHARS} characters.")));
        }
        let source = if passphrase.is_some() { "a passphrase" } else { "a new key in the keychain" };
        let decision = Decision::new("rekey", format!("Lock the vault with {source}"));
        self.confirm(&decision, &["Whoever has it can read every key and sign-in.".into()]).await?;
        self.company.rekey_vault(passphrase).await?;
        self.enact(decision, |_| Ok(()))?;
        self.company.vault_view()
    }
}
