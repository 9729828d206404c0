//! The HTTP handle, and connections for other protocols.

use std::net::IpAddr;
use std::sync::Arc;

use futures::future::BoxFuture;
use futures::{StreamExt, stream};
use tokio::net::TcpStream;
use tokio::time::sleep_until;
use toolroom_kit::http::{Http, Request, Response, StatusCode, Streaming, Url};
use toolroom_kit::{Failure, Result, Secret};
use toolroom_net::{Limits, Passage, Route, Site};
use toolroom_workspace::Journal;

use super::handles::Terms;
use crate::AllowedHost;
use crate::store::hosts;

impl Http for Terms {
    fn send(&self, request: Request) -> BoxFuture<'_, Result<Response>> {
        Box::pin(async move {
            self.check(&request)?;
            if request.signed_in { self.send_signed_in(request).await } else { self.send_as_is(request).await }
        })
    }

    fn open(&self, request: Request) -> BoxFuture<'_, Result<Streaming>> {
        Box::pin(async move {
            self.check(&request)?;
            let opening = async {
                let request = match request.signed_in {
                    true => request.bearer(&self.company.live_token(&self.reach.account).await?)?,
                    false => request,
                };
                self.open_as_is(request).await
            };
            let Streaming { head, body } = tokio::select! {
                biased;
                failure = self.cut_off() => Err(failure),
                answer = opening => answer,
            }?;
            let body = stream::try_unfold((body, Box::pin(self.cut_off())), async |(mut body, mut cut_off)| {
                let chunk = tokio::select! {
                    biased;
                    failure = &mut cut_off => Err(failure),
                    chunk = body.next() => chunk.transpose(),
                };
                Ok(chunk?.map(|chunk| (chunk, (body, cut_off))))
            });
            Ok(Streaming { head, body: body.boxed() })
        })
    }
}

impl Terms {
    fn check(&self, request: &Request) -> Result<()> {
        if request.has_credentials() && request.socket.is_none() && !self.reach.is_service(&request.url) {
            let message = format!("{} is not this tool's service, so it gets no credentials.", Site::of(&request.url));
            return Err(Failure::new("wrong_host", message));
        }
        if request.is_read() { self.may_read() } else { self.may_write() }
    }

    /// Returns when the call is cancelled or out of time.
    fn cut_off(&self) -> impl Future<Output = Failure> + use<> {
        let (course, ends) = (Arc::clone(&self.course), self.ends);
        async move {
            match course.cancel.run_until_cancelled(sleep_until(ends)).await {
                Some(()) => Failure::new("timeout", "The call ran out of time while the service answered."),
                None => Failure::cancelled(),
            }
        }
    }

    async fn send_signed_in(&self, request: Request) -> Result<Response> {
        let (company, account) = (&self.company, &self.reach.account);
        let bearing = |token: &Secret| request.clone().bearer(token);
        let token = company.live_token(account).await?;
        let response = self.send_as_is(bearing(&token)?).await?;
        if response.status != StatusCode::UNAUTHORIZED || !self.reach.is_service(&response.url) {
            return Ok(response);
        }
        // Services also answer 401 for one resource or scope, which is no reason to give a sign-in up.
        let is_dead = response.header("www-authenticate").is_some_and(|why| why.contains("invalid_token"));
        if !is_dead && !company.can_renew(account)? {
            return Ok(response);
        }
        let renewed = company.renew(account, Some(token)).await?;
        if self.may_retry() && request.method.is_safe() {
            return self.send_as_is(bearing(&renewed)?).await;
        }
        let refusal = Failure::new("unauthorized", response.failure(&response.text()).message);
        Err(refusal.hint("It did nothing, and there is a new token now. Repeat the call once."))
    }

    async fn send_as_is(&self, request: Request) -> Result<Response> {
        self.check(&request)?;
        let mut response = if request.socket.is_some() {
            self.open_as_is(request).await?.whole().await?
        } else {
            let (passage, onward) = self.way_to(&request.url)?;
            let route = Route { passage, onward: &onward, may_retry: self.may_retry() };
            self.company.network.send(request, route, Limits::default()).await?
        };
        self.company.scrubber.body(&mut response.body);
        Ok(response)
    }

    async fn open_as_is(&self, request: Request) -> Result<Streaming> {
        if let Some(variable) = request.socket {
            let socket = self
                .reach
                .account
                .plain(variable)
                .ok_or_else(|| Failure::unfit(variable, "is not the path of a socket"))?;
            return self.company.network.stream_through(socket.trim_start_matches("unix://"), request).await;
        }
        let (passage, onward) = self.way_to(&request.url)?;
        self.company.network.stream(request, Route { passage, onward: &onward, may_retry: false }).await
    }

    /// The passage of `url`, and of any address to which it redirects.
    fn way_to<'a>(&'a self, url: &Url) -> Result<(Passage, impl Fn(&Url) -> Option<Passage> + Sync + use<'a>)> {
        let reach = &self.reach;
        let allowed = self.company.store.with(|db| hosts::for_call(db, &self.tool, &self.caller.id))?;
        let passage = |allowed: &[AllowedHost], url: &Url| {
            reach.passage(allowed, url).or_else(|| reach.is_visit(url).then_some(Passage::PublicOnly))
        };
        let unasked = || Failure::new("host_not_allowed", format!("The CEO has not allowed {}.", Site::of(url)));
        let first = passage(&allowed, url).ok_or_else(unasked)?;
        // A service may send its tool on to any public host. An agent could steer an open redirect.
        let is_led_by_service = reach.visits.is_empty() && reach.is_service(url);
        Ok((first, move |url: &Url| passage(&allowed, url).or(is_led_by_service.then_some(Passage::PublicOnly))))
    }

    pub(super) async fn locate(&self, variable: &str) -> Result<Vec<IpAddr>> {
        self.may_read()?;
        let (url, passage) =
            self.reach.account.url(variable).ok_or_else(|| Failure::unfit(variable, "is not a URL"))?;
        toolroom_net::locate(&self.company.lookup, &url, passage).await
    }

    pub(super) async fn dial(&self, variable: &str, chosen: Option<&str>, port: u16) -> Result<TcpStream> {
        self.may_read()?;
        let refusal = || match chosen {
            Some(host) => Failure::new("host_not_allowed", format!("The CEO has not listed {host} in {variable}.")),
            None => Failure::unfit(variable, "is not a host's name"),
        };
        let (url, passage) = self.reach.account.host(variable, chosen, port).ok_or_else(refusal)?;
        toolroom_net::connect(&self.company.lookup, &url, passage).await
    }

    pub(super) async fn dial_visit(&self, url: &Url) -> Result<TcpStream> {
        self.may_read()?;
        let (passage, _) = self.way_to(url)?;
        toolroom_net::connect(&self.company.lookup, url, passage).await
    }
}
