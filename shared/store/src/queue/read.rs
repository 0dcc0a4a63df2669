//! Reads of the grid. Each comes with the cluster's facts from the same snapshot, so that cells and
//! the sources they belong to always agree. Users' text reaches SQL only as parameters.

use std::collections::HashMap;

use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::queue::{
    QueueCursor, QueueFilter, QueueKey, QueueSearch, QueueSort, RoutingType, SortField, StoredQueue,
};
use brokerdeck_model::text::storable;
use futures_util::try_join;
use tokio_postgres::types::ToSql;

use super::{COLUMNS, EXTRA_COLUMN, JOIN_CELLS, group, key};
use crate::connect::{Connection, Reader};
use crate::error::Result;
use crate::facts;

/// As in the indexes on `queue`.
const SORT_NAME: &str = "left(search_text, 200)";

#[derive(Debug)]
pub struct GridPage {
    pub facts: ClusterFacts,
    /// Up to one more than the limit.
    pub queues: Vec<(QueueCursor, StoredQueue)>,
    pub total: i64,
}

impl Reader {
    pub async fn queue_page(&self, cluster: ClusterId, search: &QueueSearch) -> Result<Option<GridPage>> {
        let snapshot = self.snapshot().await?;
        let (facts, queues, matches) = try_join!(
            facts::find(&snapshot, cluster),
            page(&snapshot, cluster, search),
            count(&snapshot, cluster, search)
        )?;
        snapshot.commit().await?;
        Ok(facts.map(|facts| GridPage { total: matches.unwrap_or(facts.queue_count), facts, queues }))
    }

    pub async fn queue_find(
        &self,
        cluster: ClusterId,
        key: &QueueKey,
    ) -> Result<Option<(ClusterFacts, Option<StoredQueue>)>> {
        let sql = format!(
            "SELECT {COLUMNS} FROM queue {JOIN_CELLS}
             WHERE cluster_id = $1 AND {SORT_NAME} = left($2, 200) AND name = $3 AND address = $4 AND multicast = $5"
        );
        let (name, address) = (storable(&key.name), storable(&key.address));
        let is_multicast = key.routing_type == RoutingType::Multicast;
        let snapshot = self.snapshot().await?;
        let facts = facts::find(&snapshot, cluster).await?;
        let rows =
            snapshot.query(&sql, &[&cluster.0, &key.search_text(), &name, &address, &is_multicast]).await?;
        snapshot.commit().await?;
        let queue = group(&rows, |_, _| Ok(()))?.pop().map(|((), queue)| queue);
        Ok(facts.map(|facts| (facts, queue)))
    }

    /// The deepest, if nodes have it on different addresses.
    pub async fn queue_key_find(&self, cluster: ClusterId, name: &str) -> Result<Option<QueueKey>> {
        let sql = "SELECT id, name, address, multicast FROM queue WHERE cluster_id = $1 AND name = $2 ORDER BY message_count";
        self.connection()
            .await?
            .query_opt(sql, &[&cluster.0, &storable(name)])
            .await?
            .as_ref()
            .map(key)
            .transpose()
    }

    /// Every cluster, with its deepest queues that hold messages.
    pub async fn queue_deepest_by_cluster(
        &self,
        limit: usize,
    ) -> Result<Vec<(ClusterFacts, Vec<StoredQueue>)>> {
        let sql = format!(
            "SELECT {COLUMNS}, cluster.id FROM cluster CROSS JOIN LATERAL (
                 SELECT * FROM queue WHERE cluster_id = cluster.id AND -message_count < 0
                 ORDER BY -message_count, {SORT_NAME}, id LIMIT $1
             ) queue {JOIN_CELLS}
             ORDER BY cluster.id, -queue.message_count, {SORT_NAME}, queue.id"
        );
        let snapshot = self.snapshot().await?;
        let clusters = facts::list(&snapshot).await?;
        let rows = snapshot.query(&sql, &[&(limit as i64)]).await?;
        snapshot.commit().await?;
        let mut deepest = HashMap::<_, Vec<_>>::new();
        for (cluster, queue) in group(&rows, |_, row| Ok(ClusterId(row.try_get(EXTRA_COLUMN)?)))? {
            deepest.entry(cluster).or_default().push(queue);
        }
        let with_queues = |facts: ClusterFacts| {
            let queues = deepest.remove(&facts.id).unwrap_or_default();
            (facts, queues)
        };
        Ok(clusters.into_iter().map(with_queues).collect())
    }
}

