//! Reading messages. None is stored here: each request goes to the cluster's owner.

use std::collections::HashSet;
use std::sync::Arc;

use brokerdeck_model::access::Permission;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::message::{
    Channel, DeadLetterQuery, DeadLetters, Message, MessageExport, MessageLookup, MessagePage, MessageQuery,
};
use futures_util::{Stream, StreamExt, stream};

use super::{OpContext, Services};

const EXPORT_PAGE: u32 = 1000;
/// Each costs the broker a call.
const MAX_SECOND_LOOKS: usize = 200;

impl Services {
    pub async fn message_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: MessageQuery,
    ) -> Result<MessagePage> {
        context.require(Permission::ReadMessages, cluster)?;
        self.cluster_record(context, cluster).await?;
        self.workers.browse(cluster, &query.check()?).await
    }

    pub async fn message_get(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        lookup: MessageLookup,
    ) -> Result<Message> {
        context.require(Permission::ReadMessages, cluster)?;
        self.cluster_record(context, cluster).await?;
        let page = self.workers.browse(cluster, &lookup.check()?).await?;
        page.items.into_iter().next().ok_or_else(|| {
            Fault::new(ErrorCode::NotFound, "No such message is waiting on that queue and node.")
                .advise("It may have been delivered or moved. Give `sentAt` if it lies deep in the queue.")
        })
    }

    /// JSON Lines. Whatever would make it incomplete is an error: before the first line if that is
    /// known by then, and otherwise in place of the stream's end.
    pub async fn message_export(
        self: Arc<Self>,
        context: OpContext,
        cluster: ClusterId,
        MessageExport { queue, node, filter }: MessageExport,
    ) -> Result<impl Stream<Item = Result<Vec<u8>>>> {
        let query = MessageQuery { queue, node, filter, limit: Some(EXPORT_PAGE), ..MessageQuery::default() };
        let mut export = Export {
            services: self,
            context,
            cluster,
            query: Some(query),
            ready: None,
            seen: HashSet::new(),
            second_looks: 0,
        };
        let first = export.next_lines().await?;
        let rest = stream::try_unfold(export, async |mut export| {
            Ok(export.next_lines().await?.map(|lines| (lines, export)))
        });
        // An empty chunk would end the response.
        Ok(stream::iter(first.map(Ok))
            .chain(rest)
            .filter(|lines| std::future::ready(!lines.as_ref().is_ok_and(Vec::is_empty))))
    }

    pub async fn dead_letter_list(
        &self,
        context: &OpContext,
        cluster: ClusterId,
        query: &DeadLetterQuery,
    ) -> Result<DeadLetters> {
        self.cluster_record(context, cluster).await?;
        self.workers.dead_letters(cluster, query).await
    }
}

struct Export {
    services: Arc<Services>,
    context: OpContext,
    cluster: ClusterId,
    /// For the next page.
    query: Option<MessageQuery>,
    /// How many were waiting at the start. Without this bound, a busy queue's export would never end.
    ready: Option<usize>,
    /// A queue that changes between pages can repeat a message.
    seen: HashSet<(usize, String)>,
    second_looks: usize,
}

impl Export {
    async fn next_lines(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(query) = self.query.take() else { return Ok(None) };
        self.context = self.services.auth.refreshed(&self.context).await?;
        let page = self.services.message_list(&self.context, self.cluster, query.clone()).await?;
        if let Some(fault) =
            page.nodes.iter().find_map(|node| Some(node.fault.clone()?.about(&node.node_name)))
        {
            return Err(fault.advise("An export is whole or it fails. Choose one node that answers."));
        }
        let mut lines = Vec::new();
        for message in page.items {
            let node = page.nodes.iter().position(|node| node.node == message.node).unwrap_or_default();
            let has_core = page.nodes.get(node).is_some_and(|node| node.channel == Some(Channel::Core));
            if self.seen.insert((node, message.id.clone()))
                && !(has_core && self.has_left(&query, &message).await?)
            {
                serde_json::to_writer(&mut lines, &message).map_err(Fault::internal)?;
                lines.push(b'\n');
            }
        }
        let ready = *self.ready.get_or_insert(page.tally.ready as usize);
        let cursor = page.next_cursor.filter(|_| self.seen.len() < ready);
        self.query = cursor.map(|cursor| MessageQuery { cursor: Some(cursor), ..query });
        Ok(Some(lines))
    }

    /// A consumer can take a message between its listing and its reading, which leaves only a preview.
    /// That would keep the whole file from being imported.
    async fn has_left(&mut self, query: &MessageQuery, message: &Message) -> Result<bool> {
        if message.channel == Channel::Core
            || message.sent_at.is_none()
            || self.second_looks == MAX_SECOND_LOOKS
        {
            return Ok(false);
        }
        self.second_looks += 1;
        let lookup = MessageLookup {
            queue: query.queue.clone(),
            node: message.node.clone(),
            id: message.id.clone(),
            sent_at: message.sent_at,
        };
        // Under the export's filter, the search is no deeper than the read that missed it.
        let (mut browse, filter) = (lookup.check()?, query.clone().check()?.selector);
        browse.selector = browse.selector.map(|since| since.within(filter.as_ref()));
        let page = self.services.workers.browse(self.cluster, &browse).await?;
        Ok(page.items.is_empty() && page.nodes.iter().all(|node| node.fault.is_none()))
    }
}
