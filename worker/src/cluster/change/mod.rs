//! Plans and applies changes on brokers. Planning only reads. Applying follows the plan, and reads back.

mod clients;
mod messages;
mod queues;
mod retry;
mod routing;
mod run;
mod selection;
mod send;
mod transfer;

use brokerdeck_jolokia::BrokerClient;
use brokerdeck_model::change::hazard::FoundQueue;
use brokerdeck_model::change::{BrokerChange, ChangePlan, ChangeRequest, NodePlan, NodeResult, NodeStatus};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::topology::Site;
use futures_util::future::join_all;

pub(super) use self::run::run;
use super::{OwnedBroker, OwnedCluster};

impl OwnedCluster {
    pub async fn plan_change(&self, request: &ChangeRequest) -> Result<ChangePlan> {
        let (sites, change) = (self.sites(request.node.as_deref()).await?, &request.change);
        if let BrokerChange::Send { queue, messages } = change {
            return self.plan_send(&sites, queue, messages).await;
        }
        let plans = sites.iter().map(|site| async move {
            let mut plan = NodePlan::new(site);
            if let Err(fault) = self.plan_on(site, change, &mut plan).await {
                plan.refuse(fault);
            }
            plan
        });
        Ok(ChangePlan::new(join_all(plans).await))
    }

    pub async fn apply_change(&self, change: &BrokerChange, plan: ChangePlan) -> Vec<NodeResult> {
        let touched =
            Vec::from_iter(plan.nodes.iter().flat_map(|node| &node.queue).chain(plan.targets()).cloned());
        let applying = plan.nodes.into_iter().map(|mut plan| async move {
            if let (Some(broker), NodeStatus::Planned) = (plan.broker, plan.result.status) {
                let planned = plan.result.affected_count.take().unwrap_or(0);
                match async { self.apply_on(self.broker(broker)?, change, &mut plan, planned).await }.await {
                    Ok(()) => plan.result.status = NodeStatus::Done,
                    Err(fault) => plan.result.fail(fault),
                }
            }
            plan.result
        });
        let results = join_all(applying).await;
        self.live_reads.forget();
        match change {
            // Only a sweep adds a queue to the grid or removes one.
            BrokerChange::CreateQueue(_) | BrokerChange::DeleteQueue { .. } => self.refresh_queues(&[]),
            _ if touched.is_empty() => {}
            _ => self.refresh_queues(&touched),
        }
        results
    }

    async fn plan_on(&self, site: &Site, change: &BrokerChange, plan: &mut NodePlan) -> Result<()> {
        let client = &self.changeable(site)?.client;
        match change {
            BrokerChange::Messages(change) => messages::plan(self, client, change, plan).await,
            BrokerChange::Send { .. } => Err(Fault::internal("a send is planned across nodes")),
            BrokerChange::Close { kind, id } => clients::plan(client, *kind, id, plan).await,
            BrokerChange::CreateQueue(queue) => queues::plan_creation(client, queue, plan).await,
            BrokerChange::UpdateQueue { queue, options } => {
                queues::plan_update(client, queue, options, plan).await
            }
            BrokerChange::PauseQueue { queue, .. } => queues::plan_pause(client, queue, plan).await,
            BrokerChange::DeleteQueue { queue, disconnect_consumers } => {
                queues::plan_deletion(client, queue, *disconnect_consumers, plan).await
            }
            BrokerChange::CreateAddress { name, routing_types } => {
                routing::plan_new_address(client, name, routing_types, plan).await
            }
            BrokerChange::DeleteAddress { name } => routing::plan_address_deletion(client, name, plan).await,
            BrokerChange::CreateDivert(divert) => routing::plan_new_divert(client, divert, plan).await,
            BrokerChange::DeleteDivert { name } => routing::plan_divert_deletion(client, name, plan).await,
        }
    }

    async fn apply_on(
        &self,
        broker: &OwnedBroker,
        change: &BrokerChange,
        plan: &mut NodePlan,
        planned: i64,
    ) -> Result<()> {
        let client = &broker.client;
        match change {
            BrokerChange::Messages(change) => {
                if let Some(notes) = &plan.origins {
                    let write = self.fenced().await?;
                    write.origin_put(notes).await?;
                    write.commit().await?;
                }
                return transfer::apply(client, change, plan, planned).await;
            }
            BrokerChange::Send { queue, messages } => {
                return send::apply(broker, queue, messages, &self.settings(), &mut plan.result).await;
            }
            BrokerChange::Close { kind, id } => {
                plan.result.affected_count = Some(clients::close(client, *kind, id).await?);
                return Ok(());
            }
            BrokerChange::CreateQueue(queue) => queues::create(client, queue).await,
            BrokerChange::UpdateQueue { queue, options } => queues::update(client, queue, options).await,
            BrokerChange::PauseQueue { queue, paused } => queues::pause(client, queue, *paused).await,
            BrokerChange::DeleteQueue { queue, disconnect_consumers } => {
                return queues::delete(client, queue, *disconnect_consumers, &mut plan.result).await;
            }
            BrokerChange::CreateAddress { name, routing_types } => {
                routing::create_address(client, name, routing_types).await
            }
            BrokerChange::DeleteAddress { name } => routing::delete_address(client, name).await,
            BrokerChange::CreateDivert(divert) => routing::create_divert(client, divert).await,
            BrokerChange::DeleteDivert { name } => routing::delete_divert(client, name).await,
        }?;
        plan.result.affected_count = Some(planned);
        Ok(())
    }

    fn changeable(&self, site: &Site) -> Result<&OwnedBroker> {
        if site.is_ambiguous {
            return Err(Fault::unsafe_change(
                "This node has two active brokers, each with messages of its own.",
            )
            .advise(format!(
                "Stop one of them, or to change this one alone, give {} as `node`.",
                site.node
            )));
        }
        self.broker_at(site)
    }
}

/// The queue that a change is for. Without it, the node is skipped.
async fn subject(client: &BrokerClient, name: &str, plan: &mut NodePlan) -> Result<Option<FoundQueue>> {
    let queue = client.find_queue(name).await?;
    match &queue {
        Some(queue) => plan.queue = Some(queue.key.clone()),
        None => plan.skip("It has no such queue."),
    }
    Ok(queue)
}

/// The same queue when the change is made, a moment after it was planned.
async fn still_there(client: &BrokerClient, name: &str) -> Result<FoundQueue> {
    client.find_queue(name).await?.ok_or_else(|| Fault::missing(&format!("queue {name}")))
}

/// A read that failed after the broker had accepted the change.
fn unverified(fault: Fault) -> Fault {
    Fault::new(ErrorCode::OutcomeUnknown, "The broker accepted the change, but it could not be read back.")
        .advise(fault.detail)
}

/// Fails if reading back shows that the broker did not do what it accepted.
fn confirm(is_done: bool, complaint: &str) -> Result<()> {
    if is_done {
        Ok(())
    } else {
        Err(Fault::new(ErrorCode::BrokerError, format!("The broker accepted the change, but {complaint}.")))
    }
}
