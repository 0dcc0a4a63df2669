//! Dead-letter queues, with as many of their messages grouped as the scan budget allows.

use brokerdeck_jolokia::ListedMessage;
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::live::NodeRead;
use brokerdeck_model::message::{
    DeadLetter, DeadLetterNode, DeadLetterQuery, DeadLetterQueue, DeadLetters, NodeDeadLetters,
};
use brokerdeck_model::topology::Site;
use chrono::Utc;
use futures_util::future::join_all;

use super::OwnedCluster;
use super::origins::Provenance;

const MAX_SCANNED_QUEUES: usize = 10;

impl OwnedCluster {
    pub async fn dead_letters(&self, query: DeadLetterQuery) -> Result<DeadLetters> {
        let only = query.queue.as_deref().filter(|queue| !queue.is_empty());
        let read = async {
            let (sites, budget) = (self.sites(None).await?, self.settings().scan_budget());
            let reads = sites.iter().map(|site| async move { read_node(self, site, only, budget).await });
            let answers = join_all(reads).await;
            let nodes =
                Vec::from_iter(sites.iter().zip(&answers).map(|(site, answer)| NodeRead::of(site, answer)));
            let items = DeadLetterQueue::merge(answers.into_iter().flatten().flatten().collect());
            let complete = nodes.iter().all(NodeRead::is_whole);
            match only {
                Some(queue) if complete && items.is_empty() => {
                    Err(Fault::missing(&format!("dead-letter queue {queue}")))
                }
                _ => Ok(DeadLetters { items, next_cursor: None, nodes, complete, read_at: Utc::now() }),
            }
        };
        self.live_reads.dead_letters.get(&query, read).await
    }
}

async fn read_node(
    cluster: &OwnedCluster,
    site: &Site,
    only: Option<&str>,
    mut budget: usize,
) -> Result<Vec<NodeDeadLetters>> {
    let (client, mut parts) = (&cluster.broker_at(site)?.client, Vec::new());
    for (key, message_count) in client.dead_letter_queues().await? {
        let node =
            DeadLetterNode { node: site.node.clone(), node_name: site.node_name.clone(), message_count };
        parts.extend(only.is_none_or(|only| only == key.name).then_some(NodeDeadLetters {
            key,
            node,
            messages: Vec::new(),
        }));
    }
    let scanned = parts.iter().take(MAX_SCANNED_QUEUES).filter(|part| part.node.message_count > 0).count();
    if scanned == 0 {
        return Ok(parts);
    }
    let survey =
        client.survey(&Vec::from_iter(parts[..scanned].iter().map(|part| part.key.address.as_str()))).await?;
    // Shallowest first, so that what they leave of their share goes to the deeper ones.
    for (deeper, part) in parts[..scanned].iter_mut().enumerate().rev() {
        let address = survey.address(&part.key.address);
        let Some(queue) = address.queues.iter().find(|queue| queue.key == part.key) else { continue };
        let matches = client.matches(queue, &address.settings, None);
        let keep = |_, row: ListedMessage| Some((Provenance::of(&row.message), row.message.sent_at));
        let mut found = matches.scan(budget / (deeper + 1), usize::MAX, keep).await?.found;
        cluster.recall_origins(&site.node, &part.key.name, found.iter_mut().map(|(past, _)| past)).await?;
        let letter = |(past, sent_at): (Provenance, _)| DeadLetter {
            home: past.home().map(|home| home.queue.clone()),
            origin: past.origin,
            sent_at,
        };
        part.messages = found.into_iter().map(letter).collect();
        budget -= part.messages.len();
        part.node.message_count = queue.properties.reading.message_count.max(part.messages.len() as i64);
    }
    Ok(parts)
}