/// A WHERE clause built for one set of filters, so that each set gets its own plan.
struct Conditions<'a> {
    sql: String,
    params: Vec<&'a (dyn ToSql + Sync)>,
}

impl<'a> Conditions<'a> {
    fn new(cluster: &'a ClusterId, search: &'a QueueSearch) -> Self {
        let mut conditions = Self { sql: "cluster_id = $1".into(), params: vec![&cluster.0] };
        if let Some(text) = &search.text {
            let text = conditions.bind(text);
            conditions.and(&format!("strpos(search_text, {text}) > 0"));
        }
        match search.only {
            Some(QueueFilter::WithMessages) => conditions.and("-message_count < 0"),
            Some(QueueFilter::NoConsumer) => conditions.and("-message_count < 0 AND consumer_count = 0"),
            Some(QueueFilter::Paused) => conditions.and("paused"),
            None => {}
        }
        if search.hide_internal {
            conditions.and("NOT internal");
        }
        if search.hide_temporary {
            conditions.and("NOT temporary");
        }
        conditions
    }

    fn bind(&mut self, value: &'a (dyn ToSql + Sync)) -> String {
        self.params.push(value);
        format!("${}", self.params.len())
    }

    fn and(&mut self, condition: &str) {
        self.sql = format!("{} AND {condition}", self.sql);
    }
}

/// The number that rows are ordered by before their name. It is negated for a descending sort, so
/// that one row comparison, which an index can serve, finds the next page.
fn rank(sort: QueueSort) -> Option<String> {
    let figure = match sort.field {
        SortField::Name => return None,
        SortField::MessageCount => "message_count",
        SortField::ConsumerCount => "consumer_count",
        SortField::DeliveringCount => "delivering_count",
        SortField::ScheduledCount => "scheduled_count",
        SortField::InRate => "least(coalesce(in_rate * 1000, -1), 1e15)::bigint",
        SortField::OutRate => "least(coalesce(out_rate * 1000, -1), 1e15)::bigint",
    };
    Some(if sort.descending { format!("-{figure}") } else { figure.to_owned() })
}

async fn page(
    connection: &Connection,
    cluster: ClusterId,
    search: &QueueSearch,
) -> Result<Vec<(QueueCursor, StoredQueue)>> {
    let rank = rank(search.sort);
    let (direction, beyond) =
        if rank.is_none() && search.sort.descending { ("DESC", "<") } else { ("ASC", ">") };
    let keys: Vec<&str> = rank.as_deref().into_iter().chain([SORT_NAME, "id"]).collect();

    let limit = search.limit as i64 + 1;
    let mut conditions = Conditions::new(&cluster, search);
    if let Some(after) = &search.after {
        let mut place = Vec::from_iter(rank.is_some().then(|| conditions.bind(&after.rank)));
        place.extend([conditions.bind(&after.name), conditions.bind(&after.id.0)]);
        conditions.and(&format!("({}) {beyond} ({})", keys.join(", "), place.join(", ")));
    }
    let limit = conditions.bind(&limit);
    let order = keys.iter().map(|key| format!("{key} {direction}")).collect::<Vec<_>>().join(", ");
    let sql = format!(
        "SELECT {COLUMNS}, rank, sort_name FROM (
             SELECT id, name, address, multicast, {rank} AS rank, {SORT_NAME} AS sort_name FROM queue
             WHERE {conditions} ORDER BY {order} LIMIT {limit}
         ) queue {JOIN_CELLS}
         ORDER BY rank, sort_name {direction}, queue.id {direction}",
        rank = rank.as_deref().unwrap_or("0::bigint"),
        conditions = conditions.sql,
    );
    group(&connection.query(&sql, &conditions.params).await?, |id, row| {
        Ok(QueueCursor {
            sort: search.sort,
            rank: row.try_get(EXTRA_COLUMN)?,
            name: row.try_get(EXTRA_COLUMN + 1)?,
            id,
        })
    })
}

/// `None` without a filter, since the owner keeps that count.
async fn count(connection: &Connection, cluster: ClusterId, search: &QueueSearch) -> Result<Option<i64>> {
    if !search.is_filtered() {
        return Ok(None);
    }
    let Conditions { sql, params } = Conditions::new(&cluster, search);
    Ok(connection.query_one(&format!("SELECT count(*) FROM queue WHERE {sql}"), &params).await?.try_get(0)?)
}
