//! The times in a broker's listings, which are Java's `Date.toString()` in the broker's time zone.

use chrono::{DateTime, FixedOffset, NaiveDateTime, TimeZone, Utc};
use chrono_tz::{OffsetName, Tz};

/// An abbreviation such as CST means several zones, so without the JVM's own zone it gives `None`.
pub(crate) fn parse(text: &str, zone: Option<Tz>) -> Option<DateTime<Utc>> {
    let [_, month, day, time, abbreviation, year] = Vec::from_iter(text.split(' '))[..] else { return None };
    let local =
        NaiveDateTime::parse_from_str(&format!("{year} {month} {day} {time}"), "%Y %b %d %H:%M:%S").ok()?;
    match abbreviation.strip_prefix("GMT").or(abbreviation.strip_prefix("UTC")) {
        Some("") => Some(local.and_utc()),
        Some(offset) => {
            Some(local.and_local_timezone(offset.parse::<FixedOffset>().ok()?).single()?.to_utc())
        }
        None => {
            // The hour that is repeated when the clocks go back has two abbreviations.
            let readings = zone?.from_local_datetime(&local);
            let latest = readings.latest().filter(|time| time.offset().abbreviation() == Some(abbreviation));
            Some(latest.or(readings.earliest())?.to_utc())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_in_the_brokers_zone_or_not_at_all() {
        for (text, zone, expected) in [
            ("Fri Dec 25 11:54:38 UTC 2026", None, Some("2026-12-25T11:54:38Z")),
            ("Fri Dec 25 11:54:38 GMT+05:30 2026", None, Some("2026-12-25T06:24:38Z")),
            ("Fri Dec 25 11:54:38 CST 2026", Some(Tz::Asia__Shanghai), Some("2026-12-25T03:54:38Z")),
            ("Fri Dec 25 11:54:38 CST 2026", Some(Tz::America__Chicago), Some("2026-12-25T17:54:38Z")),
            ("Sun Oct 25 02:30:00 CEST 2026", Some(Tz::Europe__Berlin), Some("2026-10-25T00:30:00Z")),
            ("Sun Oct 25 02:30:00 CET 2026", Some(Tz::Europe__Berlin), Some("2026-10-25T01:30:00Z")),
            ("Fri Dec 25 11:54:38 CST 2026", None, None),
            ("soon", None, None),
        ] {
            assert_eq!(parse(text, zone), expected.map(|time| time.parse().unwrap()), "{text}");
        }
    }
}
