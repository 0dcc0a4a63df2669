//! What a broker would take down with it.

use brokerdeck_model::fault::Result;
use brokerdeck_model::flow::STORE_AND_FORWARD;
use brokerdeck_model::readiness::{HeldQueue, Holdings};

use crate::client::BrokerClient;
use crate::object_name;
use crate::reply::Attributes;
use crate::request::Request;

const QUEUE: [&str; 5] = ["Name", "Durable", "MessageCount", "DeliveringCount", "DurableMessageCount"];

impl BrokerClient {
    /// Of every queue, or only of those that forward to other nodes.
    pub async fn holdings(&self, is_whole: bool) -> Result<Holdings> {
        let broker = self.broker().await?;
        let queues = if is_whole {
            object_name::every_queue(&broker)
        } else {
            object_name::queues_under(&broker, STORE_AND_FORWARD)
        };
        let [queues, attributes, prepared] = self
            .inspect([
                Request::read(queues, &QUEUE),
                Request::read(&broker, &["PersistenceEnabled", "Name"]),
                Request::exec(&broker, "listPreparedTransactions()", []),
            ])
            .await?;
        Ok(Holdings {
            queues: queues.rows(held)?,
            prepared_transactions: prepared.value::<Vec<String>>()?.len(),
            is_persistent: attributes
                .value::<Attributes>()?
                .require("PersistenceEnabled", Attributes::flag)?,
        })
    }
}

fn held(queue: &Attributes) -> Result<HeldQueue> {
    let count = |name| queue.require(name, Attributes::count);
    Ok(HeldQueue {
        name: queue.require("Name", Attributes::name)?,
        message_count: count("MessageCount")?,
        delivering_count: count("DeliveringCount")?,
        durable_count: if queue.require("Durable", Attributes::flag)? {
            count("DurableMessageCount")?
        } else {
            0
        },
    })
}
