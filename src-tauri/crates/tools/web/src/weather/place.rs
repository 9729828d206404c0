//! From a place's name to where it is.

use serde_json::Value;
use toolroom_kit::http::{Request, below, web_address};
use toolroom_kit::json::{compact, items};
use toolroom_kit::prelude::*;

use super::send;

#[derive(Deserialize, JsonSchema)]
pub struct Location {
    /// A town or a postal code, with its region or country if need be: `Paris, Texas`. Or give coordinates.
    #[schemars(length(min = 2, max = 200))]
    place: Option<String>,
    /// Degrees north.
    #[schemars(range(min = -90, max = 90))]
    latitude: Option<f64>,
    /// Degrees east.
    #[schemars(range(min = -180, max = 180))]
    longitude: Option<f64>,
}

pub struct Spot {
    pub name: Option<String>,
    pub latitude: f64,
    pub longitude: f64,
    /// The other places that the name could have meant.
    pub namesakes: Vec<String>,
}

#[derive(Deserialize)]
struct Place {
    name: String,
    latitude: f64,
    longitude: f64,
    admin1: Option<String>,
    country: Option<String>,
    timezone: Option<String>,
    population: Option<u64>,
}

impl Place {
    fn full_name(&self) -> String {
        let mut parts: Vec<_> = [&self.name].into_iter().chain(&self.admin1).chain(&self.country).cloned().collect();
        parts.dedup();
        parts.join(", ")
    }
}

impl Location {
    pub async fn find(&self, call: &Call) -> Result<Spot> {
        let name = match (&self.place, self.latitude, self.longitude) {
            (Some(name), None, None) => name,
            (None, Some(latitude), Some(longitude)) => {
                return Ok(Spot { name: None, latitude, longitude, namesakes: Vec::new() });
            }
            _ => return Err(Failure::invalid("Give either `place`, or both `latitude` and `longitude`.")),
        };
        let places = search(call, name, None, 5).await?;
        let (best, others) = places.split_first().ok_or_else(|| {
            Failure::not_found(format!("Open-Meteo knows no place called `{name}`."))
                .hint("Give the town's name alone, look with `places`, or give coordinates.")
        })?;
        let namesakes = others.iter().filter(|other| other.name == best.name).map(Place::full_name).collect();
        Ok(Spot { name: Some(best.full_name()), latitude: best.latitude, longitude: best.longitude, namesakes })
    }
}

async fn search(call: &Call, name: &str, country: Option<&str>, count: u8) -> Result<Vec<Place>> {
    let geocoder = web_address(&call.setting("GEOCODING_BASE_URL").unwrap_or_default())?;
    let request = Request::get(below(&geocoder, ["v1", "search"])?)
        .query("name", name.trim())
        .query("count", &count.to_string())
        .query("language", "en")
        .query("format", "json")
        .query_if("countryCode", country.map(str::to_uppercase));
    // With none found, there is no list.
    let body = send(call, request).await?;
    let places = items(&body["results"]).iter().map(Place::deserialize).collect::<Result<_, _>>();
    places.map_err(|error| Failure::new("bad_response", format!("The geocoder's answer cannot be read: {error}.")))
}

/// Find the places with a name, the likeliest first, with their coordinates.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Places {
    /// The start of a town's name, or a postal code.
    #[schemars(length(min = 2, max = 200))]
    name: String,
    /// Only in this country, such as `US`.
    #[schemars(regex(pattern = "^[A-Za-z]{2}$"))]
    country: Option<String>,
    /// The most places to return. The default is 10.
    #[schemars(range(min = 1, max = 100))]
    limit: Option<u8>,
}

impl Action for Places {
    const NAME: &str = "places";
    const RISK: Risk = Risk::Read;

    async fn run(self, call: &Call) -> Result<Reply> {
        let places = search(call, &self.name, self.country.as_deref(), self.limit.unwrap_or(10)).await?;
        let shown = places.iter().map(|place| {
            compact(json!({
                "place": place.full_name(),
                "latitude": place.latitude,
                "longitude": place.longitude,
                "timezone": place.timezone,
                "population": place.population,
            }))
        });
        Ok(Reply::data(json!({ "places": shown.collect::<Value>() })))
    }
}
