//! Addresses and diverts. Rows come without their node, which the broker does not know as we name it.
//!
//! They are read from their MBeans, since `listAddresses` takes the management lock for each row in 2.44.

use std::collections::BTreeSet;

use brokerdeck_model::fault::Result;
use brokerdeck_model::routing::{Address, Divert, is_reserved};

use crate::client::BrokerClient;
use crate::object_name;
use crate::reply::{Attributes, Entry};
use crate::request::Request;

impl BrokerClient {
    pub async fn addresses(&self) -> Result<Vec<Address>> {
        let every = object_name::address(&self.broker().await?, None);
        let [entry] = self
            .inspect([Request::read(every, &["Address", "RoutingTypes", "QueueNames", "Internal"])])
            .await?;
        entry.rows(|address| {
            Ok(Address {
                node: String::new(),
                node_name: String::new(),
                name: address.require("Address", Attributes::setting)?,
                routing_types: Vec::from_iter(
                    address.require("RoutingTypes", Attributes::parsed::<BTreeSet<_>>)?,
                ),
                queue_count: address.require("QueueNames", Attributes::parsed::<Vec<String>>)?.len() as i64,
                internal: address.flag("Internal") == Some(true),
            })
        })
    }

    pub async fn diverts(&self) -> Result<Vec<Divert>> {
        let [entry] = self.inspect([read_diverts(&self.broker().await?, None)]).await?;
        diverts(&entry)
    }
}

pub(crate) fn read_diverts(broker: &str, source: Option<&str>) -> Request {
    let attributes = ["UniqueName", "Address", "ForwardingAddress", "Exclusive", "Filter", "RoutingType"];
    Request::read(object_name::diverts_of(broker, source), &attributes)
}

pub(crate) fn diverts(entry: &Entry) -> Result<Vec<Divert>> {
    entry.rows(|divert| {
        let name = divert.require("UniqueName", Attributes::setting)?;
        Ok(Divert {
            node: String::new(),
            node_name: String::new(),
            address: divert.require("Address", Attributes::setting)?,
            forwarding_address: divert.require("ForwardingAddress", Attributes::setting)?,
            exclusive: divert.require("Exclusive", Attributes::flag)?,
            filter: divert.setting("Filter"),
            routing_type: divert.parsed("RoutingType"),
            reserved: is_reserved(&name),
            name,
        })
    })
}
