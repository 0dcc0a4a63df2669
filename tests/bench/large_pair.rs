//! Two real brokers with the same thousands of queues, which several benchmarks share.

use std::fs;
use std::path::Path;

use anyhow::Result;
use brokerdeck_tests::api::Api;
use brokerdeck_tests::broker::{Broker, Release, maven};
use brokerdeck_tests::guardian::scratch_dir;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::ports::Port;
use brokerdeck_tests::server::{Server, Standalone};
use serde_json::Value;

/// The queue attributes that Brokerdeck reads in its polls.
const EXPORTED: &str = "MessageCount|DeliveringCount|ScheduledCount|ConsumerCount|MessagesAdded|MessagesAcknowledged|\
                        MessagesExpired|MessagesKilled|Durable|Paused|Temporary|InternalQueue";

pub struct LargePair {
    pub brokers: [Broker; 2],
    pub queues: usize,
    /// Of Prometheus's JMX exporter on the first broker. It does nothing until it is scraped.
    pub exporter: Port,
}

impl LargePair {
    pub async fn stage(queues: usize) -> Result<Self> {
        println!("Staging {queues} queues on each of two Artemis {} brokers...", Release::chosen()?);
        let (exporter, config) = (Port::reserve()?, scratch_dir("exporter")?.join("config.yaml"));
        let queue_beans = "org.apache.activemq.artemis:subcomponent=queues,*";
        let pattern = format!(r#".*queue="(.+)"><>({EXPORTED}):"#);
        let rule = format!(
            "{{pattern: '{pattern}', name: artemis_$2, labels: {{queue: $1}}, type: GAUGE, cache: true}}"
        );
        fs::write(&config, format!("includeObjectNames: ['{queue_beans}']\nrules: [{rule}]\n"))?;
        let (jar, port) = (maven::jmx_exporter().await?, exporter.number);
        let agent = format!("-javaagent:{}=127.0.0.1:{port}:{}", jar.display(), config.display());
        let brokers = tokio::try_join!(staged("first", queues, &agent), staged("second", queues, ""))?;
        Ok(Self { brokers: brokers.into(), queues, exporter })
    }
}

/// `brokerdeck serve` with its private PostgreSQL and default settings, and a caller with a token.
pub async fn serve(binary: &Path) -> Result<(Server, Api)> {
    let (server, session) = Standalone::new(Some(binary.to_owned()))?.start().await?;
    Ok((server, session.with_token(&session.new_token(Value::Null).await?)))
}

/// A broker on the stock JVM options and `more`, with `count` queues.
async fn staged(name: &str, count: usize, more: &str) -> Result<Broker> {
    let mut broker = Broker::create_solo(name).await?;
    broker.use_stock_jvm()?;
    broker.edit("artemis.profile", "-XX:+UseG1GC", &format!("-XX:+UseG1GC {more}"))?;
    broker.start().await?;
    let queue = |number| Queue::anycast(format!("tenant-{:03}.events.{number:05}", number / 100));
    broker.jolokia.stage((0..count).map(|number| (queue(number), depth(number, count)))).await?;
    Ok(broker)
}

/// A long tail: the deepest queue has 1,000 messages, the nth has an nth of that, and so from the
/// thousandth on they are empty. A prime stride scatters the ranks over the names.
fn depth(number: usize, count: usize) -> usize {
    const STRIDE: usize = 7_919;
    1_000 / (1 + (count - 1 - number) * STRIDE % count)
}
