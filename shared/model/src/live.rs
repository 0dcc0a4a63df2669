//! Lists that are read from the brokers on request, with each row tagged by its node.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::fault::{Fault, Result};
use crate::page::{Page, parse_cursor, parse_limit};
use crate::topology::Site;

#[derive(Debug, Clone, Serialize, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct LiveQuery {
    /// Part of a name, in any case.
    pub q: Option<String>,
    /// From 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

/// One node's part in an answer.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeRead {
    pub node: String,
    pub node_name: String,
    /// Why it adds nothing.
    pub fault: Option<Fault>,
    /// It has more rows than were read.
    pub capped: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LivePage<T> {
    /// By name, with a row for each node that has it.
    pub items: Vec<T>,
    #[schema(required)]
    pub next_cursor: Option<String>,
    /// How many rows match, over all pages.
    pub total: usize,
    pub nodes: Vec<NodeRead>,
    /// Every node answered in full.
    pub complete: bool,
    /// An answer is shared by all viewers for a few seconds.
    pub read_at: DateTime<Utc>,
}

pub trait LiveRow: Clone {
    /// Its name and its node, which order the list.
    fn place(&self) -> (&str, &str);

    /// The names that a search looks in.
    fn names(&self) -> Vec<&str>;

    #[must_use]
    fn at(self, site: &Site) -> Self;
}

impl NodeRead {
    pub fn of<T>(site: &Site, answer: &Result<T>, capped: bool) -> Self {
        Self {
            node: site.node.clone(),
            node_name: site.node_name.clone(),
            fault: answer.as_ref().err().cloned(),
            capped,
        }
    }

    /// Fails if no node answered, so that an error never looks like an empty list.
    pub fn require_any(nodes: &[Self]) -> Result<()> {
        let faults: Option<Vec<_>> =
            nodes.iter().map(|node| Some(node.fault.clone()?.about(&node.node_name))).collect();
        faults.and_then(|faults| faults.into_iter().next()).map_or(Ok(()), Err)
    }

    pub fn is_whole(&self) -> bool {
        self.fault.is_none() && !self.capped
    }
}

impl<T: LiveRow> LivePage<T> {
    pub fn whole(mut items: Vec<T>, nodes: Vec<NodeRead>, read_at: DateTime<Utc>) -> Self {
        items.sort_by(|one, other| one.place().cmp(&other.place()));
        let complete = nodes.iter().all(NodeRead::is_whole);
        Self { total: items.len(), items, next_cursor: None, nodes, complete, read_at }
    }

    pub fn page(&self, query: &LiveQuery) -> Result<Self> {
        let (limit, after) =
            (parse_limit(query.limit)?, parse_cursor::<(String, String)>(query.cursor.as_deref())?);
        let text = query.q.as_deref().unwrap_or_default().trim().to_lowercase();
        let is_match = |row: &&T| row.names().iter().any(|name| name.to_lowercase().contains(&text));
        let matches = Vec::from_iter(self.items.iter().filter(is_match));
        let rest =
            matches.iter().filter(|row| after.as_ref().is_none_or(|(name, node)| row.place() > (name, node)));
        let Page { items, next_cursor } =
            Page::cut(rest.take(limit + 1).map(|row| (*row).clone()).collect(), limit, |row| {
                let (name, node) = row.place();
                (name.to_owned(), node.to_owned())
            });
        Ok(Self { items, next_cursor, total: matches.len(), nodes: self.nodes.clone(), ..*self })
    }
}
