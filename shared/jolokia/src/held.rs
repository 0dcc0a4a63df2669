//! Messages that are in flight or scheduled. The broker lists these whole and without bodies.

use std::collections::BTreeMap;

use brokerdeck_model::client::Consumer;
use brokerdeck_model::fault::Result;
use brokerdeck_model::message::{Holder, Message, MessageState, Properties, Selector, Value, header_time};
use brokerdeck_model::queue::QueueKey;
use chrono::{DateTime, Utc};
use serde::Deserialize;
use serde_json::Value as Json;

use crate::client::BrokerClient;
use crate::client_rows::Rows;
use crate::clients::CONSUMERS;
use crate::message_row::ListedMessage;
use crate::request::Request;
use crate::{faults, listing, object_name};

const MAX_CONSUMERS: usize = 1000;

/// Headers and properties together.
pub(crate) type Fields = BTreeMap<String, Json>;

/// The queue's own list is the only one that has both of a consumer's numbers.
#[derive(Deserialize)]
struct Numbers {
    #[serde(rename = "consumerID")]
    in_session: i64,
    #[serde(rename = "sequentialId")]
    on_broker: Option<i64>,
    #[serde(rename = "creationTime")]
    created_at: Option<i64>,
}

impl BrokerClient {
    /// The consumers that have messages of this queue in flight.
    pub async fn holders(&self, key: &QueueKey) -> Result<Vec<Holder>> {
        let broker = self.broker().await?;
        let [consumers, numbers] = self
            .inspect([
                listing::first_of(&broker, CONSUMERS, Some(("queue", &key.name)), MAX_CONSUMERS),
                read_numbers(&broker, key),
            ])
            .await?;
        let numbers: Vec<Numbers> = numbers.embedded()?;
        let holder = |consumer: Consumer| {
            let numbers = numbers.iter().find(|numbers| numbers.on_broker == consumer.client.id.parse().ok());
            let number = numbers.map_or(consumer.client.id, |numbers| numbers.in_session.to_string());
            Holder {
                id: format!("{}:{number}", consumer.session_id),
                client_id: consumer.client.client_id,
                user: consumer.client.user,
                protocol: consumer.protocol,
                remote_address: consumer.remote_address,
                message_count: consumer.in_flight_count,
                last_acknowledged_at: consumer.last_acknowledged_at,
            }
        };
        let consumers = Rows::default().consumers(&consumers)?.rows;
        Ok(consumers.into_iter().filter(|consumer| consumer.in_flight_count > 0).map(holder).collect())
    }

    /// Whether one of the queue's consumers has been there since then, by the broker's clock.
    pub async fn has_consumer_since(&self, key: &QueueKey, since: DateTime<Utc>) -> Result<bool> {
        let [consumers] = self.inspect([read_numbers(&self.broker().await?, key)]).await?;
        let mut times =
            consumers.embedded::<Vec<Numbers>>()?.into_iter().filter_map(|consumer| consumer.created_at);
        Ok(times.any(|created_at| created_at <= since.timestamp_millis()))
    }

    /// By id. The list has no bound, so check the queue's count first.
    pub async fn in_flight(&self, key: &QueueKey) -> Result<Vec<ListedMessage>> {
        let by_consumer: BTreeMap<String, Vec<Fields>> =
            self.list_held(key, "listDeliveringMessages()").await?;
        by_id(by_consumer.into_iter().flat_map(|(consumer, rows)| {
            rows.into_iter().map(move |fields| listed(fields, MessageState::InFlight, holder_id(&consumer)))
        }))
    }

    /// By id. The list has no bound, so check the queue's count first.
    pub async fn scheduled(&self, key: &QueueKey) -> Result<Vec<ListedMessage>> {
        let rows: Vec<Fields> = self.list_held(key, "listScheduledMessages()").await?;
        by_id(rows.into_iter().map(|fields| listed(fields, MessageState::Scheduled, None)))
    }

    pub async fn count_in_flight(&self, key: &QueueKey, selector: &Selector) -> Result<i64> {
        let queue = object_name::queue(&self.broker().await?, key);
        let count =
            Request::exec(queue, "countDeliveringMessages(java.lang.String)", [selector.to_string().into()]);
        let [entry] = self.inspect([count]).await?;
        entry.value()
    }

    async fn list_held<T: serde::de::DeserializeOwned>(
        &self,
        key: &QueueKey,
        operation: &'static str,
    ) -> Result<T> {
        let [entry] = self
            .inspect([Request::exec(object_name::queue(&self.broker().await?, key), operation, [])])
            .await?;
        entry.value()
    }
}

fn read_numbers(broker: &str, key: &QueueKey) -> Request {
    Request::exec(object_name::queue(broker, key), "listConsumersAsJSON()", [])
}

/// From `ServerConsumer [id=connection:session:number, filter=…`.
fn holder_id(description: &str) -> Option<String> {
    let (ids, _) = description.split_once("[id=")?.1.split_once(", filter=")?;
    Some(ids.split_once(':')?.1.to_owned())
}

fn by_id(rows: impl Iterator<Item = Result<ListedMessage>>) -> Result<Vec<ListedMessage>> {
    let mut rows = rows.collect::<Result<Vec<_>>>()?;
    rows.sort_by_key(|row| row.id);
    Ok(rows)
}

pub(crate) fn listed(
    mut fields: Fields,
    state: MessageState,
    held_by: Option<String>,
) -> Result<ListedMessage> {
    let mut number = |name| fields.remove(name).and_then(|json| json.as_i64());
    let id = number("messageID").ok_or_else(|| faults::malformed("a message has no id"))?;
    let [timestamp, expiration, priority, _] =
        ["timestamp", "expiration", "priority", "type"].map(|name| number(name).unwrap_or(0));
    let mut text = |name| fields.remove(name)?.as_str().filter(|text| !text.is_empty()).map(str::to_owned);
    let (address, user_id) = (text("address"), text("userID"));
    let durable = fields.remove("durable").is_some_and(|flag| flag == true);
    let due =
        ["_AMQ_SCHED_DELIVERY", "x-opt-delivery-time"].iter().find_map(|name| fields.get(*name)?.as_i64());
    let value =
        |json: &Json| Value::from_json(json, None).unwrap_or_else(|_| Value::String(json.to_string()));
    let properties: Properties = fields.iter().map(|(name, json)| (name.clone(), value(json))).collect();
    let mut message = Message::bare(id, state, &properties);
    (message.address, message.user_id, message.held_by) = (address, user_id, held_by);
    (message.durable, message.priority) = (durable, priority.try_into().unwrap_or(0));
    (message.sent_at, message.expires_at) = (header_time(timestamp), header_time(expiration));
    message.scheduled_at = due.filter(|_| state == MessageState::Scheduled).and_then(header_time);
    message.mark_cut(match state {
        MessageState::Ready => "The broker cannot preview this body.",
        _ => "The broker gives the bodies of ready messages only.",
    });
    Ok(ListedMessage { id, timestamp, is_large: false, read_bytes: 0, message })
}
