//! Every change to messages, queues, addresses, diverts and clients. The cluster's owner plans it and carries it out.

use brokerdeck_model::access::Permission;
use brokerdeck_model::audit::{AuditOutcome, AuditResult};
use brokerdeck_model::capture::Resend;
use brokerdeck_model::change::{BrokerChange, ChangeOutcome, ChangePlan, ChangeReport, ChangeRequest};
use brokerdeck_model::client::{ClientKind, CloseClient};
use brokerdeck_model::fault::Result;
use brokerdeck_model::id::{CaptureId, ClusterId};
use brokerdeck_model::message::{MessageAction, MessageSelection, SendMessage, parse_lines};
use brokerdeck_model::queue::{NewQueue, QueueDeletion, QueuePatch, QueueTarget};
use brokerdeck_model::routing::{Named, NewAddress, NewDivert};

use super::gate::{Action, Command, Permit, Planned};
use super::{AgentRules, OpContext, Services};

pub(crate) struct ChangeBrokers {
    cluster: ClusterId,
    action: Action,
    target: String,
    /// A request that is not valid still goes through the gate, so that its refusal is audited.
    request: Result<ChangeRequest>,
}

impl ChangeBrokers {
    pub fn messages(cluster: ClusterId, action: MessageAction, selection: MessageSelection) -> Self {
        let name = match action {
            MessageAction::Move => "messages.move",
            MessageAction::Retry => "messages.retry",
            MessageAction::Delete => "messages.delete",
            MessageAction::Expire => "messages.expire",
            MessageAction::Purge => "messages.purge",
        };
        let (target, request) = (selection.describe(), selection.check(action));
        Self { cluster, action: Action::new(name, Permission::ChangeMessages), target, request }
    }

    pub fn send(cluster: ClusterId, SendMessage { queue, node, message }: SendMessage) -> Self {
        let request = message.check().and_then(|_| ChangeRequest::send(queue.clone(), node, vec![message]));
        Self {
            cluster,
            action: Action::new("messages.send", Permission::SendMessages),
            target: queue,
            request,
        }
    }

    /// It reads the messages first, since whoever may not read them must not have them sent either.
    pub async fn resend(
        services: &Services,
        context: &OpContext,
        cluster: ClusterId,
        capture: CaptureId,
        resend: Resend,
    ) -> Self {
        let request = async {
            let messages = services.captured_drafts(context, cluster, capture, &resend).await?;
            ChangeRequest::send(resend.queue.clone(), resend.node.clone(), messages)
        };
        let target = format!("{}, from capture {capture}", resend.queue);
        Self {
            cluster,
            action: Action::new("messages.resend", Permission::SendMessages),
            target,
            request: request.await,
        }
    }

    /// A large file takes a while to check, so call this off the request's thread.
    pub fn import(cluster: ClusterId, queue: String, node: Option<String>, file: &[u8]) -> Self {
        let request =
            parse_lines(file).and_then(|messages| ChangeRequest::send(queue.clone(), node, messages));
        Self {
            cluster,
            action: Action::new("messages.import", Permission::SendMessages),
            target: queue,
            request,
        }
    }

    pub fn create_queue(cluster: ClusterId, queue: NewQueue) -> Self {
        Self::manage(cluster, "queue.create", queue.name.clone(), queue.check())
    }

    pub fn update_queue(cluster: ClusterId, patch: QueuePatch) -> Self {
        Self::manage(cluster, "queue.update", patch.queue.clone(), patch.check())
    }

    pub fn pause_queue(cluster: ClusterId, target: QueueTarget, paused: bool) -> Self {
        let action = if paused { "queue.pause" } else { "queue.resume" };
        Self::manage(cluster, action, target.queue.clone(), target.check_pause(paused))
    }

    pub fn delete_queue(cluster: ClusterId, deletion: QueueDeletion) -> Self {
        Self::manage(cluster, "queue.delete", deletion.queue.clone(), deletion.check())
    }

    pub fn create_address(cluster: ClusterId, address: NewAddress) -> Self {
        Self::manage(cluster, "address.create", address.name.clone(), address.check())
    }

    pub fn delete_address(cluster: ClusterId, address: Named) -> Self {
        Self::manage(cluster, "address.delete", address.name.clone(), address.check_address())
    }

    pub fn create_divert(cluster: ClusterId, divert: NewDivert) -> Self {
        Self::manage(cluster, "divert.create", divert.name.clone(), divert.check())
    }

    pub fn delete_divert(cluster: ClusterId, divert: Named) -> Self {
        Self::manage(cluster, "divert.delete", divert.name.clone(), divert.check_divert())
    }

    pub fn close(cluster: ClusterId, kind: ClientKind, client: CloseClient) -> Self {
        let name = match kind {
            ClientKind::Connection => "connection.close",
            ClientKind::Session => "session.close",
            ClientKind::Consumer => "consumer.close",
        };
        let target = format!("{} on {}", client.id, client.node);
        Self {
            cluster,
            action: Action::new(name, Permission::CloseClients),
            target,
            request: client.check(kind),
        }
    }

    pub fn for_agent(self, rules: &AgentRules) -> Self {
        let request = self.request.and_then(|request| {
            rules.check(request.change.name_to_confirm(), &request.change.subject()).map(|()| request)
        });
        Self { request, ..self }
    }

    fn manage(
        cluster: ClusterId,
        name: &'static str,
        target: String,
        request: Result<ChangeRequest>,
    ) -> Self {
        Self { cluster, action: Action::new(name, Permission::ManageQueues), target, request }
    }
}

impl Command for ChangeBrokers {
    type Plan = (ClusterId, BrokerChange, ChangePlan);
    type Output = ChangeReport;

    fn action(&self) -> Action {
        self.action
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.cluster)
    }

    fn target(&self) -> String {
        self.target.clone()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Self::Plan>> {
        services.cluster_record(context, self.cluster).await?;
        let request = self.request?;
        let plan = services.workers.plan_change(self.cluster, &request).await?;
        let change = request.change;
        plan.check(&change)?;
        let (summary, impact, is_capped) = (plan.summary(&change), plan.impact(), change.is_destructive());
        Ok(Planned::new((self.cluster, change, plan), summary).affecting(impact, is_capped))
    }

    async fn apply((cluster, change, plan): Self::Plan, permit: &mut Permit<'_>) -> Result<ChangeReport> {
        ChangeReport::new(&change, permit.workers().apply_change(cluster, &change, &plan).await?)
    }

    fn conclusion(report: &ChangeReport) -> Option<AuditResult> {
        let (outcome, affected_count) = match report.outcome {
            ChangeOutcome::Succeeded => (AuditOutcome::Succeeded, Some(report.affected_count)),
            ChangeOutcome::Partial => (AuditOutcome::Partial, Some(report.affected_count)),
            ChangeOutcome::Unknown => (AuditOutcome::Unknown, None),
        };
        Some(AuditResult { affected_count, ..AuditResult::new(outcome, &report.summary) })
    }
}
