//! The hosts that tools and employees may reach.

use serde_json::json;
use toolroom_kit::{Failure, Result};
use toolroom_net::Site;

use super::{Ceo, Decision};
use crate::request::Matter;
use crate::store::hosts;
use crate::{AllowedHost, Event};

impl Ceo {
    pub fn hosts(&self) -> Result<Vec<AllowedHost>> {
        self.company.store.with(hosts::all)
    }

    /// Its `employee` may be a name, and its `id` is ignored.
    pub async fn allow_host(&self, mut allowed: AllowedHost) -> Result<AllowedHost> {
        let roster = self.company.roster();
        let mut who = Vec::new();
        if !allowed.employee.is_empty() {
            let employee = roster.employee(&allowed.employee)?;
            allowed.employee = employee.id.to_string();
            who.push(&*employee.name);
        }
        if !allowed.tool.is_empty() {
            who.push(&roster.tool(&allowed.tool)?.id);
        }
        if who.is_empty() || allowed.private && allowed.tool.is_empty() {
            return Err(Failure::invalid("Name a tool or an employee. A private host is allowed for one tool."));
        }
        let place = match (allowed.host.trim(), allowed.private) {
            (AllowedHost::ANY_PUBLIC, true) => return Err(Failure::invalid("Private hosts are allowed one by one.")),
            (AllowedHost::ANY_PUBLIC, false) => {
                allowed.host = AllowedHost::ANY_PUBLIC.into();
                "any public site".into()
            }
            (typed, _) => {
                allowed.host = typed.parse::<Site>()?.to_string();
                allowed.host.clone()
            }
        };
        let summary = format!("Let {} reach {place}", who.join(" with "));
        let decision = Decision::new("host", summary)
            .on(&allowed.tool)
            .with(json!({ "host": allowed.host, "private": allowed.private }));
        let effect = if allowed.private {
            "It may be on this computer or a private network."
        } else {
            "Visits there do not ask."
        };
        self.confirm(&decision, &[effect.into()]).await?;
        let allowed = self.enact(decision, |db| hosts::set(db, &allowed))?;
        // A port is forwarded only into a sandbox that starts with it.
        self.company.dismiss(&allowed.tool);
        self.settle_hosts(&allowed).map(|()| allowed)
    }

    pub async fn remove_host(&self, id: u64) -> Result<()> {
        let found = self.hosts()?.into_iter().find(|allowed| allowed.id == id);
        let allowed = found.ok_or_else(|| Failure::not_found(format!("There is no allowed host {id}.")))?;
        let verb = if allowed.refused { "refuse" } else { "allow" };
        let decision = Decision::new("host", format!("No longer {verb} {}", allowed.host)).on(&allowed.tool);
        if allowed.refused {
            self.confirm(&decision, &["It may then be reached, unasked if anything else allows it.".into()]).await?;
        }
        self.enact(decision, |db| hosts::remove(db, id))?;
        self.company.dismiss(&allowed.tool);
        // A page may have a connection open by this leave.
        self.company.browsers.close(&allowed.tool, &allowed.employee).await;
        self.company.tell(Event::Office);
        Ok(())
    }

    /// Lets the calls go on that waited for what is now allowed.
    pub(super) fn settle_hosts(&self, allowed: &AllowedHost) -> Result<()> {
        self.company.tell(Event::Office);
        let fits = |scope: &str, asker: &str| scope.is_empty() || scope == asker;
        self.company.withdraw_where(|request| {
            let question = &request.question;
            matches!(&question.matter, Matter::Host(asked) | Matter::Egress(asked) if !allowed.refused && asked.private <= allowed.private
                && [&*asked.host, AllowedHost::ANY_PUBLIC].contains(&&*allowed.host)
                && fits(&allowed.tool, &question.tool)
                && fits(&allowed.employee, &question.employee))
        })
    }
}
