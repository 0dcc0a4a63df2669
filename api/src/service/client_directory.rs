//! The client API, which answers from what the owner collects while it is in use.

use brokerdeck_model::access::Permission;
use brokerdeck_model::client::{
    ClientDescriptions, ClientLookup, ClientNode, ClientPage, ClientQuery, StoredClient,
};
use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::sampling::{NodeSample, Sampler};
use brokerdeck_model::topology::{Topology, serving_brokers};
use brokerdeck_store::FoundClients;
use chrono::Utc;

use super::{OpContext, Services};

const EVENTS_PER_CLIENT: i64 = 20;
const EVENTS_SEARCHED: i64 = 20_000;

impl Services {
    pub async fn client_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &ClientQuery,
    ) -> Result<ClientPage> {
        let facts = self.admit_to_clients(context, cluster, Permission::ListClients).await?;
        query.check()?;
        let nodes = self.client_nodes(&facts).await?;
        let search = query.search(&nodes)?;
        let FoundClients { clients, resume_after } = self.store.client_search(cluster, &search).await?;
        Ok(ClientPage {
            items: placed(clients, &nodes).map(|(client, node)| client.summary(node)).collect(),
            next_cursor: resume_after.and_then(|place| search.cursor(&place)),
            complete: is_complete(&nodes),
            nodes,
        })
    }

    pub async fn client_describe(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        lookup: &ClientLookup,
    ) -> Result<ClientDescriptions> {
        let facts = self.admit_to_clients(context, cluster, Permission::GetClients).await?;
        lookup.check()?;
        let nodes = self.client_nodes(&facts).await?;
        let FoundClients { clients, resume_after } =
            self.store.client_search(cluster, &lookup.search(&nodes)?).await?;
        if clients.is_empty() {
            return Err(Fault::not_found("client").advise(match is_complete(&nodes) {
                true => "It may have disconnected, or connected since the last sample.",
                false => {
                    "Not every node was sampled in full, so it may be on one of those. The list names them."
                }
            }));
        }
        let ids = Vec::from_iter(clients.iter().map(|client| client.profile.connection_id.as_str()));
        let events =
            self.store.event_list_by_connection(cluster, &ids, EVENTS_PER_CLIENT, EVENTS_SEARCHED).await?;
        let connections = placed(clients, &nodes).map(|(client, node)| {
            let place = (Some(&node.sample.node), Some(&client.profile.connection_id));
            let own =
                events.iter().filter(|event| (event.node.as_ref(), event.connection_id.as_ref()) == place);
            let own = own.cloned().collect();
            client.describe(node, own)
        });
        Ok(ClientDescriptions {
            connections: connections.collect(),
            truncated: resume_after.is_some(),
            complete: is_complete(&nodes),
            nodes,
        })
    }

    pub async fn is_client_api_on(&self) -> Result<bool> {
        Ok(Sampler::Clients.is_on(&self.store.settings().await?))
    }

    /// The roles of this API do not include reading the cluster.
    async fn admit_to_clients(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        permission: Permission,
    ) -> Result<ClusterFacts> {
        context.require(permission, cluster)?;
        let facts = self.store.facts_find(cluster).await?.ok_or_else(|| Fault::not_found("cluster"))?;
        if !Sampler::Clients.is_on(&facts.settings) {
            return Err(Fault::new(ErrorCode::FeatureOff, "The client API is turned off.")
                .advise("Turn on the setting `clients.enabled`."));
        }
        Ok(facts)
    }

    /// Those that have rows, and those that should have.
    async fn client_nodes(&self, facts: &ClusterFacts) -> Result<Vec<ClientNode>> {
        self.demand.await_sample(facts, Sampler::Clients).await?;
        let (mut nodes, now) = (self.store.client_nodes(facts.id).await?, Utc::now());
        let sites =
            Topology::assemble(facts, now).sites(&serving_brokers(&facts.brokers), None).unwrap_or_default();
        for site in &sites {
            if nodes.iter().all(|node| node.sample.node != site.node) {
                nodes.push(ClientNode { sample: NodeSample::absent(site), ..ClientNode::default() });
            }
        }
        let current = |node: ClientNode| {
            let site = sites.iter().find(|site| site.node == node.sample.node);
            ClientNode {
                sample: NodeSample::current(
                    node.sample,
                    site,
                    now,
                    Sampler::Clients.fresh_for(&facts.settings),
                ),
                ..node
            }
        };
        Ok(nodes.into_iter().map(current).collect())
    }
}

fn placed(
    clients: Vec<StoredClient>,
    nodes: &[ClientNode],
) -> impl Iterator<Item = (StoredClient, &ClientNode)> {
    clients
        .into_iter()
        .filter_map(|client| nodes.iter().find(|node| node.number == client.node).map(|node| (client, node)))
}

fn is_complete(nodes: &[ClientNode]) -> bool {
    !nodes.is_empty() && nodes.iter().all(|node| node.sample.is_whole())
}
