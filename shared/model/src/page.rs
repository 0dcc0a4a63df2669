//! Lists, and the opaque cursors that continue them.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use crate::fault::{Fault, Result};

const DEFAULT_LIMIT: u32 = 100;
const MAX_LIMIT: u32 = 1000;

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Pass as `cursor` for the next page. Null on the last page.
    #[schema(required)]
    pub next_cursor: Option<String>,
}

impl<T> Page<T> {
    pub fn whole(items: Vec<T>) -> Self {
        Self { items, next_cursor: None }
    }

    /// Makes a page from up to `limit + 1` items; the extra one only proves that more exist.
    pub fn cut<C: Serialize>(mut items: Vec<T>, limit: usize, position: impl Fn(&T) -> C) -> Self {
        let has_more = items.len() > limit;
        items.truncate(limit);
        let last = items.last().filter(|_| has_more);
        Self { next_cursor: last.and_then(|item| cursor(&position(item))), items }
    }
}

pub fn cursor(position: &impl Serialize) -> Option<String> {
    serde_json::to_vec(position).ok().map(|json| URL_SAFE_NO_PAD.encode(json))
}

pub fn parse_limit(limit: Option<u32>) -> Result<usize> {
    match limit.unwrap_or(DEFAULT_LIMIT) {
        limit @ 1..=MAX_LIMIT => Ok(limit as usize),
        limit => Err(Fault::invalid(format!("`limit` is {limit}, but must be from 1 to {MAX_LIMIT}."))),
    }
}

/// An empty cursor means the first page, which is what a shell loop sends.
pub fn parse_cursor<C: DeserializeOwned>(cursor: Option<&str>) -> Result<Option<C>> {
    let Some(cursor) = cursor.filter(|cursor| !cursor.is_empty()) else { return Ok(None) };
    let json = URL_SAFE_NO_PAD.decode(cursor).map_err(|_| foreign_cursor())?;
    serde_json::from_slice(&json).map(Some).map_err(|_| foreign_cursor())
}

pub fn foreign_cursor() -> Fault {
    Fault::invalid("The cursor does not belong to this list.")
        .advise("Pass `nextCursor` back unchanged, with the same `sort`.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_points_at_the_last_item_kept() {
        let page = Page::cut(vec![5, 6, 7], 2, |item| *item);
        assert_eq!(page.items, [5, 6]);
        assert_eq!(parse_cursor(page.next_cursor.as_deref()), Ok(Some(6)));
        assert_eq!(Page::cut(vec![5, 6], 2, |item| *item).next_cursor, None);
    }

    #[test]
    fn bad_cursors_and_limits_are_refused() {
        assert_eq!(parse_cursor::<i32>(Some("")), Ok(None));
        assert_eq!(parse_cursor::<i32>(Some("%%")), Err(foreign_cursor()));
        assert_eq!(parse_limit(None), Ok(100));
        assert!(parse_limit(Some(0)).is_err() && parse_limit(Some(1001)).is_err());
    }
}
