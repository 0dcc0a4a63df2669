//! What a broker would take down with it.

use std::collections::HashSet;

use brokerdeck_model::fault::Result;
use brokerdeck_model::flow::STORE_AND_FORWARD;
use brokerdeck_model::readiness::{HeldQueue, Holdings};

use crate::client::BrokerClient;
use crate::object_name;
use crate::reply::Attributes;
use crate::request::Request;

const QUEUE: [&str; 6] =
    ["Name", "Address", "Durable", "MessageCount", "DeliveringCount", "DurableMessageCount"];

impl BrokerClient {
    /// Of every queue, or only of those that forward to other nodes.
    pub async fn holdings(&self, is_whole: bool) -> Result<Holdings> {
        let broker = self.broker().await?;
        let (queues, addresses) = if is_whole {
            (object_name::every_queue(&broker), object_name::address(&broker, None))
        } else {
            (
                object_name::queues_under(&broker, STORE_AND_FORWARD),
                object_name::addresses_like(&broker, &[STORE_AND_FORWARD, ""]),
            )
        };
        let [queues, addresses, attributes, prepared] = self
            .inspect([
                Request::read(queues, &QUEUE),
                Request::read(addresses, &["Address", "Paging"]),
                Request::read(&broker, &["PersistenceEnabled", "Name"]),
                Request::exec(&broker, "listPreparedTransactions()", []),
            ])
            .await?;
        let paging = addresses
            .rows(|address| Ok(address.name("Address").filter(|_| address.flag("Paging") != Some(false))))?;
        let paging = HashSet::from_iter(paging.into_iter().flatten());
        Ok(Holdings {
            queues: queues.rows(|queue| held(queue, &paging))?,
            prepared_transactions: prepared.value::<Vec<String>>()?.len(),
            is_persistent: attributes
                .value::<Attributes>()?
                .require("PersistenceEnabled", Attributes::flag)?,
        })
    }
}

fn held(queue: &Attributes, paging: &HashSet<String>) -> Result<HeldQueue> {
    let count = |name| queue.require(name, Attributes::count);
    Ok(HeldQueue {
        name: queue.require("Name", Attributes::name)?,
        is_paging: paging.contains(&queue.require("Address", Attributes::name)?),
        message_count: count("MessageCount")?,
        delivering_count: count("DeliveringCount")?,
        durable_count: if queue.require("Durable", Attributes::flag)? {
            count("DurableMessageCount")?
        } else {
            0
        },
    })
}
