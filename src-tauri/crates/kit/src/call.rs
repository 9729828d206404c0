use std::net::IpAddr;
use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use futures::future::BoxFuture;
use jiff::ZonedDateTime;
use serde_json::Value;
use tokio::net::TcpStream;

use crate::browser::Tab;
use crate::http::{BASE_URL, Http, Method, Request, Url, below, web_address};
use crate::process::Processes;
use crate::template::Template;
use crate::{Cache, Drawer, Drawers, Failure, Files, Model, Records, Result, Secret, Staff, WorkPath};

/// All that an action may touch. The host makes the handles for one call, with the rights of its
/// risk, and they stop working when it ends or times out.
pub trait Handles: Send + Sync {
    fn caller(&self) -> &Caller;

    /// The time, in the user's zone.
    fn now(&self) -> ZonedDateTime;

    /// The workspace, for a tool declared [`with_workspace`](crate::Toolset::with_workspace).
    fn files(&self) -> Result<&dyn Files>;

    fn drawers(&self) -> &dyn Drawers;

    /// The caller's own records, for a tool that keeps one kind.
    fn records(&self) -> Box<dyn Records + '_> {
        self.drawers().open(Drawer::MAIN)
    }

    /// The company's model, or why it cannot be asked.
    fn model(&self) -> Result<&dyn Model>;

    fn staff(&self) -> &dyn Staff;

    fn cache(&self) -> &dyn Cache;

    fn http(&self) -> &dyn Http;

    /// For a protocol other than HTTP: the addresses that may be dialled for the URL in a variable.
    fn locate<'a>(&'a self, variable: &'a str) -> BoxFuture<'a, Result<Vec<IpAddr>>>;

    /// For a protocol other than HTTP: a connection to the host that a variable names.
    fn dial<'a>(&'a self, variable: &'a str, port: u16) -> BoxFuture<'a, Result<TcpStream>>;

    /// The same for one of the hosts that a variable [lists](crate::wording::listed).
    fn dial_listed<'a>(&'a self, _variable: &'a str, _host: &'a str, _port: u16) -> BoxFuture<'a, Result<TcpStream>> {
        lacking("network")
    }

    /// The same for the host and port of an address that the call's plan [visits](crate::Plan::visits).
    fn dial_visit<'a>(&'a self, _url: &'a Url) -> BoxFuture<'a, Result<TcpStream>> {
        lacking("network")
    }

    /// Says what a long call is doing, to its agent and the CEO. It fails once the call is cancelled.
    ///
    /// The handles then work for five seconds more, so that the action can take back what it began.
    fn report(&self, _doing: &str) -> Result<()> {
        Ok(())
    }

    /// Returns if the call is cancelled.
    fn cancelled(&self) -> BoxFuture<'_, ()> {
        Box::pin(std::future::pending())
    }

    fn processes(&self) -> Result<&dyn Processes>;

    /// The caller's page in the browser. Its other calls wait for as long as this is kept.
    fn tab(&self) -> BoxFuture<'_, Result<Box<dyn Tab>>> {
        lacking("browser")
    }

    /// The result of a request to the tool's MCP server.
    fn relay(&self, _method: &'static str, _params: Value) -> BoxFuture<'_, Result<Value>> {
        Box::pin(std::future::ready(Err(Failure::new("no_server", "This tool has no MCP server."))))
    }

    /// The value of a variable that the tool declares and that is no secret.
    fn setting(&self, name: &str) -> Option<String>;

    /// The value of any variable that the tool declares. No call starts while a required one has none.
    fn secret(&self, name: &str) -> Option<Secret>;

    /// The text of a file in which another program keeps its credentials, or `None` if there is none.
    ///
    /// The CEO must have picked a profile by setting the variable `choice`. The file must be in one of the
    /// tool's [folders](crate::Toolset::with_profiles), or be named by a variable that the CEO has set.
    fn profile(&self, _choice: &str, _file: &str) -> Result<Option<Secret>> {
        Ok(None)
    }

    /// Keeps a secret that no variable holds, such as a profile's key or a token, out of all outputs.
    fn conceal(&self, _secret: &Secret) {}

    /// Takes the secrets out of a text that is about to be cut or stored. An outcome needs none of this.
    fn scrub(&self, _text: &mut String) {}

    fn templates(&self) -> Result<Vec<Template>>;

    /// Hands the CEO a copy of a workspace file, with a note.
    fn deliver(&self, path: &WorkPath, note: &str) -> Result<()>;
}

fn lacking<'a, T: Send + 'a>(what: &str) -> BoxFuture<'a, Result<T>> {
    Box::pin(std::future::ready(Err(Failure::new(&format!("no_{what}"), format!("This host has no {what}.")))))
}

/// The employee who makes a call.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Caller {
    pub id: String,
    pub name: String,
    /// The task for which a hosted employee makes the call.
    pub task: Option<u64>,
}

/// One call's [`Handles`].
#[derive(Clone)]
pub struct Call(Arc<dyn Handles>);

impl Call {
    pub fn new(handles: Arc<dyn Handles>) -> Self {
        Self(handles)
    }

    /// The address of the tool's service.
    pub fn base_url(&self) -> Result<Url> {
        web_address(&self.setting(BASE_URL).ok_or_else(|| Failure::unset(BASE_URL))?)
    }

    /// A request to the tool's service. Each of `path` stays one name.
    pub fn request(&self, method: Method, path: &[&str]) -> Result<Request> {
        Ok(Request::new(method, below(&self.base_url()?, path)?))
    }

    /// The value of a variable that this call cannot do without.
    pub fn key(&self, name: &str) -> Result<Secret> {
        self.secret(name).ok_or_else(|| Failure::unset(name))
    }

    /// Waits between two looks at a long operation, unless the call is cancelled.
    pub async fn pause(&self, time: Duration) -> Result<()> {
        tokio::time::timeout(time, self.cancelled()).await.map_or(Ok(()), |()| Err(Failure::cancelled()))
    }
}

impl Deref for Call {
    type Target = dyn Handles;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}
