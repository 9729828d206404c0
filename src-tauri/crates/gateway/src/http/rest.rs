use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use toolroom_company::{CallRequest, EmployeeId, Target};
use toolroom_kit::{Failure, Result};

use super::{Site, refusal};
use crate::{parse_arguments, request_too_large};

type At = State<Arc<Site>>;
type As = Extension<EmployeeId>;

pub(super) fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/tools", get(tools))
        .route("/tools/{id}/definition", get(definition))
        .route("/tools/{id}/icon", get(icon))
        .route("/tools/{id}/actions/{action}", post(call))
}

async fn tools(State(site): At, Extension(employee): As) -> Response {
    respond(site.company.held_tools(&employee).map(Json))
}

async fn definition(State(site): At, Extension(employee): As, Path(tool): Path<String>) -> Response {
    respond(site.company.definition_for(&employee, &tool).map(Json))
}

async fn icon(State(site): At, Extension(employee): As, Path(tool): Path<String>) -> Response {
    let none = || Failure::not_found(format!("{tool} has no icon."));
    let png = site.company.icon_for(&employee, &tool).and_then(|png| png.ok_or_else(none));
    respond(png.map(|png| ([(CONTENT_TYPE, "image/png"), (X_CONTENT_TYPE_OPTIONS, "nosniff")], png)))
}

/// Whatever reaches the call path is answered with 200, and its outcome says how it went.
async fn call(
    State(site): At,
    Extension(employee): As,
    Path((tool, action)): Path<(String, String)>,
    body: Result<Bytes, BytesRejection>,
) -> Response {
    let unreadable = |rejection: BytesRejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => request_too_large(),
        _ => Failure::new("bad_json", rejection.body_text()),
    };
    match body.map_err(unreadable).and_then(|body| parse_arguments(&body)) {
        Ok(arguments) => {
            let request = CallRequest::new(employee.as_str(), Target::Action { tool, action }, arguments);
            Json(site.company.call(request).await).into_response()
        }
        Err(failure) => failed(failure),
    }
}

fn respond(result: Result<impl IntoResponse>) -> Response {
    result.map_or_else(failed, IntoResponse::into_response)
}

fn failed(why: Failure) -> Response {
    let status = match why.code.as_str() {
        "bad_json" => StatusCode::BAD_REQUEST,
        "not_admitted" => StatusCode::FORBIDDEN,
        "not_found" | "unknown_tool" => StatusCode::NOT_FOUND,
        "broken" => StatusCode::CONFLICT,
        "too_large" => StatusCode::PAYLOAD_TOO_LARGE,
        _ => StatusCode::INTERNAL_SERVER_ERROR,
    };
    refusal(status, why)
}
