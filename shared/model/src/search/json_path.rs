//! Paths into a JSON body, such as `order.items[0].sku`. A name that meets an array is tried on each element.

use serde_json::Value;

pub(super) fn steps(path: &str) -> Vec<String> {
    let path = path.strip_prefix('$').filter(|rest| rest.starts_with(['.', '['])).unwrap_or(path);
    let steps = path.split(['.', '[', ']']).map(|step| step.trim().trim_matches(['"', '\'']));
    steps.filter(|step| !step.is_empty() && *step != "*").map(str::to_owned).collect()
}

/// The first value at the path that is `wanted`, or with none wanted, the first at all.
pub(super) fn find<'a>(value: &'a Value, steps: &[String], wanted: Option<&str>) -> Option<&'a Value> {
    match (value, steps) {
        (_, []) if wanted.is_none_or(|wanted| is_written(value, wanted)) => Some(value),
        (Value::Array(items), [step, rest @ ..]) if let Ok(index) = step.parse::<usize>() => {
            find(items.get(index)?, rest, wanted)
        }
        (Value::Array(items), _) => items.iter().find_map(|item| find(item, steps, wanted)),
        (Value::Object(fields), [step, rest @ ..]) => find(fields.get(step)?, rest, wanted),
        _ => None,
    }
}

/// Whole numbers are compared as digits, which keeps all 64 bits of them.
pub(super) fn is_written(value: &Value, wanted: &str) -> bool {
    match value {
        Value::String(text) => text == wanted,
        Value::Number(number) if number.is_f64() => number.as_f64() == wanted.parse().ok(),
        Value::Number(number) => number.to_string() == wanted,
        Value::Bool(flag) => wanted.eq_ignore_ascii_case(&flag.to_string()),
        Value::Null => wanted == "null",
        Value::Array(_) | Value::Object(_) => false,
    }
}
