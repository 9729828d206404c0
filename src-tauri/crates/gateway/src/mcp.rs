//! One employee's MCP server, the same over HTTP and over stdio.

use std::path::PathBuf;
use std::sync::Arc;

use axum::http::request::Parts;
use futures::stream::{self, BoxStream, StreamExt};
use rmcp::model::{
    CacheScope, CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig, SubscriptionFilter, Tool, ToolAnnotations,
};
use rmcp::service::{NotificationContext, RequestContext, SubscriptionContext};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::{Value, json};
use tokio::sync::broadcast::error::RecvError;
use tokio_util::sync::CancellationToken;
use toolroom_company::{ActionView, CallRequest, Company, EmployeeId, Event, Target};
use toolroom_kit::{Outcome, Result, Risk, Status};

const INSTRUCTIONS: &str = "You are an employee of the user, the CEO, who decides which tools you hold. \
    `toolroom_find` searches them, `toolroom_call` calls one that is not listed, and `toolroom_request_access` asks \
    for another. Every result has a `status`. `pending` means that the CEO has been asked and nothing ran: repeat \
    exactly that call to go on waiting. `denied` is final, so do not work around it.";

/// An employee's line to the company. It can say nothing in anyone else's name.
pub(crate) trait Line: Send + Sync + 'static {
    fn actions(&self) -> impl Future<Output = Result<Vec<ActionView>>> + Send;

    fn call(&self, name: String, arguments: Value) -> impl Future<Output = Outcome> + Send;

    /// Yields whenever the employee's actions have changed. The employee counts as connected for
    /// as long as the stream is kept.
    fn changes(&self) -> BoxStream<'static, ()>;
}

/// The line inside the host.
#[derive(Clone)]
pub(crate) struct Seat {
    pub company: Arc<Company>,
    pub employee: EmployeeId,
    pub folder: Option<PathBuf>,
}

impl Line for Seat {
    async fn actions(&self) -> Result<Vec<ActionView>> {
        self.company.listed_actions(&self.employee)
    }

    async fn call(&self, name: String, arguments: Value) -> Outcome {
        let request = CallRequest::new(self.employee.as_str(), Target::McpName(name), arguments);
        self.company.call(CallRequest { folder: self.folder.clone(), ..request }).await
    }

    fn changes(&self) -> BoxStream<'static, ()> {
        let Self { company, employee, .. } = self.clone();
        let (events, presence) = (company.events(), company.attend(employee.clone()));
        let list = move || company.listed_actions(&employee);
        let changes = stream::unfold((list(), list, events, presence), async |(last, list, mut events, presence)| {
            loop {
                if let Ok(Event::Office) | Err(RecvError::Lagged(_)) = events.recv().await
                    && let now = list()
                    && now != last
                {
                    return Some(((), (now, list, events, presence)));
                }
            }
        });
        changes.boxed()
    }
}

/// Cancelled when an HTTP client drops the connection of its request, as it does on a time-out.
#[derive(Clone, Default)]
pub(crate) struct Hangup(pub CancellationToken);

pub(crate) struct Server<L> {
    line: L,
    session_ended: CancellationToken,
}

impl<L> Server<L> {
    pub fn new(line: L) -> Self {
        Self { line, session_ended: CancellationToken::new() }
    }
}

impl<L> Drop for Server<L> {
    fn drop(&mut self) {
        self.session_ended.cancel();
    }
}

impl<L: Line> ServerHandler for Server<L> {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().enable_tool_list_changed().build())
            .with_server_info(Implementation::new("toolroom", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let actions =
            self.line.actions().await.map_err(|failure| ErrorData::internal_error(failure.to_string(), None))?;
        let list = ListToolsResult::with_all_items(actions.into_iter().map(tool).collect());
        Ok(list.with_cache_scope(CacheScope::Private).with_ttl_ms(0))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let call = self.line.call(request.name.into(), request.arguments.unwrap_or_default().into());
        let hangup = context.extensions.get::<Parts>().and_then(|http| http.extensions.get::<Hangup>());
        let Hangup(hangup) = hangup.cloned().unwrap_or_default();
        let outcome = hangup.run_until_cancelled(context.ct.run_until_cancelled(call)).await.flatten();
        let gone = || ErrorData::internal_error("The client stopped waiting. Repeat the call to go on with it.", None);
        let outcome = outcome.ok_or_else(gone)?;
        // A model must not take `pending` for done, so it is an error too.
        let result = match outcome.status {
            Status::Error | Status::Denied | Status::Pending => CallToolResult::structured_error(json!(outcome)),
            _ => CallToolResult::structured(json!(outcome)),
        };
        Ok(result.into())
    }

    /// Up to protocol 2025-11-25, a session hears of changes unasked.
    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        let mut changes = self.line.changes();
        tokio::spawn(self.session_ended.clone().run_until_cancelled_owned(async move {
            while changes.next().await.is_some() && context.peer.notify_tool_list_changed().await.is_ok() {}
        }));
    }

    fn accepted_subscription_filter(&self, _: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        Some(SubscriptionFilter::builder().tools_list_changed().build())
    }

    /// From protocol 2026-07-28, a client subscribes to them.
    async fn listen(&self, context: SubscriptionContext) -> Result<(), ErrorData> {
        let mut changes = std::pin::pin!(self.line.changes().take_until(context.cancelled()));
        while changes.next().await.is_some() {
            // It fails for a subscriber that did not ask for these, whose subscription goes on.
            _ = context.sink().notify_tool_list_changed().await;
        }
        Ok(())
    }
}

fn tool(action: ActionView) -> Tool {
    let annotations =
        ToolAnnotations::new().read_only(action.risk == Risk::Read).destructive(action.risk == Risk::Destructive);
    Tool::new(action.mcp_name, action.description, action.input_schema).with_annotations(annotations)
}
