//! Which of Open-Meteo's variables are asked for, and what an agent sees of them.

use serde_json::{Map, Value};
use toolroom_kit::json::compact;
use toolroom_kit::prelude::*;

use crate::vendor;

const WEATHER_CODE: &str = "weather_code";

pub struct Readings {
    /// The parameter that asks for them, and the key that they come under.
    pub section: &'static str,
    /// Each by its name here and its name there.
    names: &'static [(&'static str, &'static str)],
}

pub const CURRENT: Readings = Readings {
    section: "current",
    names: &[
        ("conditions", WEATHER_CODE),
        ("temperature", "temperature_2m"),
        ("feels_like", "apparent_temperature"),
        ("humidity", "relative_humidity_2m"),
        ("precipitation", "precipitation"),
        ("cloud_cover", "cloud_cover"),
        ("pressure", "pressure_msl"),
        ("wind", "wind_speed_10m"),
        ("gusts", "wind_gusts_10m"),
        ("wind_from", "wind_direction_10m"),
    ],
};

pub const DAILY: Readings = Readings {
    section: "daily",
    names: &[
        ("conditions", WEATHER_CODE),
        ("low", "temperature_2m_min"),
        ("high", "temperature_2m_max"),
        ("precipitation", "precipitation_sum"),
        ("precipitation_chance", "precipitation_probability_max"),
        ("wind", "wind_speed_10m_max"),
        ("uv_index", "uv_index_max"),
        ("sunrise", "sunrise"),
        ("sunset", "sunset"),
    ],
};

pub const HOURLY: Readings = Readings {
    section: "hourly",
    names: &[
        ("conditions", WEATHER_CODE),
        ("temperature", "temperature_2m"),
        ("precipitation", "precipitation"),
        ("precipitation_chance", "precipitation_probability"),
        ("wind", "wind_speed_10m"),
    ],
};

impl Readings {
    pub fn variables(&self) -> String {
        self.names.iter().map(|(_, theirs)| *theirs).collect::<Vec<_>>().join(",")
    }

    /// One row for now, and otherwise a row for each time. Open-Meteo gives a column for each variable.
    pub fn of(&self, body: &Value) -> Result<Value> {
        let section = &body[self.section];
        match &section["time"] {
            Value::String(_) => Ok(self.row(|name| &section[name])),
            Value::Array(times) => Ok((0..times.len()).map(|index| self.row(|name| &section[name][index])).collect()),
            _ => Err(vendor::lacking(self.section)),
        }
    }

    pub fn units(&self, body: &Value) -> Value {
        let units = &body[format!("{}_units", self.section)];
        let measures = self.names.iter().filter(|(_, theirs)| *theirs != WEATHER_CODE && units[theirs] != "iso8601");
        compact(measures.map(|(ours, theirs)| (*ours, units[theirs].clone())).collect())
    }

    fn row<'a>(&self, value_of: impl Fn(&str) -> &'a Value) -> Value {
        let mut row = Map::from_iter([("time".into(), value_of("time").clone())]);
        for (ours, theirs) in self.names {
            let words = value_of(theirs).as_u64().filter(|_| *theirs == WEATHER_CODE).map(conditions);
            row.insert((*ours).into(), words.map_or_else(|| value_of(theirs).clone(), Value::from));
        }
        compact(row.into())
    }
}

/// The part of the WMO's code table 4677 that Open-Meteo uses.
fn conditions(code: u64) -> String {
    let words = match code {
        0 => "clear",
        1 => "mainly clear",
        2 => "partly cloudy",
        3 => "overcast",
        45 => "fog",
        48 => "freezing fog",
        51 => "light drizzle",
        53 => "drizzle",
        55 => "dense drizzle",
        56 => "light freezing drizzle",
        57 => "dense freezing drizzle",
        61 => "light rain",
        63 => "rain",
        65 => "heavy rain",
        66 => "light freezing rain",
        67 => "heavy freezing rain",
        71 => "light snow",
        73 => "snow",
        75 => "heavy snow",
        77 => "snow grains",
        80 => "light showers",
        81 => "showers",
        82 => "violent showers",
        85 => "light snow showers",
        86 => "heavy snow showers",
        95 => "thunderstorm",
        96 => "thunderstorm with light hail",
        97 => "heavy thunderstorm",
        99 => "thunderstorm with heavy hail",
        _ => return format!("WMO code {code}"),
    };
    words.into()
}
