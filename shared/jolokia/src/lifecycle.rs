//! Creates, updates and deletes queues, addresses and diverts. The broker ignores what it does not
//! understand and reports success, so the caller reads each change back.

use brokerdeck_model::change::hazard::FoundQueue;
use brokerdeck_model::fault::Result;
use brokerdeck_model::queue::{QueueDefinition, QueueOptions, RoutingType};
use brokerdeck_model::routing::NewDivert;
use serde_json::{Value, json};

use crate::client::BrokerClient;
use crate::object_name;
use crate::request::Request;

pub(crate) const CREATE_DIVERT: &str = "createDivert(java.lang.String,java.lang.String,java.lang.String,java.lang.String,boolean,java.lang.String,java.lang.String,java.lang.String)";

impl BrokerClient {
    pub async fn create_queue(&self, queue: &QueueDefinition) -> Result<()> {
        let mut fields = configuration(&queue.key.name, &queue.options);
        fields["address"] = json!(queue.key.address);
        fields["routing-type"] = json!(queue.key.routing_type);
        fields["durable"] = json!(queue.durable);
        fields["last-value-key"] = json!(queue.last_value_key);
        fields["auto-create-address"] = json!(true);
        self.configure("createQueue(java.lang.String)", [document(fields)]).await
    }

    pub async fn update_queue(&self, queue: &FoundQueue, options: &QueueOptions) -> Result<()> {
        // Alone among the options, the filter is cleared if it is left out.
        let filter = options.filter.clone().or(queue.properties.filter.clone());
        let fields = configuration(&queue.key.name, &QueueOptions { filter, ..options.clone() });
        self.configure("updateQueue(java.lang.String)", [document(fields)]).await
    }

    pub async fn set_paused(&self, queue: &FoundQueue, paused: bool) -> Result<()> {
        let mbean = object_name::queue(&self.broker().await?, &queue.key);
        let outlives_restarts = queue.properties.reading.durable;
        self.change(if paused {
            Request::exec(mbean, "pause(boolean)", [outlives_restarts.into()])
        } else {
            Request::exec(mbean, "resume()", [])
        })
        .await
    }

    /// Its address stays.
    pub async fn delete_queue(&self, name: &str, disconnect_consumers: bool) -> Result<()> {
        self.configure(
            "destroyQueue(java.lang.String,boolean,boolean)",
            [name.into(), disconnect_consumers.into(), false.into()],
        )
        .await
    }

    pub async fn create_address(&self, name: &str, routing_types: &[RoutingType]) -> Result<()> {
        let names = routing_types
            .iter()
            .map(|kind| if *kind == RoutingType::Anycast { "ANYCAST" } else { "MULTICAST" });
        self.configure(
            "createAddress(java.lang.String,java.lang.String)",
            [name.into(), Vec::from_iter(names).join(",").into()],
        )
        .await
    }

    /// Never by force, which would destroy its queues.
    pub async fn delete_address(&self, name: &str) -> Result<()> {
        self.configure("deleteAddress(java.lang.String)", [name.into()]).await
    }

    pub async fn create_divert(&self, divert: &NewDivert) -> Result<()> {
        let NewDivert { name, address, forwarding_address, exclusive, filter, routing_type, .. } = divert;
        self.configure(
            CREATE_DIVERT,
            [
                json!(name),
                json!(name),
                json!(address),
                json!(forwarding_address),
                json!(exclusive),
                json!(filter),
                Value::Null,
                json!(routing_type),
            ],
        )
        .await
    }

    pub async fn delete_divert(&self, name: &str) -> Result<()> {
        self.configure("destroyDivert(java.lang.String)", [name.into()]).await
    }

    pub(crate) async fn configure(
        &self,
        operation: &'static str,
        arguments: impl Into<Vec<Value>>,
    ) -> Result<()> {
        self.change(Request::exec(self.broker().await?, operation, arguments)).await
    }
}

fn configuration(name: &str, options: &QueueOptions) -> Value {
    json!({
        "name": name,
        "filter-string": options.filter,
        "max-consumers": options.max_consumers,
        "ring-size": options.ring_size,
        "enabled": options.enabled,
        "exclusive": options.exclusive,
        "purge-on-no-consumers": options.purge_on_no_consumers,
    })
}

/// The broker would read a null as the text "null".
fn document(mut fields: Value) -> Value {
    if let Some(fields) = fields.as_object_mut() {
        fields.retain(|_, value| !value.is_null());
    }
    fields.to_string().into()
}
