//! Finds a page of clients in a time that hardly depends on the filter.
//!
//! Walking the clients in order fills a page quickly if many match, and the tag index does if few do. The
//! planner cannot tell which holds for a mix of filters, so a bounded walk comes first and the index finishes.

use brokerdeck_model::client::{ClientNode, ClientPlace, ClientSearch, MAX_KEY_CHARS, StoredClient};
use brokerdeck_model::id::ClusterId;
use tokio_postgres::Row;
use tokio_postgres::types::{Json, ToSql};

use crate::connect::{Connection, Reader};
use crate::error::Result;

const MAX_WALKED: i64 = 10_000;

const KEY: &str = "client_key, node_id, connection_id";
const IN_RANGE: &str = "cluster_id = $1 AND (client_key, node_id, connection_id) > ($2, $3, $4) AND client_key >= $2 AND client_key <= $5";
/// The statements are planned for their parameters, which removes the halves that do not apply.
const MATCHES: &str = "(cardinality($6::text[]) = 0 OR tags @> client_tags($1, $6))
                       AND ($7::timestamptz IS NULL OR connected_at > $7)";

#[derive(Debug)]
pub struct FoundClients {
    pub clients: Vec<StoredClient>,
    /// The place of the last one, if there are more.
    pub resume_after: Option<ClientPlace>,
}

impl Reader {
    pub async fn client_nodes(&self, cluster: ClusterId) -> Result<Vec<ClientNode>> {
        let sql = "SELECT id, sample, endpoint, epoch, rows_held, rows_total FROM client_node WHERE cluster_id = $1 ORDER BY id";
        let node = |row: &Row| {
            Ok(ClientNode {
                number: row.try_get(0)?,
                sample: row.try_get::<_, Json<_>>(1)?.0,
                endpoint: row.try_get(2)?,
                epoch: row.try_get(3)?,
                rows_held: row.try_get(4)?,
                rows_total: row.try_get(5)?,
            })
        };
        self.connection().await?.query(sql, &[&cluster.0]).await?.iter().map(node).collect()
    }

    pub async fn client_search(&self, cluster: ClusterId, search: &ClientSearch) -> Result<FoundClients> {
        let snapshot = self.snapshot().await?;
        let mut places = find(&snapshot, cluster, search).await?;
        let has_more = places.len() > search.limit;
        places.truncate(search.limit);

        let sql = "SELECT node_id, profile, sent_at
                   FROM unnest($1::int[], $2::text[]) WITH ORDINALITY AS page (node, id, number)
                   CROSS JOIN LATERAL (SELECT * FROM client_profile WHERE node_id = node AND connection_id = id OFFSET 0) found
                   ORDER BY number";
        let (nodes, ids): (Vec<i32>, Vec<&String>) = places.iter().map(|(_, node, id)| (*node, id)).unzip();
        let rows = snapshot.query(sql, &[&nodes, &ids]).await?;
        snapshot.commit().await?;
        let client = |row: &Row| {
            Ok(StoredClient {
                node: row.try_get(0)?,
                profile: row.try_get::<_, Json<_>>(1)?.0,
                sent_at: row.try_get(2)?,
            })
        };
        Ok(FoundClients {
            clients: rows.iter().map(client).collect::<Result<_>>()?,
            resume_after: places.pop().filter(|_| has_more),
        })
    }
}

/// Client ids tend to follow the protocol and the user, so a great many matches can all lie far down the
/// order. That suits neither the walk nor the index, so the walk starts where both have begun.
async fn first_place(
    connection: &Connection,
    cluster: ClusterId,
    search: &ClientSearch,
) -> Result<ClientPlace> {
    let first_of = |kind| {
        format!(
            "(SELECT min(client_key) FROM client_connection
              WHERE {kind}_tag = client_tag($1, $2, '{kind}') AND client_key >= $3)"
        )
    };
    let sql =
        format!("SELECT greatest($3::text COLLATE \"C\", {}, {})", first_of("protocol"), first_of("user"));
    let start_of = |key| (key, 0, String::new());
    let asked = start_of(search.prefix.clone()).max(search.after.clone().unwrap_or_default());
    let row = connection.query_one(&sql, &[&cluster.0, &search.tags, &asked.0]).await?;
    Ok(asked.max(start_of(row.try_get(0)?)))
}

/// Up to one more than the limit.
async fn find(
    connection: &Connection,
    cluster: ClusterId,
    search: &ClientSearch,
) -> Result<Vec<ClientPlace>> {
    let last_key = search.prefix.clone() + &char::MAX.to_string().repeat(MAX_KEY_CHARS);
    let run = async |sql: &str, (key, node, id): &ClientPlace, limit: usize| {
        let params: [&(dyn ToSql + Sync); 8] =
            [&cluster.0, key, node, id, &last_key, &search.tags, &search.connected_after, &(limit as i64)];
        connection.query_afresh(sql, &params).await
    };
    let place = |row: &Row| {
        Ok::<ClientPlace, tokio_postgres::Error>((row.try_get(0)?, row.try_get(1)?, row.try_get(2)?))
    };

    // The walk's last row is returned even if it does not match, to say where it stopped.
    let walk = format!(
        "SELECT {KEY}, is_match, number = {MAX_WALKED} FROM (
             SELECT {KEY}, coalesce({MATCHES}, false) AS is_match,
                    row_number() OVER (ORDER BY {KEY} ROWS UNBOUNDED PRECEDING) AS number
             FROM client_connection WHERE {IN_RANGE} ORDER BY {KEY} LIMIT {MAX_WALKED}
         ) walked WHERE is_match OR number = {MAX_WALKED} ORDER BY {KEY} LIMIT $8"
    );
    let first = first_place(connection, cluster, search).await?;
    let (mut places, mut stopped_at) = (Vec::new(), None);
    connection.control("SET LOCAL enable_sort = off; SET LOCAL enable_incremental_sort = off").await?;
    for row in run(&walk, &first, search.limit + 1).await? {
        places.extend(row.try_get::<_, bool>(3)?.then(|| place(&row)).transpose()?);
        stopped_at = row.try_get::<_, bool>(4)?.then(|| place(&row)).transpose()?;
    }

    if let Some(after) = stopped_at.filter(|_| places.len() <= search.limit) {
        let only_bitmaps =
            "SET LOCAL enable_sort = on; SET LOCAL enable_seqscan = off; SET LOCAL enable_indexscan = off";
        connection.control(only_bitmaps).await?;
        let rest = format!(
            "SELECT {KEY} FROM client_connection WHERE {IN_RANGE} AND {MATCHES} ORDER BY {KEY} LIMIT $8"
        );
        for row in run(&rest, &after, search.limit + 1 - places.len()).await? {
            places.push(place(&row)?);
        }
    }
    connection.control("SET LOCAL enable_sort = on; SET LOCAL enable_indexscan = on").await?;
    Ok(places)
}
