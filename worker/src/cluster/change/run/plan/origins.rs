//! For a retry, replay or restore: a lane for each queue that messages go back to.

use std::collections::HashMap;

use brokerdeck_model::change::{Arrival, LeftReason, NodePlan, Transfer};
use brokerdeck_model::fault::Result;
use brokerdeck_model::message::Pick;
use brokerdeck_model::run::{LaneAction, RunKind, Selection, obstacle};
use brokerdeck_model::text::grouped;

use super::Planner;
use crate::cluster::change::retry;
use crate::cluster::change::selection::{Picked, Source};

const ELSEWHERE: &str = "Restore them to another queue, with `target` or --to.";

impl Planner<'_> {
    pub(super) async fn add_by_origin(&mut self, source: &Source<'_>, mut picked: Vec<Picked>) -> Result<()> {
        let (run, key) = (&self.request.definition, &source.queue.key);
        if run.kind == RunKind::Restore {
            // They go back to where they were parked from, which for a dead letter is not its origin.
            picked.iter_mut().for_each(|one| one.past.recorded = None);
            self.add_recreated(source, &mut picked).await?;
        }
        let is_replay = run.kind == RunKind::Replay;
        let marks =
            HashMap::<i64, i64>::from_iter(picked.iter().filter(|_| is_replay).map(|one| (one.id, one.mark)));
        let mut sorted = NodePlan { transfers: Vec::new(), ..self.node.plan.clone() };
        let targets = retry::route(source, picked, None, is_replay, &mut sorted).await?;
        for left in sorted.result.left.iter_mut().filter(|_| run.kind == RunKind::Restore) {
            match left.reason {
                LeftReason::QueueGone => left.detail = format!("Their queue no longer exists. {ELSEWHERE}"),
                LeftReason::UnsafeTarget => left.detail += &format!(" {ELSEWHERE}"),
                _ => {}
            }
        }
        self.node.plan.warnings = sorted.warnings;
        self.node.plan.result.left = sorted.result.left;
        for transfer in sorted.transfers {
            let Transfer { way, pick: Pick::Ids(ids), arrival: Some(Arrival::Queue(target)) } = transfer
            else {
                continue;
            };
            let reading = targets
                .iter()
                .find(|found| is_replay && found.key == target)
                .map(|found| &found.properties.reading);
            let node_name = &self.node.plan.result.node_name;
            if let Some(halt) =
                reading.and_then(|reading| obstacle(&target.name, node_name, reading, run.max_backlog))
            {
                self.node.plan.warn(format!(
                    "It would halt before {}: {}",
                    grouped(ids.len() as i64),
                    halt.detail
                ));
            }
            self.count(ids.len() as i64);
            let selection =
                Selection { marks: ids.iter().filter_map(|id| marks.get(id).copied()).collect(), ids };
            self.add_lane(
                key,
                LaneAction::Take { way, target: Some(target) },
                selection.ids.len(),
                selection,
            );
        }
        Ok(())
    }
}
