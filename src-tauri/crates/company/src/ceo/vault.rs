//! Unlocking the vault, and changing its key.

use toolroom_kit::{Failure, Result, Secret};

use super::{Ceo, Decision};
use crate::vault::check_new_passphrase;
use crate::{Mode, VaultView};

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
        if passphrase.is_some() && self.company.mode == Mode::OneCommand {
            return Err(Failure::new("no_host", "Toolroom is not running, so nothing could keep the vault open.")
                .hint("Start the app or `toolroom serve` first, or set TOOLROOM_PASSPHRASE."));
        }
        self.company.unlock_vault(passphrase).await?;
        self.company.vault_view()
    }

    /// Seals the secrets with a new key: from a passphrase, or with none, in the keychain. Those
    /// that cannot be read now stay as they are, and open again if their key comes back.
    pub async fn rekey_vault(&self, passphrase: Option<Secret>) -> Result<VaultView> {
        passphrase.iter().try_for_each(check_new_passphrase)?;
        let source = if passphrase.is_some() { "a passphrase" } else { "a new key in the keychain" };
        let decision = Decision::new("rekey", format!("Lock the vault with {source}"));
        self.confirm(&decision, &["Whoever has it can read every key and sign-in.".into()]).await?;
        self.company.rekey_vault(passphrase).await?;
        self.enact(decision, |_| Ok(()))?;
        self.company.vault_view()
    }
}
