//! A range of time cut into equal steps. Steps lie on round times, so a chart does not shimmer as it moves on.

use std::ops::Range;

use chrono::{DateTime, TimeDelta, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::Millis;
use crate::fault::{Fault, Result};

const DEFAULT_POINTS: u32 = 300;
const MAX_POINTS: u32 = 1000;
const DEFAULT_SECONDS: u32 = 3600;
/// In seconds. Past the last, they double.
const ROUND_STEPS: [i64; 18] =
    [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200, 86_400];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = HistoryAxis)]
pub struct Axis {
    /// Where the first step begins: at or just before the time asked for.
    pub from: DateTime<Utc>,
    /// Where the last step ends.
    pub to: DateTime<Utc>,
    pub step_seconds: i64,
    /// The length of every series.
    pub points: usize,
}

impl Axis {
    pub fn new(
        (from, to): (Option<DateTime<Utc>>, Option<DateTime<Utc>>),
        last_seconds: Option<u32>,
        points: Option<u32>,
        now: DateTime<Utc>,
    ) -> Result<Self> {
        let most = i64::from(points.unwrap_or(DEFAULT_POINTS));
        if !(2..=MAX_POINTS.into()).contains(&most) {
            return Err(Fault::invalid(format!("`points` must be from 2 to {MAX_POINTS}.")));
        }
        if from.is_some() && last_seconds.is_some() {
            return Err(Fault::invalid("Give `from` or `lastSeconds`, not both."));
        }
        let to = to.unwrap_or(now);
        let from = from.unwrap_or(to - TimeDelta::seconds(last_seconds.unwrap_or(DEFAULT_SECONDS).into()));
        if from >= to {
            return Err(Fault::invalid(
                "The range is empty: it must begin before `to`, which is now by default.",
            ));
        }
        let (first, last) = (from.timestamp(), (to - TimeDelta::nanoseconds(1)).timestamp());
        let count = |step: i64| last.div_euclid(step) - first.div_euclid(step) + 1;
        let mut step = ROUND_STEPS.into_iter().find(|step| count(*step) <= most).unwrap_or(86_400);
        while count(step) > most {
            step *= 2;
        }
        let from = time(first.div_euclid(step) * step * 1000);
        let to = from + TimeDelta::seconds(count(step) * step);
        Ok(Self { from, to, step_seconds: step, points: count(step) as usize })
    }

    /// The steps that a stretch of time touches.
    pub fn steps(&self, from: Millis, to: Millis) -> Range<usize> {
        let (origin, step) = (self.from.timestamp_millis(), self.step_seconds * 1000);
        let (from, to) = ((from - origin).max(0), (to - origin).min(step * self.points as i64));
        if from < to { (from / step) as usize..((to - 1) / step) as usize + 1 } else { 0..0 }
    }
}

pub(super) fn time(millis: Millis) -> DateTime<Utc> {
    DateTime::from_timestamp_millis(millis).unwrap_or_default()
}
