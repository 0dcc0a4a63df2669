//! The one gate for every change: audit, authorize, plan, stop if it is a dry run, check the cap, apply, record.
//!
//! Skipping it does not compile. Features can only read; the one way to our own tables or to a
//! worker's commands is a [`Permit`], which only this module can make.

use brokerdeck_model::access::Scope;
use brokerdeck_model::audit::{AuditIntent, AuditOutcome, AuditResult};
use brokerdeck_model::capture::CapturePlan;
use brokerdeck_model::change::{Impact, Outcome, Preview};
use brokerdeck_model::cluster::ProbeReport;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::signal::Signal;
use brokerdeck_store::{Change, OpenAudit, Store};
use chrono::Utc;

use super::context::Need;
use super::workers::Workers;
use super::{OpContext, Services};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    DryRun,
    Apply,
    /// Apply past the cap: up to this many messages, or however many it affects.
    Override(Option<u32>),
}

impl Mode {
    pub fn new(is_dry_run: bool, lifts_cap: bool, up_to: Option<u32>) -> Self {
        match (is_dry_run, lifts_cap) {
            (true, _) => Self::DryRun,
            (_, true) => Self::Override(up_to),
            _ => Self::Apply,
        }
    }
}

/// A command's name in the audit trail, and what it needs of its caller.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Action {
    name: &'static str,
    need: Need,
}

impl Action {
    pub(super) fn new(name: &'static str, need: impl Into<Need>) -> Self {
        Self { name, need: need.into() }
    }
}

pub(crate) trait Command {
    /// What planning decided, checked and ready to apply.
    type Plan;
    type Output;

    fn action(&self) -> Action;

    fn cluster(&self) -> Option<ClusterId> {
        None
    }

    /// Where its permission must hold.
    fn scope(&self) -> Scope<'_> {
        self.cluster().map_or(Scope::Everywhere, Scope::Cluster)
    }

    /// What the audit row names. It must hold no secret.
    fn target(&self) -> String;

    /// Only reads.
    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>>;

    /// Returns what it reads back after writing.
    async fn apply(plan: Self::Plan, permit: &mut Permit) -> Result<Self::Output>;

    /// What the audit row says at the end, if that may differ from the plan.
    fn conclusion(_: &Self::Output) -> Option<AuditResult> {
        None
    }
}

pub(crate) struct Planned<P> {
    plan: P,
    summary: String,
    probe: Option<ProbeReport>,
    taps: Option<CapturePlan>,
    objection: Option<Fault>,
    impact: Option<Impact>,
    is_capped: bool,
}

impl<P> Planned<P> {
    pub(super) fn new(plan: P, summary: impl Into<String>) -> Self {
        Self {
            plan,
            summary: summary.into(),
            probe: None,
            taps: None,
            objection: None,
            impact: None,
            is_capped: false,
        }
    }

    pub(super) fn affecting(self, impact: Impact, is_capped: bool) -> Self {
        Self { impact: Some(impact), is_capped, ..self }
    }

    pub(super) fn tapping(self, taps: Option<CapturePlan>) -> Self {
        Self { taps, ..self }
    }

    /// An objection refuses the real request. A dry run still succeeds, to show the whole test.
    pub(super) fn tested(self, probe: ProbeReport, objection: Option<Fault>) -> Self {
        Self { probe: Some(probe), objection, ..self }
    }
}

/// Holds the store that can write, out of the features' reach.
pub(super) struct Gate {
    store: Store,
}

impl Gate {
    pub fn new(store: Store) -> Self {
        Self { store }
    }
}

/// Proof that a command is authorized and audited.
pub(crate) struct Permit<'a> {
    services: &'a Services,
    audit: &'a OpenAudit,
    change: Option<Change>,
}

impl Permit<'_> {
    /// The transaction that commits together with the audit row.
    pub(super) async fn change(&mut self) -> Result<&Change> {
        let change = match self.change.take() {
            Some(change) => change,
            None => self.services.gate.store.change(self.audit).await?,
        };
        Ok(self.change.insert(change))
    }

    /// A change to a cluster's registration, which makes its owner reload it.
    pub(super) async fn revise(&mut self, cluster: ClusterId) -> Result<&Change> {
        let change = self.change().await?;
        if change.cluster_revise(cluster).await? { Ok(change) } else { Err(Fault::not_found("cluster")) }
    }

    pub(super) fn workers(&self) -> WorkerCommands<'_> {
        WorkerCommands(&self.services.workers)
    }
}

/// The right to send a worker a command.
pub(super) struct WorkerCommands<'a>(&'a Workers);

impl WorkerCommands<'_> {
    pub fn link(&self) -> &Workers {
        self.0
    }
}

