//! What taps are called, and which addresses they may be put on.

use crate::change::hazard::is_wildcard;
use crate::diagnosis::is_housekeeping;
use crate::fault::{ErrorCode, Fault, Result};
use crate::id::CaptureId;
use crate::routing::is_matched_by;
use crate::text::{excerpt, fingerprint, label_up_to};

pub const TAP_PREFIX: &str = "brokerdeck.capture.";
/// Another console's taps, which are left alone like our own.
const FOREIGN_TAP_PREFIX: &str = "artemis-studio.capture.";
const DIVERT_SUFFIX: &str = ".divert";
const MAX_PATTERNS: usize = 10;
const CAPTURE_DIGITS: usize = 12;

/// An installation, which is to say its database. All that it makes on a broker has this in its name.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Instance(pub String);

/// That of a tap's address and of its queue. Each node has its own, or a cluster would pass copies between them.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TapName(String);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct AddressPatterns(Vec<String>);

pub fn is_tap(name: &str) -> bool {
    name.starts_with(TAP_PREFIX) || name.starts_with(FOREIGN_TAP_PREFIX)
}

impl Instance {
    pub fn tap_prefix(&self) -> String {
        format!("{TAP_PREFIX}{}.", self.0)
    }

    /// The address is hashed, since it may be long and may hold wildcards or commas.
    pub fn tap(&self, node: &str, capture: CaptureId, address: &str) -> TapName {
        let (node, address) = (fingerprint(node) as u32, fingerprint(address));
        TapName(format!("{}{node:08x}.{}.{address:016x}", self.tap_prefix(), digits(capture)))
    }

    /// The tap that an address, queue or divert is part of, if it is this installation's.
    pub fn tap_of(&self, name: &str) -> Option<TapName> {
        let name = name.strip_suffix(DIVERT_SUFFIX).unwrap_or(name);
        name.starts_with(&self.tap_prefix()).then(|| TapName(name.to_owned()))
    }
}

impl TapName {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Diverts and queues share one space of names.
    pub fn divert(&self) -> String {
        format!("{}{DIVERT_SUFFIX}", self.0)
    }

    pub fn is_of(&self, capture: CaptureId) -> bool {
        self.0.rsplit('.').nth(1) == Some(&digits(capture))
    }
}

fn digits(capture: CaptureId) -> String {
    capture.0.simple().to_string().split_off(32 - CAPTURE_DIGITS)
}

impl AddressPatterns {
    pub fn parse(field: &str, typed: &str) -> Result<Self> {
        let patterns = Self::stored(&label_up_to(1000, field, &typed.replace(['\r', '\n'], ","))?);
        if !(1..=MAX_PATTERNS).contains(&patterns.0.len()) {
            return Err(Fault::invalid(format!(
                "`{field}` must name from 1 to {MAX_PATTERNS} addresses or patterns."
            )));
        }
        patterns.0.iter().try_for_each(|pattern| check(field, pattern)).map(|()| patterns)
    }

    pub fn stored(list: &str) -> Self {
        Self(list.split(',').map(str::trim).filter(|one| !one.is_empty()).map(str::to_owned).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn admits(&self, address: &str) -> bool {
        !is_off_limits(address) && !is_wildcard(address) && self.iter().any(|one| is_matched_by(address, one))
    }
}

impl std::fmt::Display for AddressPatterns {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.join(", "))
    }
}

fn is_off_limits(address: &str) -> bool {
    is_tap(address) || is_housekeeping(address)
}

fn check(field: &str, pattern: &str) -> Result<()> {
    let shown = excerpt(pattern, 100);
    let is_only_taps = [TAP_PREFIX, FOREIGN_TAP_PREFIX].iter().any(|prefix| pattern.starts_with(prefix));
    if is_only_taps || is_housekeeping(pattern) {
        let whose = if is_only_taps { "taps" } else { "what belongs to the broker or to Brokerdeck" };
        return Err(Fault::new(
            ErrorCode::ReservedName,
            format!("{shown} can match only {whose}, which is never tapped."),
        ));
    }
    if pattern.contains("::") {
        return Err(Fault::invalid(format!(
            "`{field}` names a queue with `::`, but a tap is on an address."
        )));
    }
    if pattern.split('.').any(|word| word.len() > 1 && word.contains(['*', '#'])) {
        return Err(Fault::invalid(format!("In {shown}, a wildcard is only part of a word."))
            .advise("Between dots, `*` is one whole word and `#` is any number, as in orders.#."));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use uuid::Uuid;

    use super::*;

    #[test]
    fn a_name_is_stable_and_tells_its_installation_and_capture() {
        let (ours, capture) = (Instance("0a1b2c3d".into()), CaptureId(Uuid::from_u128(0xabc)));
        let name = ours.tap("", capture, "a");
        assert_eq!(name.as_str(), "brokerdeck.capture.0a1b2c3d.84222325.000000000abc.af63dc4c8601ec8c");
        assert!(name.is_of(capture) && !name.is_of(CaptureId::random()));
        assert_eq!(ours.tap_of(&name.divert()), Some(name.clone()));
        assert_eq!(Instance("0a1b2c3".into()).tap_of(name.as_str()), None);
    }

    #[test]
    fn patterns_skip_every_consoles_taps() {
        let all = AddressPatterns::parse("pattern", " #,\r\n").unwrap();
        assert!(all.admits("orders.eu") && all.admits("artemis-studio.jobs"));
        for address in ["brokerdeck.capture.a.b", "artemis-studio.capture.x", "activemq.notifications", "a.#"]
        {
            assert!(!all.admits(address), "{address}");
        }
        for typed in ["brokerdeck.capture.#", "a, artemis-studio.capture.*.x", "$.artemis.internal.#"] {
            assert_eq!(AddressPatterns::parse("pattern", typed).unwrap_err().code, ErrorCode::ReservedName);
        }
        for typed in ["orders*", "a::b", " , "] {
            assert_eq!(AddressPatterns::parse("pattern", typed).unwrap_err().code, ErrorCode::InvalidRequest);
        }
    }
}
