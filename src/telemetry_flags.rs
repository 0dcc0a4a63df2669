//! The flags of logs and metrics. OTLP has none: it takes the standard `OTEL_*` variables.

use brokerdeck_model::queue::{QueueExport, QueuePatterns};
use brokerdeck_runtime::telemetry::LogFormat;
use clap::{Args, ValueEnum};

#[derive(Args)]
pub struct LogFlags {
    /// How the log on standard error is written
    #[arg(
        long,
        env = "BROKERDECK_LOG_FORMAT",
        default_value = "text",
        value_name = "FORMAT",
        ignore_case = true
    )]
    log_format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Args)]
pub struct QueueMetricFlags {
    /// The queues that get series of their own, such as 'orders.*,!*.retry'; * is any text, and ! leaves out
    #[arg(long, env = "BROKERDECK_METRICS_QUEUES", default_value = "*", value_name = "PATTERNS")]
    metrics_queues: QueuePatterns,
    /// At most this many of them for each cluster, deepest first
    #[arg(long, env = "BROKERDECK_METRICS_MAX_QUEUES", default_value_t = 1000, value_name = "N")]
    metrics_max_queues: usize,
}

impl LogFlags {
    pub fn format(&self) -> LogFormat {
        match self.log_format {
            Format::Text => LogFormat::Text,
            Format::Json => LogFormat::Json,
        }
    }
}

impl From<QueueMetricFlags> for QueueExport {
    fn from(flags: QueueMetricFlags) -> Self {
        Self { patterns: flags.metrics_queues, max_queues: flags.metrics_max_queues }
    }
}
