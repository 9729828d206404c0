//! Choosing the addresses to dial. The check is made on the very answer that is dialled, so a name
//! cannot pass with one address and connect with another.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use futures::future::BoxFuture;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use toolroom_kit::Failure;

use crate::{Passage, Zone};

/// Gives the addresses of a name.
pub type Lookup = Arc<dyn Fn(String) -> BoxFuture<'static, io::Result<Vec<IpAddr>>> + Send + Sync>;

pub fn system_lookup() -> Lookup {
    Arc::new(|name| {
        Box::pin(async { Ok(tokio::net::lookup_host((name, 0)).await?.map(|socket| socket.ip()).collect()) })
    })
}

pub(crate) struct Dialler {
    pub lookup: Lookup,
    pub passage: Passage,
}

impl Resolve for Dialler {
    fn resolve(&self, name: Name) -> Resolving {
        let (found, passage) = ((self.lookup)(name.as_str().into()), self.passage);
        Box::pin(async move {
            let addresses = found.await?;
            addresses.iter().try_for_each(|address| passage.check(name.as_str(), Zone::of(*address)))?;
            Ok(Box::new(addresses.into_iter().map(|address| SocketAddr::new(address, 0))) as Addrs)
        })
    }
}

impl Passage {
    pub fn check(self, host: &str, zone: Zone) -> Result<(), Failure> {
        if self == Self::Anywhere || zone == Zone::Public {
            return Ok(());
        }
        Err(Failure::new("address_refused", format!("{host} is {zone}, so nothing was sent to it."))
            .hint("Only the CEO can allow that host, with `toolroom hosts allow --private` or on the tool's page."))
    }
}
