//! A page of a queue's messages: listed over Jolokia on each node, merged, and then read over Core.

mod bodies;
mod listing;

use std::time::Duration;

use brokerdeck_model::broker::fixes;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::message::{
    Browse, BrowsePlace, Channel, MessagePage, MessageState, NodeMessages, Tally, oldest_first,
};
use brokerdeck_model::page::cursor;
use brokerdeck_model::settings::Settings;
use brokerdeck_model::topology::Site;
use chrono::Utc;
use futures_util::future::join_all;
use tokio::time::timeout;

use self::listing::Listing;
use super::OwnedCluster;
use super::origins::Provenance;

/// With the size of a page, this bounds the memory that a cluster's readers take.
pub(super) const MAX_AT_ONCE: usize = 4;
const MAX_PAGE_BYTES: usize = 32 << 20;
const SLOT_WAIT: Duration = Duration::from_secs(30);

/// One node's part in a page.
struct Part {
    node: NodeMessages,
    listing: Option<Listing>,
}

impl OwnedCluster {
    pub(super) async fn browse_slot(&self) -> Result<impl Sized> {
        timeout(SLOT_WAIT, self.browse_slots.acquire()).await.map_err(|_| {
            Fault::new(ErrorCode::BrokerBusy, "Too many of this cluster's queues are being browsed.")
                .advise("Try again shortly.")
        })
    }

    pub async fn browse(&self, browse: &Browse) -> Result<MessagePage> {
        let _slot = self.browse_slot().await?;
        let (sites, settings) = (self.sites(browse.node.as_deref()).await?, self.settings());
        let mut parts = join_all(sites.iter().map(|site| self.list_part(site, browse, &settings))).await;
        require_queue(&parts, &browse.queue)?;

        let order = cut_to_page(&mut parts, browse.limit, &settings);
        let (mut places, mut has_more) = (browse.places.clone(), false);
        for Part { node, listing } in &parts {
            let Some(listing) = listing else { continue };
            has_more |= listing.has_more;
            let offset = (listing.start + listing.rows.len()).try_into().unwrap_or(u32::MAX);
            places.extend(
                listing.rows.last().map(|last| (node.node.clone(), BrowsePlace { offset, last_id: last.id })),
            );
        }
        join_all(
            sites.iter().zip(&mut parts).map(|(site, part)| self.read_part(site, part, browse, &settings)),
        )
        .await;
        for Part { node, listing } in &mut parts {
            let Some(Listing { rows, .. }) = listing else { continue };
            let mut pasts = Vec::from_iter(rows.iter().map(|row| Provenance::of(&row.message)));
            self.recall_origins(&node.node, &browse.queue, pasts.iter_mut()).await?;
            rows.iter_mut().zip(pasts).for_each(|(row, past)| row.message.recorded_origin = past.recorded);
        }

        let (nodes, mut rows): (Vec<_>, Vec<_>) = parts
            .into_iter()
            .map(|part| (part.node, part.listing.into_iter().flat_map(|listing| listing.rows)))
            .unzip();
        let items = order.into_iter().filter_map(|index| {
            let mut message = rows[index].next()?.message;
            (message.node, message.node_name) = (nodes[index].node.clone(), nodes[index].node_name.clone());
            Some(message)
        });
        let channels = nodes.iter().filter_map(|node| node.channel);
        Ok(MessagePage {
            items: items.collect(),
            next_cursor: cursor(&places).filter(|_| has_more),
            channel: channels
                .reduce(|one, other| if one == other { one } else { Channel::Mixed })
                .unwrap_or(Channel::Jolokia),
            tally: nodes.iter().filter_map(|node| node.tally).sum(),
            complete: nodes.iter().all(|node| node.fault.is_none()),
            nodes,
            read_at: Utc::now(),
        })
    }

    async fn list_part(&self, site: &Site, browse: &Browse, settings: &Settings) -> Part {
        let mut node = NodeMessages {
            node: site.node.clone(),
            node_name: site.node_name.clone(),
            tally: None,
            fault: None,
            channel: None,
            fallback: None,
            shifted: false,
            holders: Vec::new(),
        };
        let listed = async {
            let client = &self.broker_at(site)?.client;
            let Some(queue) = client.find_queue(&browse.queue).await? else { return Ok(None) };
            let tally = *node.tally.insert(Tally::of(&queue.properties.reading));
            if tally.in_flight > 0 && browse.id.is_none() {
                // The list of consumers fails when one leaves, and the messages matter more.
                node.holders = client.holders(&queue.key).await.unwrap_or_default();
            }
            listing::list(
                client,
                queue,
                browse,
                browse.places.get(&site.node).copied(),
                settings.scan_budget(),
            )
            .await
            .map(Some)
        };
        let listing = listed.await.unwrap_or_else(|fault| {
            node.fault = Some(fault);
            None
        });
        node.shifted = listing.as_ref().is_some_and(|listing| listing.is_shifted);
        Part { node, listing }
    }

    async fn read_part(
        &self,
        site: &Site,
        Part { node, listing }: &mut Part,
        browse: &Browse,
        settings: &Settings,
    ) {
        let (Some(listing), Ok(broker)) = (listing, self.broker_at(site)) else { return };
        node.channel = Some(Channel::Jolokia);
        if browse.state != MessageState::Ready {
            return;
        }
        match bodies::read(broker, listing, browse, settings).await {
            Ok(()) => node.channel = Some(Channel::Core),
            // The fix for a missing permission is the better one, since it brings Core back.
            Err(fault) if fault.code == ErrorCode::BrokerAccessDenied => node.fallback = Some(fault),
            Err(fault) => {
                node.fallback = Some(fault.with_fix(fixes::lift_preview_limit(&listing.key.address)))
            }
        }
    }
}

/// Fails unless some node has something to show, if only who holds its messages.
fn require_queue(parts: &[Part], queue: &str) -> Result<()> {
    let is_only_too_long = |node: &NodeMessages| {
        node.fault.as_ref().is_some_and(|fault| fault.code == ErrorCode::BrokerReplyTooLarge)
    };
    if parts.iter().any(|part| part.listing.is_some() || is_only_too_long(&part.node)) {
        return Ok(());
    }
    let fault = parts.iter().find_map(|part| Some(part.node.fault.clone()?.about(&part.node.node_name)));
    Err(fault.unwrap_or_else(|| Fault::missing(&format!("queue {queue}"))))
}

/// Drops the rows that do not fit, and gives the part that each remaining row is from.
fn cut_to_page(parts: &mut [Part], limit: usize, settings: &Settings) -> Vec<usize> {
    let weighed = Vec::from_iter(parts.iter().map(|part| {
        let rows = part.listing.iter().flat_map(|listing| &listing.rows);
        Vec::from_iter(rows.map(|row| {
            (row.timestamp, if row.read_bytes > settings.max_body_bytes() { 0 } else { row.read_bytes })
        }))
    }));
    let order = oldest_first(&weighed, limit, MAX_PAGE_BYTES);
    for (index, part) in parts.iter_mut().enumerate() {
        let Some(listing) = &mut part.listing else { continue };
        let taken = order.iter().filter(|from| **from == index).count();
        listing.has_more |= listing.rows.len() > taken;
        listing.rows.truncate(taken);
    }
    order
}
