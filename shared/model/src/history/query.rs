//! What a chart is asked for with.

use chrono::{DateTime, Utc};
use serde::Deserialize;
use utoipa::IntoParams;

use super::Axis;
use crate::fault::Result;
use crate::text::excerpt;

const MAX_SPARKLINES: usize = 100;
const SPARKLINE_SECONDS: u32 = 1800;
/// A point a minute, and one for the minute that has begun.
const SPARKLINE_POINTS: u32 = 31;

#[derive(Debug, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct QueueHistoryQuery {
    /// The queue's exact name. It need not exist any more.
    pub queue: String,
    /// Also give each node's series.
    pub by_node: Option<bool>,
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub from: Option<DateTime<Utc>>,
    /// Now by default.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub to: Option<DateTime<Utc>>,
    /// The length of the range, in place of `from`; 3,600 by default.
    pub last_seconds: Option<u32>,
    /// The most points in a series: from 2 to 1,000; 300 by default.
    pub points: Option<u32>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct RangeQuery {
    /// The most points in a series: from 2 to 1,000; 300 by default.
    pub points: Option<u32>,
    /// The length of the range, in place of `from`; 3,600 by default.
    pub last_seconds: Option<u32>,
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub from: Option<DateTime<Utc>>,
    /// Now by default.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub to: Option<DateTime<Utc>>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(try_from = "Vec<(String, String)>")]
#[into_params(parameter_in = Query)]
pub struct SparklineQuery {
    /// A queue's exact name. Repeat it for up to 100.
    pub queue: Vec<String>,
}

impl QueueHistoryQuery {
    pub fn axis(&self, now: DateTime<Utc>) -> Result<Axis> {
        Axis::new((self.from, self.to), self.last_seconds, self.points, now)
    }
}

impl RangeQuery {
    pub fn axis(&self, now: DateTime<Utc>) -> Result<Axis> {
        Axis::new((self.from, self.to), self.last_seconds, self.points, now)
    }
}

impl SparklineQuery {
    pub fn axis(now: DateTime<Utc>) -> Result<Axis> {
        Axis::new((None, None), Some(SPARKLINE_SECONDS), Some(SPARKLINE_POINTS), now)
    }
}

impl TryFrom<Vec<(String, String)>> for SparklineQuery {
    type Error = String;

    fn try_from(pairs: Vec<(String, String)>) -> std::result::Result<Self, String> {
        if let Some((name, _)) = pairs.iter().find(|(name, _)| name != "queue") {
            return Err(format!("unknown field `{}`, expected `queue`", excerpt(name, 100)));
        }
        if !(1..=MAX_SPARKLINES).contains(&pairs.len()) {
            return Err(format!("give `queue` from 1 to {MAX_SPARKLINES} times"));
        }
        Ok(Self { queue: pairs.into_iter().map(|(_, queue)| queue).collect() })
    }
}
