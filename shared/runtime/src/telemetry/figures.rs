//! Metrics that are read from the process's own state at the moment of asking.
//!
//! Nothing is kept between scrapes, so a series ends with the thing that it describes. A scrape writes
//! them straight to text: the SDK would take ten times the memory, and merge series past its limit.

use std::fmt::Write;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use opentelemetry::KeyValue;
use opentelemetry::metrics::{AsyncInstrument, Meter};

pub type Labels<'a> = [(&'static str, &'a str)];

#[derive(Debug)]
pub struct Figure {
    /// As in OTLP. Prometheus gets underscores, and `_total` after a counter.
    name: &'static str,
    help: &'static str,
    is_counter: bool,
}

impl Figure {
    pub const fn gauge(name: &'static str, help: &'static str) -> Self {
        Self { name, help, is_counter: false }
    }

    pub const fn counter(name: &'static str, help: &'static str) -> Self {
        Self { name, help, is_counter: true }
    }
}

/// Takes the values of one reading.
pub struct Sheet<'a>(Target<'a>);

enum Target<'a> {
    Text(&'a mut [Family]),
    Instrument(&'a Figure, &'a dyn AsyncInstrument<f64>),
}

impl Sheet<'_> {
    /// An unknown value gives no series.
    pub fn put(&mut self, figure: &Figure, labels: &Labels, value: impl Into<Option<f64>>) {
        let Some(value) = value.into().filter(|value| value.is_finite()) else { return };
        match &mut self.0 {
            Target::Text(families) => {
                if let Some(family) = families.iter_mut().find(|family| family.figure.name == figure.name) {
                    family.add(labels, value);
                }
            }
            Target::Instrument(wanted, instrument) if wanted.name == figure.name => {
                let attributes = labels.iter().map(|(name, value)| KeyValue::new(*name, value.to_string()));
                instrument.observe(value, &Vec::from_iter(attributes));
            }
            Target::Instrument(..) => {}
        }
    }

    /// Whether the values go to OTLP, where a figure may have 2,000 series at most.
    pub fn is_pushed(&self) -> bool {
        matches!(self.0, Target::Instrument(..))
    }
}

/// The figures are exported until this is dropped.
#[must_use]
pub struct Observation(#[expect(dead_code, reason = "it keeps the source alive")] Arc<Source>);

struct Source {
    figures: &'static [Figure],
    read: Box<dyn Fn(&mut Sheet) + Send + Sync>,
}

static SOURCES: Mutex<Vec<Weak<Source>>> = Mutex::new(Vec::new());
static PUSHED: OnceLock<Meter> = OnceLock::new();

/// `read` is called on a thread that may block. A figure belongs to one observation.
pub fn observe(figures: &'static [Figure], read: impl Fn(&mut Sheet) + Send + Sync + 'static) -> Observation {
    let source = Arc::new(Source { figures, read: Box::new(read) });
    sources().push(Arc::downgrade(&source));
    if let Some(meter) = PUSHED.get() {
        figures.iter().for_each(|figure| register(meter, figure, Arc::downgrade(&source)));
    }
    Observation(source)
}

pub(super) fn push_through(meter: Meter) {
    PUSHED.get_or_init(|| meter);
}

fn register(meter: &Meter, figure: &'static Figure, source: Weak<Source>) {
    let read = move |instrument: &dyn AsyncInstrument<f64>| {
        if let Some(source) = source.upgrade() {
            (source.read)(&mut Sheet(Target::Instrument(figure, instrument)));
        }
    };
    if figure.is_counter {
        meter.f64_observable_counter(figure.name).with_description(figure.help).with_callback(read).build();
    } else {
        meter.f64_observable_gauge(figure.name).with_description(figure.help).with_callback(read).build();
    }
}

pub(super) fn render(text: &mut String) {
    let live = Vec::from_iter(sources().iter().filter_map(Weak::upgrade));
    for source in live {
        let mut families = Vec::from_iter(source.figures.iter().map(Family::new));
        (source.read)(&mut Sheet(Target::Text(&mut families)));
        text.reserve(families.iter().map(|family| family.lines.len()).sum());
        for Family { figure, name, lines } in families {
            let kind = if figure.is_counter { "counter" } else { "gauge" };
            write!(text, "# HELP {name} {}\n# TYPE {name} {kind}\n{lines}", figure.help).ok();
        }
    }
}

fn sources() -> MutexGuard<'static, Vec<Weak<Source>>> {
    SOURCES.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Family {
    figure: &'static Figure,
    name: String,
    lines: String,
}

impl Family {
    fn new(figure: &'static Figure) -> Self {
        let name = figure.name.replace('.', "_") + if figure.is_counter { "_total" } else { "" };
        Self { figure, name, lines: String::new() }
    }

    fn add(&mut self, labels: &Labels, value: f64) {
        let line = &mut self.lines;
        line.push_str(&self.name);
        for (index, (name, text)) in labels.iter().enumerate() {
            line.extend([if index == 0 { "{" } else { "," }, name, "=\""]);
            for character in text.chars() {
                match character {
                    '\n' => line.push_str("\\n"),
                    '"' | '\\' => line.extend(['\\', character]),
                    _ => line.push(character),
                }
            }
            line.push('"');
        }
        writeln!(line, "{} {value}", if labels.is_empty() { "" } else { "}" }).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scrape_has_known_values_only_and_for_as_long_as_they_are_observed() {
        const SEEN: Figure = Figure::counter("a.seen", "Help");
        const UNKNOWN: Figure = Figure::gauge("a.unknown", "Help");
        let observation = observe(&[SEEN, UNKNOWN], |sheet| {
            sheet.put(&SEEN, &[("queue", "a\"} 1\n\\é"), ("node", "")], 3.0);
            sheet.put(&UNKNOWN, &[], None);
            sheet.put(&UNKNOWN, &[], f64::NAN);
            sheet.put(&SEEN, &[], 0.5);
        });
        let mut text = String::new();
        render(&mut text);
        drop(observation);
        render(&mut text);
        let expected = [
            "# HELP a_seen_total Help",
            "# TYPE a_seen_total counter",
            r#"a_seen_total{queue="a\"} 1\n\\é",node=""} 3"#,
            "a_seen_total 0.5",
            "# HELP a_unknown Help",
            "# TYPE a_unknown gauge",
        ];
        assert_eq!(Vec::from_iter(text.lines()), expected);
    }
}
