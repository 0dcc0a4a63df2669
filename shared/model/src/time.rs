//! Times in requests.

use chrono::{DateTime, Datelike, Utc};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

/// RFC 3339. A time without a zone is refused, since any guess would be hours out for someone.
pub(crate) fn optional<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<DateTime<Utc>>, D::Error> {
    let expected = || D::Error::custom("expected a time with its zone, such as 2030-01-31T00:00:00Z");
    let text = Option::<String>::deserialize(deserializer).map_err(|_| expected())?;
    text.map(|text| parse(&text).ok_or_else(expected)).transpose()
}

fn parse(text: &str) -> Option<DateTime<Utc>> {
    // In a query string, an offset's unescaped `+` arrives as a space.
    let with_plus = || text.rsplit_once(' ').map(|(time, offset)| format!("{time}+{offset}"))?.parse().ok();
    let time: DateTime<Utc> = text.parse().ok().or_else(with_plus)?;
    (1..=9999).contains(&time.year()).then_some(time)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_needs_its_zone_however_that_is_written() {
        let noon = DateTime::from_timestamp(1_893_499_200, 0);
        for text in ["2030-01-01T12:00:00Z", "2030-01-01 13:00:00+01:00", "2030-01-01T13:00:00 01:00"] {
            assert_eq!(parse(text), noon, "{text}");
        }
        for text in ["2030-01-01", "2030-01-01 12:00", "2030-01-01T12:00:00", "-9999-01-01T00:00:00Z"] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
