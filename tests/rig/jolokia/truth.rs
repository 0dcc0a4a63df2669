//! Asking a broker what it really holds.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::{Jolokia, Queue, STRING};
use crate::json::Json;
use crate::wait;

const MOST_ROWS: usize = 10_000;
/// A queue's counters follow its changes by a moment.
const SETTLING: Duration = Duration::from_secs(15);

impl Jolokia {
    pub async fn depth(&self, queue: &Queue) -> Result<u64> {
        let count = self.invoke_on(queue, "countMessages()", json!([])).await?;
        count.as_u64().context("the message count is not a number")
    }

    pub async fn await_depths(&self, expected: &[(&Queue, u64)]) -> Result<()> {
        wait::within(SETTLING, "the depths to settle", async || {
            for &(queue, expected) in expected {
                let depth = self.depth(queue).await?;
                ensure!(depth == expected, "{} holds {depth}, not {expected}", queue.name);
            }
            Ok(())
        })
        .await
    }

    /// Every attribute of the queue's MBean.
    pub async fn describe(&self, queue: &Queue) -> Result<Value> {
        self.call(json!({"type": "read", "mbean": self.queue_mbean(queue)})).await
    }

    pub async fn is_paging(&self, address: &str) -> Result<bool> {
        let mbean = format!("{},component=addresses,address={}", self.broker_mbean, super::quoted(address));
        Ok(self.call(json!({"type": "read", "mbean": mbean, "attribute": "Paging"})).await? == true)
    }

    /// Whether a list of the broker's, such as `QueueNames`, has this name.
    pub async fn lists(&self, attribute: &str, name: &str) -> Result<bool> {
        Ok(self.attribute(attribute).await?.list()?.contains(&json!(name)))
    }

    /// The broker's own rows for the ready messages, in order.
    pub async fn browse(&self, queue: &Queue) -> Result<Value> {
        self.invoke_on(queue, &format!("browse(int,int,{STRING})"), json!([1, MOST_ROWS, null])).await
    }

    pub async fn ids(&self, queue: &Queue) -> Result<Value> {
        self.browse(queue).await?.column("messageID")
    }

    /// The bodies of the ready messages, each of which must be a number in text.
    pub async fn numbers(&self, queue: &Queue) -> Result<Vec<usize>> {
        self.browse(queue).await?.list()?.iter().map(|row| Ok(row["text"].text()?.parse()?)).collect()
    }
}
