//! Between the client API's messages and the model.

use brokerdeck_model::client::{
    Client, ClientDescription, ClientDescriptions, ClientLookup, ClientNode, ClientOrigin, ClientPage,
    ClientQuery, ClientRole, ClientSubscription, Publication,
};
use brokerdeck_model::event::BrokerEvent;
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_proto::clients as wire;
use chrono::{DateTime, Datelike, Utc};
use prost_types::Timestamp;

pub(super) fn query(request: wire::ListClientsRequest) -> Result<ClientQuery> {
    let filter = request.filter.unwrap_or_default();
    let role = match filter.role.try_into() {
        Ok(wire::Role::Unspecified) => None,
        Ok(wire::Role::Producer) => Some(ClientRole::Producer),
        Ok(wire::Role::Consumer) => Some(ClientRole::Consumer),
        Err(_) => return Err(Fault::invalid(format!("There is no role {}.", filter.role))),
    };
    let time = |Timestamp { seconds, nanos }| {
        let time = nanos.try_into().ok().and_then(|nanos| DateTime::from_timestamp(seconds, nanos));
        time.filter(|time| (1..=9999).contains(&time.year()))
            .ok_or_else(|| Fault::invalid("`connected_after` is not a time in the years 1 to 9999."))
    };
    Ok(ClientQuery {
        queue: Some(filter.queue),
        address: Some(filter.address),
        client_id_prefix: Some(filter.client_id_prefix),
        role,
        connected_after: filter.connected_after.map(time).transpose()?,
        protocol: Some(filter.protocol),
        user: Some(filter.user),
        node: Some(filter.node),
        language: Some(filter.language),
        limit: Some(request.page_size),
        cursor: Some(request.next_token),
    })
}

pub(super) fn lookup(request: wire::DescribeClientRequest) -> ClientLookup {
    ClientLookup {
        client_id: Some(request.client_id),
        connection_id: Some(request.connection_id),
        node: Some(request.node),
    }
}

pub(super) fn page(
    ClientPage { items, next_cursor, nodes, complete }: ClientPage,
) -> wire::ListClientsResponse {
    wire::ListClientsResponse {
        clients: items.into_iter().map(client).collect(),
        next_token: next_cursor.unwrap_or_default(),
        nodes: nodes.into_iter().map(node).collect(),
        complete,
    }
}

pub(super) fn descriptions(found: ClientDescriptions) -> wire::DescribeClientResponse {
    wire::DescribeClientResponse {
        connections: found.connections.into_iter().map(detail).collect(),
        truncated: found.truncated,
        nodes: found.nodes.into_iter().map(node).collect(),
        complete: found.complete,
    }
}

fn timestamp(time: DateTime<Utc>) -> Timestamp {
    Timestamp { seconds: time.timestamp(), nanos: time.timestamp_subsec_nanos().cast_signed() }
}

fn client(client: Client) -> wire::Client {
    let role = |role| match role {
        ClientRole::Producer => wire::Role::Producer,
        ClientRole::Consumer => wire::Role::Consumer,
    };
    let origin = match client.origin {
        ClientOrigin::Application => wire::Origin::Application,
        ClientOrigin::Peer => wire::Origin::Peer,
        ClientOrigin::Brokerdeck => wire::Origin::Brokerdeck,
        ClientOrigin::Unidentified => wire::Origin::Unidentified,
    };
    wire::Client {
        node: client.node,
        node_name: client.node_name,
        epoch: client.epoch,
        connection_id: client.connection_id,
        client_id: client.client_id,
        protocol: client.protocol,
        user: client.user,
        remote_address: client.remote_address,
        connect_time: client.connected_at.map(timestamp),
        last_active_time: client.last_active_at.map(timestamp),
        origin: origin.into(),
        roles: client.roles.into_iter().map(|each| role(each).into()).collect(),
        queues: client.queues,
        addresses: client.addresses,
        stale: client.stale,
        language: None,
        client_version: None,
        pod: client.pod.map(|pod| {
            let (workload_kind, workload_name) =
                pod.workload.map(|workload| (workload.kind, workload.name)).unzip();
            wire::Pod { namespace: pod.namespace, name: pod.name, workload_kind, workload_name }
        }),
    }
}

fn detail(description: ClientDescription) -> wire::ClientDetail {
    let publication = |Publication { address, sent_count, sent_bytes }| wire::Publication {
        address,
        sent_count,
        sent_bytes,
    };
    let event = |BrokerEvent { kind, at, address, queue, .. }| wire::Event {
        r#type: kind,
        time: Some(timestamp(at)),
        address,
        queue,
    };
    wire::ClientDetail {
        client: Some(client(description.client)),
        session_count: description.session_count,
        subscriptions: description.subscriptions.into_iter().map(subscription).collect(),
        publications: description.publications.into_iter().map(publication).collect(),
        recent_events: description.recent_events.into_iter().map(event).collect(),
    }
}

fn subscription(subscription: ClientSubscription) -> wire::Subscription {
    wire::Subscription {
        consumer_id: subscription.consumer_id,
        queue: subscription.queue,
        address: subscription.address,
        selector: subscription.selector,
        in_flight_count: subscription.in_flight_count,
        delivered_count: subscription.delivered_count,
        acknowledged_count: subscription.acknowledged_count,
        last_delivered_time: subscription.last_delivered_at.map(timestamp),
        last_acknowledged_time: subscription.last_acknowledged_at.map(timestamp),
    }
}

fn node(ClientNode { sample, endpoint, epoch, rows_held, rows_total, .. }: ClientNode) -> wire::Node {
    wire::Node {
        node: sample.node,
        node_name: sample.node_name,
        endpoint,
        epoch,
        sample_time: sample.sampled_at.map(timestamp),
        stale: sample.stale,
        rows_held,
        rows_total,
        truncated: sample.truncated.into_iter().map(|truncation| truncation.listing).collect(),
        error: sample.fault.map(|fault| wire::Error { code: fault.code.name(), message: fault.to_string() }),
    }
}
