//! Cluster-wide totals of a queue. The stored sort keys and the rows shown come from this one rule.

use serde::Serialize;
use utoipa::ToSchema;

use super::{Cell, Rates};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Rollup {
    /// Includes messages in flight, scheduled and paged, and the last figures of stale nodes.
    pub message_count: i64,
    pub delivering_count: i64,
    pub scheduled_count: i64,
    pub consumer_count: i64,
    /// Messages a second, summed over the nodes that are not stale. Null if there is none, or if one's is unknown.
    pub in_rate: Option<f32>,
    /// Acknowledged, expired or killed, a second.
    pub out_rate: Option<f32>,
    /// This and the other flags are true if they are on any node.
    pub paused: bool,
    pub durable: bool,
    pub temporary: bool,
    pub internal: bool,
}

impl Rollup {
    /// Takes each cell with the id of its node.
    pub fn of(cells: &[(&str, &Cell)]) -> Self {
        let counted =
            || (0..cells.len()).filter(|&index| is_counted(cells, index)).map(|index| cells[index].1);
        let sum = |figure: fn(&Cell) -> i64| counted().map(figure).fold(0, i64::saturating_add);
        let any = |flag: fn(&Cell) -> bool| cells.iter().any(|(_, cell)| flag(cell));
        let rates = counted().try_fold(Rates::IDLE, |total, cell| Some(total.plus(cell.rates?)));
        Self {
            message_count: sum(|cell| cell.reading.message_count),
            delivering_count: sum(|cell| cell.reading.delivering_count),
            scheduled_count: sum(|cell| cell.reading.scheduled_count),
            consumer_count: sum(|cell| cell.reading.consumer_count),
            in_rate: rates.map(|rates| rates.incoming),
            out_rate: rates.map(|rates| rates.outgoing),
            paused: any(|cell| cell.reading.paused),
            durable: any(|cell| cell.reading.durable),
            temporary: any(|cell| cell.reading.temporary),
            internal: any(|cell| cell.reading.internal),
        }
    }
}

/// The sides of a split brain start as copies of one journal, so only the deeper side is counted.
pub(super) fn is_counted(cells: &[(&str, &Cell)], index: usize) -> bool {
    let rank =
        |index: usize| (cells[index].1.reading.message_count, cells[index].1.reading.consumer_count, index);
    (0..cells.len()).all(|other| cells[other].0 != cells[index].0 || rank(other) <= rank(index))
}
