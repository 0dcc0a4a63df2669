//! How the clusters file stands. Only the worker that applies it exports this.

use brokerdeck_runtime::telemetry::figures::{Figure, Observation, observe};
use tokio::sync::watch;

const REJECTED: Figure = Figure::gauge(
    "brokerdeck.clusters_file.rejected",
    "1 while the clusters file is invalid, and so not applied",
);
const FAULTS: Figure = Figure::gauge(
    "brokerdeck.discovery.faults",
    "Declared clusters and watches whose brokers cannot all be found",
);

/// Of one round.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub is_rejected: bool,
    pub fault_count: usize,
}

pub(super) fn export() -> (watch::Sender<Option<Outcome>>, Observation) {
    let (sender, latest) = watch::channel(None::<Outcome>);
    let observation = observe(&[REJECTED, FAULTS], move |sheet| {
        let outcome = *latest.borrow();
        sheet.put(&REJECTED, &[], outcome.map(|outcome| f64::from(outcome.is_rejected)));
        sheet.put(&FAULTS, &[], outcome.map(|outcome| outcome.fault_count as f64));
    });
    (sender, observation)
}
