//! What a process uses, from Linux's /proc.

use std::fs;

use anyhow::{Context, Result};

/// The kernel reports times in these, whatever its own clock.
const TICKS_PER_SECOND: f64 = 100.0;

/// `VmRSS` or `VmHWM`, in millions of bytes.
pub fn megabytes(pid: i32, field: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status"))?;
    let line = status.lines().find(|line| line.starts_with(field));
    let kibibytes =
        line.and_then(|line| line.split_whitespace().nth(1)).with_context(|| format!("no {field}"))?;
    Ok(kibibytes.parse::<f64>()? * 1024.0 / 1e6)
}

/// Of the process and all that it has started, such as a private PostgreSQL.
pub fn cpu_seconds(pid: i32) -> Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
    // User and system time, and the same of children that have ended. The name before them may hold spaces.
    let times = stat.rsplit_once(')').context("no name")?.1.split_whitespace().skip(11).take(4);
    let mut seconds = times.map(str::parse::<f64>).sum::<Result<f64, _>>()? / TICKS_PER_SECOND;
    for thread in fs::read_dir(format!("/proc/{pid}/task"))? {
        let children = fs::read_to_string(thread?.path().join("children")).unwrap_or_default();
        // One that has just ended is counted with its parent next time.
        seconds += children
            .split_whitespace()
            .filter_map(|child| cpu_seconds(child.parse().ok()?).ok())
            .sum::<f64>();
    }
    Ok(seconds)
}
