//! The network of an install or a clone, which the CEO has asked for by name.

use std::sync::Arc;

use futures::future::BoxFuture;
use hyper_util::client::proxy::matcher::Matcher;
use parking_lot::Mutex;
use toolroom_kit::http::Url;
use toolroom_kit::{Failure, Result, Secret};
use toolroom_net::{Passage, Site, Zone};
use toolroom_sandbox::{Gate, Job, Network, Way};

use crate::{Company, Environment};

const MAX_REFUSALS: usize = 3;
const PROXY_VARIABLES: [&str; 4] = ["http_proxy", "https_proxy", "all_proxy", "no_proxy"];

/// Any public host, since downloads redirect, and the `trusted` ones wherever they are.
pub(crate) struct Download {
    trusted: Vec<Site>,
    /// The user's own.
    proxies: Matcher,
    environment: Environment,
    refusals: Mutex<Vec<String>>,
}

impl Company {
    pub(crate) fn download<'a>(&self, trusted: impl IntoIterator<Item = &'a Url>) -> Arc<Download> {
        let [http, https, all, no] = PROXY_VARIABLES.map(|name| setting(&self.environment, name).unwrap_or_default());
        Arc::new(Download {
            trusted: trusted.into_iter().map(Site::of).collect(),
            proxies: Matcher::builder().http(http).https(https).all(all).no(no).build(),
            environment: Arc::clone(&self.environment),
            refusals: Mutex::default(),
        })
    }
}

fn setting(environment: &Environment, name: &str) -> Option<String> {
    environment(name).or_else(|| environment(&name.to_uppercase()))
}

impl Download {
    pub fn connect(self: &Arc<Self>, job: &mut Job) {
        job.network = Network::Proxy { gate: self.clone(), forwards: Vec::new() };
        let own = PROXY_VARIABLES
            .iter()
            .filter_map(|name| Some((name.to_string(), Secret::new(setting(&self.environment, name)?))));
        job.variables.extend(own.filter(|_| job.unconfined));
    }

    /// `why` with the reasons that connections were not made.
    pub fn explain(&self, why: Failure) -> Failure {
        self.refusals.lock().iter().fold(why, Failure::hint)
    }

    fn way(&self, url: &Url) -> Result<Way> {
        let site = Site::of(url);
        let passage = if self.trusted.contains(&site) { Passage::Anywhere } else { Passage::PublicOnly };
        let Some(proxy) = url.as_str().parse().ok().and_then(|uri| self.proxies.intercept(&uri)) else {
            return Ok(Way::Dial(passage));
        };
        // The user's proxy does the lookup, so only the spelling can be judged.
        passage.check(site.as_str(), Zone::as_spelled(url))?;
        let address = Url::parse(&proxy.uri().to_string()).ok().filter(|address| address.scheme() == "http");
        let address =
            address.ok_or_else(|| Failure::new("proxy", "Only an `http://` proxy can carry Toolroom's downloads."))?;
        Ok(Way::Via(address, proxy.basic_auth().and_then(|header| header.to_str().ok()).map(Into::into)))
    }
}

impl Gate for Download {
    fn admit<'a>(&'a self, url: &'a Url) -> BoxFuture<'a, Result<Way>> {
        Box::pin(std::future::ready(self.way(url)))
    }

    fn note(&self, refusal: Failure) {
        let mut refusals = self.refusals.lock();
        if refusals.len() < MAX_REFUSALS && !refusals.contains(&refusal.message) {
            refusals.push(refusal.message);
        }
    }
}