/// Why a command ended without effect, or without a known one.
struct Stop(AuditOutcome, Fault);

impl Services {
    pub async fn run<C: Command>(
        &self,
        context: &OpContext,
        command: C,
        mode: Mode,
    ) -> Result<Outcome<C::Output>> {
        let intent = context.intent(command.action().name, &command.target());
        let intent = AuditIntent { cluster_id: command.cluster(), dry_run: mode == Mode::DryRun, ..intent };
        let audit = self.gate.store.audit_begin(&intent).await?;
        match self.pass(context, command, mode, &audit).await {
            Ok(outcome) => Ok(outcome),
            Err(Stop(outcome, fault)) => {
                self.finish(context, &audit, &AuditResult::of_fault(outcome, &fault)).await;
                Err(fault)
            }
        }
    }

    async fn pass<C: Command>(
        &self,
        context: &OpContext,
        command: C,
        mode: Mode,
        audit: &OpenAudit,
    ) -> Result<Outcome<C::Output>, Stop> {
        let refused = |fault| Stop(AuditOutcome::Refused, fault);
        let unknown = |error: brokerdeck_store::Error| Stop(AuditOutcome::Unknown, error.into());
        let cluster = command.cluster();
        context.meets(command.action().need, command.scope()).map_err(refused)?;

        let Planned { plan, summary, probe, taps, objection, impact, is_capped } =
            command.plan(self, context).await.map_err(refused)?;
        let affected_count = impact.as_ref().map(|impact| impact.affected_count);
        let impact = impact.unwrap_or_default();
        let cap = self.cap(is_capped).await.map_err(refused)?;
        let excess = cap.and_then(|cap| impact.check_cap(cap).err());
        if mode == Mode::DryRun {
            let summary = objection.map_or(summary, |fault| format!("It would be refused. {}", fault.detail));
            let previewed =
                AuditResult { affected_count, ..AuditResult::new(AuditOutcome::Previewed, &summary) };
            self.gate.store.audit_finish(audit, &previewed).await.map_err(unknown)?;
            return Ok(Outcome::Previewed(Box::new(Preview {
                dry_run: true,
                summary,
                impact,
                point_in_time: true,
                counted_at: Utc::now(),
                cap,
                cap_exceeded: excess.is_some(),
                probe,
                taps,
            })));
        }
        let remark = if excess.is_some() { " The cap was overridden." } else { "" };
        let excess = match mode {
            Mode::Override(most) => excess.and(most).and_then(|most| impact.check_cap(most.into()).err()),
            _ => excess,
        };
        objection.or(excess).map_or(Ok(()), Err).map_err(refused)?;
        if let Some(count) = affected_count {
            let noted = self.gate.store.audit_note(audit, &format!("Begun: {summary}{remark}"), count).await;
            noted.map_err(|error| refused(error.into()))?;
        }

        let mut permit = Permit { services: self, audit, change: None };
        let output = C::apply(plan, &mut permit).await.map_err(|fault| {
            let is_unanswered = fault.code == ErrorCode::OutcomeUnknown;
            Stop(if is_unanswered { AuditOutcome::Unknown } else { AuditOutcome::Failed }, fault)
        })?;
        let mut result =
            C::conclusion(&output).unwrap_or_else(|| AuditResult::new(AuditOutcome::Succeeded, &summary));
        result.summary = result.summary.map(|summary| summary + remark);
        match permit.change {
            Some(change) => {
                change.commit(&result).await.map_err(unknown)?;
                self.announce(cluster).await;
            }
            // The brokers have been changed, and an error here would invite the caller to do it again.
            None => self.finish(context, audit, &result).await,
        }
        Ok(Outcome::Done(output))
    }

    async fn cap(&self, applies: bool) -> Result<Option<i64>> {
        Ok(if applies { Some(self.store.settings().await?.bulk_cap()) } else { None })
    }

    async fn finish(&self, context: &OpContext, audit: &OpenAudit, result: &AuditResult) {
        if let Err(error) = self.gate.store.audit_finish(audit, result).await {
            tracing::warn!(%error, request = context.request.id, "an audit row is left as unknown");
        }
    }

    /// A failure here loses nothing, since workers and consoles also look again on a timer.
    async fn announce(&self, cluster: Option<ClusterId>) {
        let signals = cluster.map(|cluster| Signal::every_topic(cluster, Utc::now()));
        let sent = async {
            self.gate.store.streams_wake().await?;
            self.gate.store.workers_wake().await?;
            self.gate.store.signal_send(signals.as_slice().as_flattened()).await
        };
        if let Err(error) = sent.await {
            tracing::warn!(%error, "cannot announce a change");
        }
    }
}
