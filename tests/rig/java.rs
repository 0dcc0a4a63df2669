//! A Java program in one source file, with the stock distribution's clients on its class path.

use std::fs;
use std::process::Command;

use anyhow::Result;
use nix::sys::signal::Signal;

use crate::broker::{SMALL_JVM, maven};
use crate::guardian::scratch_dir;
use crate::process::Process;

pub async fn spawn(class: &str, source: &str, arguments: impl IntoIterator<Item = &str>) -> Result<Process> {
    let file = scratch_dir(class)?.join(format!("{class}.java"));
    fs::write(&file, source)?;
    let mut java = Command::new("java");
    java.args(SMALL_JVM.split_whitespace())
        .args(["-Dfile.encoding=UTF-8", "-Dlog4j2.level=OFF", "--class-path"])
        .arg(maven::distribution().await?.join("lib/*"))
        .arg(file)
        .args(arguments);
    Process::spawn(class, &mut java, Signal::SIGKILL)
}
