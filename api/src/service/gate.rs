//! The one gate for every change: audit, authorize, plan, stop if it is a dry run, apply, record.
//!
//! Skipping it does not compile. Features can only read; the one way to our own tables or to a
//! worker's commands is a [`Permit`], which only this module can make.

use brokerdeck_model::access::Permission;
use brokerdeck_model::audit::{AuditIntent, AuditOutcome, AuditResult};
use brokerdeck_model::change::{Outcome, Preview};
use brokerdeck_model::cluster::ProbeReport;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::signal::Signal;
use brokerdeck_store::{Change, OpenAudit, Store};
use chrono::Utc;

use super::workers::Workers;
use super::{OpContext, Services};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    DryRun,
    Apply,
}

pub(crate) trait Command {
    /// What planning decided, checked and ready to apply.
    type Plan;
    type Output;

    const ACTION: &str;
    const PERMISSION: Permission;

    fn cluster(&self) -> Option<ClusterId> {
        None
    }

    /// What the audit row names. It must hold no secret.
    fn target(&self) -> String;

    /// Only reads.
    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>>;

    /// Returns what it reads back after writing.
    async fn apply(plan: Self::Plan, permit: &mut Permit) -> Result<Self::Output>;
}

pub(crate) struct Planned<P> {
    plan: P,
    summary: String,
    probe: Option<ProbeReport>,
    objection: Option<Fault>,
}

impl<P> Planned<P> {
    pub(super) fn new(plan: P, summary: impl Into<String>) -> Self {
        Self { plan, summary: summary.into(), probe: None, objection: None }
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
    has_called_worker: bool,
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

    pub(super) fn workers(&mut self) -> WorkerCommands<'_> {
        self.has_called_worker = true;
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
        let intent = context.intent(C::ACTION, &command.target());
        let intent = AuditIntent { cluster_id: command.cluster(), dry_run: mode == Mode::DryRun, ..intent };
        let audit = self.gate.store.audit_begin(&intent).await?;
        match self.pass(context, command, mode, &audit).await {
            Ok(outcome) => Ok(outcome),
            Err(Stop(outcome, fault)) => {
                if let Err(error) =
                    self.gate.store.audit_finish(&audit, &AuditResult::of_fault(outcome, &fault)).await
                {
                    tracing::warn!(%error, request = context.request.id, "an audit row is left as unknown");
                }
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
        if !context.principal.may(C::PERMISSION) {
            let fault = Fault::new(ErrorCode::Forbidden, format!("An API token may not do {}.", C::ACTION));
            return Err(refused(fault.advise("Sign in with a password.")));
        }
        let cluster = command.cluster();
        let Planned { plan, summary, probe, objection } =
            command.plan(self, context).await.map_err(refused)?;
        if mode == Mode::DryRun {
            let summary = objection.map_or(summary, |fault| format!("It would be refused. {}", fault.detail));
            self.gate
                .store
                .audit_finish(audit, &AuditResult::new(AuditOutcome::Previewed, &summary))
                .await
                .map_err(unknown)?;
            return Ok(Outcome::Previewed(Preview { dry_run: true, summary, probe }));
        }
        objection.map_or(Ok(()), Err).map_err(refused)?;

        let mut permit = Permit { services: self, audit, change: None, has_called_worker: false };
        let output = C::apply(plan, &mut permit).await.map_err(|fault| {
            let is_unanswered = permit.has_called_worker && fault.code == ErrorCode::WorkerUnavailable;
            Stop(if is_unanswered { AuditOutcome::Unknown } else { AuditOutcome::Failed }, fault)
        })?;
        let succeeded = AuditResult::new(AuditOutcome::Succeeded, &summary);
        match permit.change {
            Some(change) => {
                change.commit(&succeeded).await.map_err(unknown)?;
                self.announce(cluster).await;
            }
            None => self.gate.store.audit_finish(audit, &succeeded).await.map_err(unknown)?,
        }
        Ok(Outcome::Done(output))
    }

    /// A failure here loses nothing, since workers and consoles also look again on a timer.
    async fn announce(&self, cluster: Option<ClusterId>) {
        let signals = cluster.map(|cluster| Signal::every_topic(cluster, Utc::now()));
        let sent = async {
            self.gate.store.workers_wake().await?;
            self.gate.store.signal_send(signals.as_slice().as_flattened()).await
        };
        if let Err(error) = sent.await {
            tracing::warn!(%error, "cannot announce a change");
        }
    }
}
