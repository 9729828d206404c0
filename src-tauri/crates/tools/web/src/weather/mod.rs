//! The weather, from Open-Meteo.

mod place;
mod readings;

use serde_json::Value;
use toolroom_kit::http::{Method, Request};
use toolroom_kit::json::compact;
use toolroom_kit::prelude::*;

use self::place::{Location, Places};
use self::readings::{CURRENT, DAILY, HOURLY, Readings};
use crate::settings::or_setting;

pub fn tool() -> Toolset {
    Toolset::new("weather").action::<Current>().action::<Forecast>().action::<Hourly>().action::<Places>()
}

#[derive(Deserialize, JsonSchema)]
struct Question {
    #[serde(flatten)]
    location: Location,
    /// °C, km/h and mm, or °F, mph and inches. The default is the CEO's.
    units: Option<Units>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Units {
    Metric,
    Imperial,
}

impl Question {
    /// `span` is the parameter that says how far ahead to look, with its value.
    async fn ask(&self, call: &Call, readings: &Readings, span: Option<(&str, u16)>) -> Result<Reply> {
        let is_imperial = or_setting(self.units, call, "UNITS")? == Units::Imperial;
        let spot = self.location.find(call).await?;
        let request = call
            .request(Method::GET, &["v1", "forecast"])?
            .query("latitude", &spot.latitude.to_string())
            .query("longitude", &spot.longitude.to_string())
            .query("timezone", "auto")
            .query(readings.section, &readings.variables())
            .query_if("temperature_unit", is_imperial.then_some("fahrenheit"))
            .query_if("wind_speed_unit", is_imperial.then_some("mph"))
            .query_if("precipitation_unit", is_imperial.then_some("inch"));
        let request =
            span.into_iter().fold(request, |request, (name, length)| request.query(name, &length.to_string()));
        let body = send(call, request).await?;
        Ok(Reply::data(compact(json!({
            "place": spot.name,
            "latitude": spot.latitude,
            "longitude": spot.longitude,
            "timezone": body["timezone"],
            readings.section: readings.of(&body)?,
            "units": readings.units(&body),
            "other_places": spot.namesakes,
        }))))
    }
}

async fn send(call: &Call, request: Request) -> Result<Value> {
    let key = call.secret("OPEN_METEO_API_KEY");
    call.http().send(request.query_if("apikey", key.as_ref().map(|key| key.expose()))).await?.json_or(&["/reason"])
}

/// Get the weather at a place now.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Current {
    #[serde(flatten)]
    question: Question,
}

impl Action for Current {
    const NAME: &str = "current";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        self.question.ask(call, &CURRENT, None).await
    }
}

/// Get a place's forecast by the day, from today.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Forecast {
    #[serde(flatten)]
    question: Question,
    /// How many days. The default is 7.
    #[schemars(range(min = 1, max = 16))]
    days: Option<u16>,
}

impl Action for Forecast {
    const NAME: &str = "forecast";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        self.question.ask(call, &DAILY, Some(("forecast_days", self.days.unwrap_or(7)))).await
    }
}

/// Get a place's forecast by the hour, from now, in its own time.
#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct Hourly {
    #[serde(flatten)]
    question: Question,
    /// How many hours. The default is 24.
    #[schemars(range(min = 1, max = 168))]
    hours: Option<u16>,
}

impl Action for Hourly {
    const NAME: &str = "hourly";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        self.question.ask(call, &HOURLY, Some(("forecast_hours", self.hours.unwrap_or(24)))).await
    }
}
