//! Forgetting a cluster, a node or a broker. None of these touches the brokers themselves.

use brokerdeck_model::access::Permission;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::{BrokerId, ClusterId};
use brokerdeck_model::text::count;
use brokerdeck_model::topology::{Node, Site, Topology};
use chrono::Utc;

use super::connection::declared_elsewhere;
use crate::service::gate::{Action, Command, Permit, Planned};
use crate::service::{OpContext, Services};

pub(crate) struct RemoveCluster(pub ClusterId);

impl Command for RemoveCluster {
    type Plan = ClusterId;
    type Output = ();

    fn action(&self) -> Action {
        Action::new("cluster.remove", Permission::ManageClusters)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.0)
    }

    fn target(&self) -> String {
        self.0.to_string()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<ClusterId>> {
        let cluster = services.cluster_record(context, self.0).await?;
        // With no worker reading the file, nothing would bring it back, and nothing else could remove it.
        if cluster.declared.as_ref().is_some_and(|declared| declared.retired_at.is_none())
            && services.store.clusters_file().await?.is_some_and(|file| file.reader_id.is_some())
        {
            return Err(declared_elsewhere(&cluster));
        }
        let name = cluster.name;
        let (captures, now) = (services.store.capture_list(self.0).await?, Utc::now());
        let sites = services.cluster_facts(context, self.0).await?.node_sites(now);
        // Taps that cannot be reached now could never be removed, and must not keep the cluster for ever.
        let is_tapped = |site: &Site| {
            site.broker.is_ok() && captures.iter().any(|capture| capture.has_taps_on(&site.node, now))
        };
        if sites.iter().any(is_tapped) {
            return Err(Fault::new(
                ErrorCode::Conflict,
                format!("{name} has taps, which would stay on its brokers for good."),
            )
            .advise("Stop its captures and delete its expectations, and wait a moment for the taps to go."));
        }
        let trash = services.store.trash_list(self.0).await?;
        let mut holders = trash.iter().flat_map(|entry| &entry.holders).map(|record| &record.holder.node);
        if holders.any(|node| sites.iter().any(|site| site.broker.is_ok() && site.node == *node)) {
            let detail = format!("{name} has parked messages, which would stay on its brokers for good.");
            return Err(Fault::new(ErrorCode::Conflict, detail).advise("Restore or empty its trash first."));
        }
        Ok(Planned::new(
            self.0,
            format!("Forgets {name} and its credentials. Its brokers and messages are not touched."),
        ))
    }

    async fn apply(id: ClusterId, permit: &mut Permit<'_>) -> Result<()> {
        Ok(permit.revise(id).await?.cluster_delete(id).await?)
    }
}

pub(crate) struct Removal {
    cluster: ClusterId,
    brokers: Vec<BrokerId>,
    node_id: Option<String>,
}

impl Removal {
    fn of_node(cluster: ClusterId, topology: &Topology, node: &Node) -> Result<Planned<Self>> {
        if topology.brokers().count() == node.brokers.len() {
            return Err(Fault::new(ErrorCode::Conflict, "The cluster would be left without a broker.")
                .advise("Remove the cluster instead."));
        }
        let held = node
            .counted_depth()
            .map(|depth| format!(", last seen with {}", count(depth.totals.message_count, "message")));
        let summary = format!(
            "Forgets the node {}{}. Nothing on the broker is touched.",
            node.name,
            held.unwrap_or_default()
        );
        let brokers = node.brokers.iter().map(|broker| broker.id).collect();
        Ok(Planned::new(Self { cluster, brokers, node_id: Some(node.id.clone()) }, summary))
    }

    async fn apply(self, permit: &mut Permit<'_>) -> Result<()> {
        let change = permit.revise(self.cluster).await?;
        if let Some(node_id) = &self.node_id {
            change.node_dismiss(self.cluster, node_id).await?;
        }
        for broker in self.brokers {
            change.broker_delete(broker).await?;
        }
        Ok(())
    }
}

pub(crate) struct RemoveBroker {
    pub cluster: ClusterId,
    pub broker: BrokerId,
}

impl Command for RemoveBroker {
    type Plan = Removal;
    type Output = ();

    fn action(&self) -> Action {
        Action::new("broker.remove", Permission::ManageClusters)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.cluster)
    }

    fn target(&self) -> String {
        self.broker.to_string()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Removal>> {
        services.editable_cluster(context, self.cluster).await?;
        let topology = services.topology(context, self.cluster).await?;
        let mut brokers =
            topology.nodes.iter().flat_map(|node| node.brokers.iter().map(move |broker| (node, broker)));
        let (node, broker) =
            brokers.find(|(_, broker)| broker.id == self.broker).ok_or_else(|| Fault::not_found("broker"))?;
        if node.brokers.len() == 1 {
            return Removal::of_node(self.cluster, &topology, node);
        }
        let summary =
            format!("Stops polling {} at {}. Its node stays listed.", broker.name, broker.url.authority());
        Ok(Planned::new(Removal { cluster: self.cluster, brokers: vec![broker.id], node_id: None }, summary))
    }

    async fn apply(removal: Removal, permit: &mut Permit<'_>) -> Result<()> {
        removal.apply(permit).await
    }
}

pub(crate) struct DismissNode {
    pub cluster: ClusterId,
    pub node_id: String,
}

impl Command for DismissNode {
    type Plan = Removal;
    type Output = ();

    fn action(&self) -> Action {
        Action::new("node.dismiss", Permission::ManageClusters)
    }

    fn cluster(&self) -> Option<ClusterId> {
        Some(self.cluster)
    }

    fn target(&self) -> String {
        self.node_id.clone()
    }

    async fn plan(self, services: &Services, context: &OpContext) -> Result<Planned<Removal>> {
        let topology = services.topology(context, self.cluster).await?;
        let node = topology
            .nodes
            .iter()
            .find(|node| node.id == self.node_id)
            .ok_or_else(|| Fault::not_found("node"))?;
        if !node.dismissable {
            services.editable_cluster(context, self.cluster).await?;
            return Err(Fault::new(
                ErrorCode::Conflict,
                format!("{} may still be running, so it cannot be dismissed.", node.name),
            )
            .advise("To stop watching it anyway, remove its brokers."));
        }
        Removal::of_node(self.cluster, &topology, node)
    }

    async fn apply(removal: Removal, permit: &mut Permit<'_>) -> Result<()> {
        removal.apply(permit).await
    }
}
