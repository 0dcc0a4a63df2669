//! What a broker would take down with it.

use std::collections::HashSet;

use brokerdeck_model::fault::Result;
use brokerdeck_model::flow::STORE_AND_FORWARD;
use brokerdeck_model::readiness::{HeldQueue, Holdings};

use crate::client::BrokerClient;
use crate::reply::{Attributes, Entry};
use crate::request::Request;
use crate::{faults, object_name};

const QUEUE: [&str; 6] =
    ["Name", "Address", "Durable", "MessageCount", "DeliveringCount", "DurableMessageCount"];

impl BrokerClient {
    /// Of every queue, or only of those that forward to other nodes, and then without whether they page.
    pub async fn holdings(&self, is_whole: bool) -> Result<Holdings> {
        let broker = self.broker().await?;
        let queues = if is_whole {
            object_name::every_queue(&broker)
        } else {
            object_name::queues_under(&broker, STORE_AND_FORWARD)
        };
        let mut requests = vec![
            Request::read(queues, &QUEUE),
            Request::read(&broker, &["PersistenceEnabled", "Name"]),
            Request::exec(&broker, "listPreparedTransactions()", []),
        ];
        requests.extend(
            is_whole.then(|| Request::read(object_name::address(&broker, None), &["Address", "Paging"])),
        );
        let entries = self.inspect_many(requests).await?;
        let [queues, attributes, prepared, addresses @ ..] = &entries[..] else {
            return Err(faults::incomplete());
        };
        let paging = addresses.first().map(paging_addresses).transpose()?.unwrap_or_default();
        Ok(Holdings {
            queues: queues.rows(|queue| held(queue, &paging))?,
            prepared_transactions: prepared.value::<Vec<String>>()?.len(),
            is_persistent: attributes
                .value::<Attributes>()?
                .require("PersistenceEnabled", Attributes::flag)?,
        })
    }
}

fn paging_addresses(entry: &Entry) -> Result<HashSet<String>> {
    let names = entry
        .rows(|address| Ok(address.name("Address").filter(|_| address.flag("Paging") != Some(false))))?;
    Ok(names.into_iter().flatten().collect())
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
