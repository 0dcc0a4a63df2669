//! Searching, sorting and paging the grid.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::QueueKey;
use crate::fault::{Fault, Result};
use crate::id::QueueId;
use crate::page::{foreign_cursor, parse_cursor, parse_limit};
use crate::text::storable;

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct QueueQuery {
    /// Text that the name or address contains, in any case. It has no wildcards.
    pub q: Option<String>,
    /// `name`, `messageCount`, `consumerCount`, `deliveringCount`, `scheduledCount`, `inRate` or
    /// `outRate`, with a leading `-` for descending. The default is `-messageCount`.
    pub sort: Option<String>,
    #[param(inline)]
    pub only: Option<QueueFilter>,
    pub hide_internal: Option<bool>,
    pub hide_temporary: Option<bool>,
    /// From 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum QueueFilter {
    WithMessages,
    /// Holds messages, and has no consumer on any node.
    NoConsumer,
    Paused,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum SortField {
    Name,
    MessageCount,
    ConsumerCount,
    DeliveringCount,
    ScheduledCount,
    InRate,
    OutRate,
}

const SORT_FIELDS: [(&str, SortField); 7] = [
    ("name", SortField::Name),
    ("messageCount", SortField::MessageCount),
    ("consumerCount", SortField::ConsumerCount),
    ("deliveringCount", SortField::DeliveringCount),
    ("scheduledCount", SortField::ScheduledCount),
    ("inRate", SortField::InRate),
    ("outRate", SortField::OutRate),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct QueueSort {
    pub field: SortField,
    pub descending: bool,
}

impl FromStr for QueueSort {
    type Err = Fault;

    fn from_str(typed: &str) -> Result<Self> {
        let name = typed.trim_start_matches(['-', '+', ' ']);
        let Some((_, field)) = SORT_FIELDS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
        else {
            let known = SORT_FIELDS.map(|(name, _)| name).join(", ");
            return Err(Fault::invalid(format!("Queues cannot be sorted by `{name}`."))
                .advise(format!("Use one of {known}, with a leading - for descending.")));
        };
        Ok(Self { field, descending: typed.starts_with('-') })
    }
}

/// The place of a row in one order.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct QueueCursor {
    pub sort: QueueSort,
    pub rank: i64,
    pub name: String,
    pub id: QueueId,
}

/// A checked `QueueQuery`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct QueueSearch {
    /// Folded like `QueueKey::search_text`.
    pub text: Option<String>,
    pub only: Option<QueueFilter>,
    pub hide_internal: bool,
    pub hide_temporary: bool,
    pub sort: QueueSort,
    pub after: Option<QueueCursor>,
    pub limit: usize,
}

impl QueueQuery {
    pub fn check(&self) -> Result<QueueSearch> {
        let sort = self.sort.as_deref().filter(|sort| !sort.is_empty()).unwrap_or("-messageCount").parse()?;
        let after: Option<QueueCursor> = parse_cursor(self.cursor.as_deref())?;
        if after.as_ref().is_some_and(|cursor| cursor.sort != sort || cursor.name.contains('\0')) {
            return Err(foreign_cursor());
        }
        Ok(QueueSearch {
            text: self.q.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(fold),
            only: self.only,
            hide_internal: self.hide_internal.unwrap_or(false),
            hide_temporary: self.hide_temporary.unwrap_or(false),
            sort,
            after,
            limit: parse_limit(self.limit)?,
        })
    }
}

impl QueueSearch {
    pub fn is_filtered(&self) -> bool {
        self.text.is_some() || self.only.is_some() || self.hide_internal || self.hide_temporary
    }
}

impl QueueKey {
    /// What searches match and name order compares. It is folded here, so that neither depends on
    /// the database's locale.
    pub fn search_text(&self) -> String {
        if self.address == self.name {
            fold(&self.name)
        } else {
            fold(&format!("{}\n{}", self.name, self.address))
        }
    }
}

/// Letter by letter, because `str::to_lowercase` treats the end of a word specially.
fn fold(text: &str) -> String {
    storable(text).chars().flat_map(char::to_lowercase).collect()
}
