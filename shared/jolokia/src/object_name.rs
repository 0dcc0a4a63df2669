//! MBean names. An unescaped `*` or `?` would turn one into a pattern that matches other queues.

use brokerdeck_model::queue::{QueueKey, RoutingType};

pub(crate) fn queue(broker: &str, key: &QueueKey) -> String {
    let routing_type = match key.routing_type {
        RoutingType::Anycast => "anycast",
        RoutingType::Multicast => "multicast",
    };
    queue_with(broker, &quote(&key.address), &quote(routing_type), &quote(&key.name))
}

pub(crate) fn every_queue(broker: &str) -> String {
    queue_with(broker, "*", "*", "*")
}

/// A name is unique on its broker, whatever its address.
pub(crate) fn queue_named(broker: &str, name: &str) -> String {
    queue_with(broker, "*", "*", &quote(name))
}

pub(crate) fn queues_of(broker: &str, address: &str) -> String {
    queue_with(broker, &quote(address), "*", "*")
}

/// With no name, every address.
pub(crate) fn address(broker: &str, name: Option<&str>) -> String {
    format!("{broker},component=addresses,address={}", name.map_or("*".into(), quote))
}

/// The addresses whose names are these parts, with anything between them.
pub(crate) fn addresses_like(broker: &str, parts: &[&str]) -> String {
    // The `*` keeps it a pattern when there is one part, since Jolokia shapes the reply to an exact name differently.
    format!("{broker},component=addresses*,address={}", like(parts))
}

pub(crate) fn queues_under(broker: &str, address_prefix: &str) -> String {
    queue_with(broker, &like(&[address_prefix, ""]), "*", "*")
}

/// With no address, every divert.
pub(crate) fn diverts_of(broker: &str, source: Option<&str>) -> String {
    format!("{},subcomponent=diverts,divert=*", address(broker, source))
}

pub(crate) fn every_bridge(broker: &str) -> String {
    format!("{broker},component=bridges,name=*")
}

fn queue_with(broker: &str, address: &str, routing_type: &str, name: &str) -> String {
    format!(
        "{broker},component=addresses,address={address},subcomponent=queues,routing-type={routing_type},queue={name}"
    )
}

fn quote(value: &str) -> String {
    like(&[value])
}

fn like(parts: &[&str]) -> String {
    format!("\"{}\"", Vec::from_iter(parts.iter().map(|part| escaped(part))).join("*"))
}

fn escaped(value: &str) -> String {
    let mut escaped = String::new();
    for character in value.chars() {
        match character {
            '"' | '\\' | '*' | '?' => escaped.extend(['\\', character]),
            '\n' => escaped.push_str("\\n"),
            _ => escaped.push(character),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_jmx_reserves_is_escaped() {
        for (name, quoted) in [
            ("a*", r#""a\*""#),
            ("a?b", r#""a\?b""#),
            ("a\"b\\", r#""a\"b\\""#),
            ("a\nb", r#""a\nb""#),
            ("/a,b=c:注文!", r#""/a,b=c:注文!""#),
        ] {
            assert_eq!(quote(name), quoted);
        }
    }
}
