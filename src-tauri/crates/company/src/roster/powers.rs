//! What a manifest lets its tool do with the network and with its credentials.

use toolroom_kit::http::web_address;
use toolroom_runners::http::Power;

use super::Tool;

impl Tool {
    pub fn powers(&self) -> Vec<Power> {
        let plain = |words: String| Power { words, detail: String::new() };
        let defaults = self.variables.iter().filter(|it| it.is_address()).filter_map(|it| it.default.as_ref());
        let manner =
            |address| if web_address(address).is_ok_and(|url| url.scheme() == "http") { ", unencrypted," } else { "" };
        let mut powers: Vec<_> =
            defaults.map(|it| plain(format!("sends its requests{} to {it}", manner(it)))).collect();
        if let Some(oauth) = self.oauth() {
            let scopes = if oauth.scopes.0.is_empty() { "no scopes".into() } else { oauth.scopes.0.join(" ") };
            powers.push(Power {
                words: format!("gets tokens for {scopes} from {}", oauth.token_url.0),
                detail: format!("{} {:?} {:?}", oauth.client_id_env(), oauth.client_secret_env, oauth.grant),
            });
            powers.extend(oauth.consent_page().map(|page| Power {
                words: format!("has you sign in at {page}"),
                detail: format!("{:?}", oauth.extra_params),
            }));
            powers.extend(oauth.revoke_url.as_ref().map(|url| plain(format!("hands tokens back at {}", url.0))));
        }
        powers.extend(self.manifest.service.iter().flat_map(|service| service.powers()));
        powers
    }

    pub fn sentence(&self, power: &Power) -> String {
        format!("{} {}.", self.id, power.words)
    }
}
