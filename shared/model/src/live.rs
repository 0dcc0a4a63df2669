//! Lists that are read from the brokers on request, with each row tagged by its node.

use std::borrow::Cow;
use std::cmp::Ordering;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::fault::{Fault, Result};
use crate::page::{Page, foreign_cursor, parse_cursor, parse_limit};
use crate::text::{excerpt, given};
use crate::topology::Site;

#[derive(Debug, Clone, Default, Serialize, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct LiveQuery {
    /// Part of any of a row's texts, in any case.
    pub q: Option<String>,
    /// A node's id or name.
    pub node: Option<String>,
    /// This and the next three match exactly, in a list whose rows have that field.
    pub address: Option<String>,
    pub queue: Option<String>,
    pub connection_id: Option<String>,
    pub session_id: Option<String>,
    /// A field of the rows, after `-` for the largest first.
    pub sort: Option<String>,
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
    /// How many rows were read, and how many it has. Null unless it is capped.
    pub rows_read: Option<usize>,
    pub rows_total: Option<usize>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LivePage<T> {
    /// What several nodes have has a row for each.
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

/// The first of a broker's rows, and how many it has.
#[derive(Debug)]
pub struct Listed<T> {
    pub rows: Vec<T>,
    pub total: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cell<'a> {
    Number(i64),
    Text(Cow<'a, str>),
    Unknown,
}

/// A field's name in JSON, and its value.
pub type Column<T> = (&'static str, fn(&T) -> Cell<'_>);

pub trait LiveRow: Clone + 'static {
    /// What can be searched and sorted by. The first gives the usual order.
    const COLUMNS: &[Column<Self>];

    /// Its name or id, and its node. Together they are unique.
    fn place(&self) -> (&str, &str);

    #[must_use]
    fn at(self, site: &Site) -> Self;
}

impl<'a> Cell<'a> {
    pub fn text(text: &'a str) -> Self {
        Self::Text(text.into())
    }

    pub fn given(text: &'a Option<String>) -> Self {
        text.as_deref().map_or(Self::Unknown, Self::text)
    }

    pub fn time(time: Option<DateTime<Utc>>) -> Self {
        time.map_or(Self::Unknown, |time| Self::Number(time.timestamp_millis()))
    }
}

impl<T> Listed<T> {
    pub fn first(mut rows: Vec<T>, limit: usize) -> Self {
        let total = rows.len();
        rows.truncate(limit);
        Self { rows, total }
    }
}

impl NodeRead {
    pub fn of<T>(site: &Site, answer: &Result<T>) -> Self {
        let (node, node_name, fault) =
            (site.node.clone(), site.node_name.clone(), answer.as_ref().err().cloned());
        Self { node, node_name, fault, capped: false, rows_read: None, rows_total: None }
    }

    pub fn is_whole(&self) -> bool {
        self.fault.is_none() && !self.capped
    }
}

impl<T: LiveRow> LivePage<T> {
    /// Fails if no node answered, so that an error never looks like an empty list.
    pub fn merge(sites: &[Site], answers: Vec<Result<Listed<T>>>, read_at: DateTime<Utc>) -> Result<Self> {
        let (mut items, mut nodes) = (Vec::new(), Vec::new());
        for (site, answer) in sites.iter().zip(answers) {
            let mut node = NodeRead::of(site, &answer);
            if let Ok(Listed { rows, total }) = answer {
                if total > rows.len() {
                    (node.capped, node.rows_read, node.rows_total) = (true, Some(rows.len()), Some(total));
                }
                items.extend(rows.into_iter().map(|row| row.at(site)));
            }
            nodes.push(node);
        }
        Self::new(items, nodes, read_at)
    }

    pub fn page(&self, query: &LiveQuery) -> Result<Self> {
        let sort = given(&query.sort).map_or(T::COLUMNS[0].0, str::trim);
        let (is_descending, cell) =
            (sort.starts_with('-'), column::<T>(sort.trim_start_matches(['-', '+']))?);
        let compare = |one: &(Cell, (&str, &str)), other: &(Cell, (&str, &str))| {
            let is_reversed = is_descending && one.0 != Cell::Unknown && other.0 != Cell::Unknown;
            if is_reversed { other.0.cmp(&one.0) } else { one.0.cmp(&other.0) }
                .then_with(|| one.1.cmp(&other.1))
        };
        let nodes = self.nodes_named(given(&query.node))?;
        let mut rows = self.matching(query, &nodes)?;
        let total = rows.len();
        if let Some((its_sort, after, name, node)) =
            parse_cursor::<(String, Cell, String, String)>(query.cursor.as_deref())?
        {
            if its_sort != sort {
                return Err(foreign_cursor());
            }
            let after = (after, (name.as_str(), node.as_str()));
            rows.retain(|row| compare(&(cell(row), row.place()), &after) == Ordering::Greater);
        }
        rows.sort_by(|one, other| compare(&(cell(one), one.place()), &(cell(other), other.place())));
        let page =
            Page::cut(rows, parse_limit(query.limit)?, |row| (sort, cell(row), row.place().0, row.place().1));
        let items = page.items.into_iter().cloned().collect();
        Ok(Self { next_cursor: page.next_cursor, total, ..Self::new(items, nodes, self.read_at)? })
    }

    fn new(items: Vec<T>, nodes: Vec<NodeRead>, read_at: DateTime<Utc>) -> Result<Self> {
        let faults: Option<Vec<_>> =
            nodes.iter().map(|node| Some(node.fault.clone()?.about(&node.node_name))).collect();
        faults.and_then(|faults| faults.into_iter().next()).map_or(Ok(()), Err)?;
        Ok(Self {
            total: items.len(),
            items,
            next_cursor: None,
            complete: nodes.iter().all(NodeRead::is_whole),
            nodes,
            read_at,
        })
    }

    fn nodes_named(&self, wanted: Option<&str>) -> Result<Vec<NodeRead>> {
        let is_wanted = |node: &&NodeRead| {
            wanted
                .is_none_or(|wanted| [&node.node, &node.node_name].iter().any(|name| *name == wanted.trim()))
        };
        let nodes = Vec::from_iter(self.nodes.iter().filter(is_wanted).cloned());
        if nodes.is_empty() {
            Err(Fault::missing(&format!("node {}", wanted.unwrap_or_default())))
        } else {
            Ok(nodes)
        }
    }

    fn matching(&self, query: &LiveQuery, nodes: &[NodeRead]) -> Result<Vec<&T>> {
        let exact = [
            ("address", &query.address),
            ("queue", &query.queue),
            ("connectionId", &query.connection_id),
            ("sessionId", &query.session_id),
        ];
        let exact = exact.into_iter().filter_map(|(name, value)| {
            given(value).map(|value| Ok((column::<T>(name)?, Cell::text(value))))
        });
        let (exact, text) =
            (exact.collect::<Result<Vec<_>>>()?, given(&query.q).unwrap_or_default().trim().to_lowercase());
        let has_text = |row: &T| {
            T::COLUMNS
                .iter()
                .any(|(_, cell)| matches!(cell(row), Cell::Text(own) if own.to_lowercase().contains(&text)))
        };
        let is_match = |row: &&T| {
            nodes.iter().any(|node| node.node == row.place().1)
                && exact.iter().all(|(cell, value)| cell(row) == *value)
                && (text.is_empty() || has_text(row))
        };
        Ok(self.items.iter().filter(is_match).collect())
    }
}

fn column<T: LiveRow>(name: &str) -> Result<fn(&T) -> Cell<'_>> {
    T::COLUMNS.iter().find(|(own, _)| *own == name).map(|(_, cell)| *cell).ok_or_else(|| {
        let names = Vec::from_iter(T::COLUMNS.iter().map(|(name, _)| *name)).join(", ");
        Fault::invalid(format!("This list cannot be filtered or sorted by `{}`.", excerpt(name, 100)))
            .advise(format!("Its fields are {names}."))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fault::ErrorCode;
    use crate::id::BrokerId;
    use crate::routing::Address;

    fn site(name: &str) -> Site {
        Site {
            node: format!("id-{name}"),
            node_name: name.into(),
            broker: Ok(BrokerId::random()),
            is_ambiguous: false,
        }
    }

    fn listed(rows: &[(&str, i64)], limit: usize) -> Result<Listed<Address>> {
        let address = |(name, queue_count): &(&str, i64)| Address {
            node: String::new(),
            node_name: String::new(),
            name: name.to_string(),
            routing_types: Vec::new(),
            queue_count: *queue_count,
            internal: false,
        };
        Ok(Listed::first(rows.iter().map(address).collect(), limit))
    }

    #[test]
    fn pages_follow_the_sort_across_nodes_and_say_what_is_missing() {
        let down = Fault::new(ErrorCode::BrokerUnreachable, "Down.");
        let answers =
            vec![listed(&[("a", 1), ("b", 5), ("z", 9)], 2), listed(&[("a", 5), ("c", 2)], 9), Err(down)];
        let all =
            LivePage::merge(&["east", "west", "north"].map(site), answers, DateTime::UNIX_EPOCH).unwrap();
        assert_eq!(
            (all.complete, all.nodes[0].rows_read, all.nodes[0].rows_total),
            (false, Some(2), Some(3))
        );

        let (mut query, mut seen) = (
            LiveQuery { sort: Some("-queueCount".into()), limit: Some(1), ..LiveQuery::default() },
            Vec::new(),
        );
        while seen.is_empty() || query.cursor.is_some() {
            let page = all.page(&query).unwrap();
            seen.extend(page.items.iter().map(|row| format!("{} {}", row.name, row.node_name)));
            query.cursor = page.next_cursor;
        }
        assert_eq!(seen, ["a west", "b east", "c west", "a east"]);

        let on = |node: &str| all.page(&LiveQuery { node: Some(node.into()), ..LiveQuery::default() });
        assert!(on("west").unwrap().complete);
        assert_eq!(on("north").unwrap_err().detail, "north: Down.");
        assert!(
            all.page(&LiveQuery { queue: Some("a".into()), ..LiveQuery::default() })
                .unwrap_err()
                .detail
                .contains("`queue`")
        );
    }
}
