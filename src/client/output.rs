//! Tables and progress. Data goes to standard output, and all else to standard error.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use brokerdeck_model::text::{excerpt, grouped};
use comfy_table::{CellAlignment, Table, presets};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use super::failure::Outcome;

const SPIN_INTERVAL: Duration = Duration::from_millis(100);
const MAX_CELL_CHARS: usize = 200;

/// A heading, and a JSON pointer into each row.
pub type Column = (&'static str, &'static str);

/// A line on a terminal that shows work going on, and is gone when this is dropped.
pub struct Progress {
    bar: ProgressBar,
    activity: &'static str,
}

impl Progress {
    pub fn start(activity: &'static str) -> Self {
        let bar = if io::stderr().is_terminal() { ProgressBar::new_spinner() } else { ProgressBar::hidden() };
        bar.set_style(
            ProgressStyle::with_template("{spinner} {msg} ({elapsed})")
                .unwrap_or_else(|_| ProgressStyle::default_spinner()),
        );
        bar.set_message(activity);
        bar.enable_steady_tick(SPIN_INTERVAL);
        Self { bar, activity }
    }

    pub fn count(&self, done: usize) {
        self.bar.set_message(format!("{}: {}", self.activity, grouped(done as i64)));
    }

    pub fn tell(&self, state: String) {
        self.bar.set_message(state);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// Text from brokers and messages must not be able to steer the terminal.
pub fn printable(text: &str) -> String {
    let is_steering =
        |sign: char| sign.is_control() || matches!(sign, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|sign| if is_steering(sign) { sign.escape_default().to_string() } else { sign.into() })
        .collect()
}

pub fn text(value: &Value) -> String {
    printable(value.as_str().unwrap_or_default())
}

pub fn rows(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn say(line: impl std::fmt::Display) -> Outcome {
    Ok(writeln!(io::stdout(), "{line}")?)
}

pub fn cell(value: Option<&Value>) -> String {
    match value {
        None | Some(Value::Null) => "-".into(),
        Some(Value::Bool(is_set)) => if *is_set { "yes" } else { "" }.into(),
        Some(Value::Number(number)) => {
            number.as_i64().map_or_else(|| format!("{:.1}", number.as_f64().unwrap_or_default()), grouped)
        }
        Some(Value::String(text)) => printable(&excerpt(text, MAX_CELL_CHARS)),
        Some(Value::Array(items)) => Vec::from_iter(items.iter().map(|item| cell(Some(item)))).join(", "),
        Some(other) => printable(&other.to_string()),
    }
}

pub fn print_table(items: &[Value], columns: &[Column]) -> Outcome {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(columns.iter().map(|(heading, _)| heading));
    table.add_rows(
        items
            .iter()
            .map(|item| Vec::from_iter(columns.iter().map(|(_, pointer)| cell(item.pointer(pointer))))),
    );
    for (column, (_, pointer)) in table.column_iter_mut().zip(columns) {
        column.set_padding((0, 2));
        if items.iter().any(|item| item.pointer(pointer).is_some_and(Value::is_number)) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    say(table.trim_fmt())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_cell_is_one_line_of_plain_text_and_unknown_is_not_zero() {
        let cells =
            [json!("a\n\u{1b}[2J注\u{202e}"), json!(null), json!(12345), json!(0.26), json!(["a", "b"])];
        assert_eq!(
            cells.each_ref().map(|value| cell(Some(value))),
            [r"a\n\u{1b}[2J注\u{202e}", "-", "12,345", "0.3", "a, b"]
        );
    }
}
