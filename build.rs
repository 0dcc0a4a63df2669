//! Finds or builds the console, so that every way of building gives a binary that serves it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Names a console that is already built.
const PREBUILT: &str = "BROKERDECK_CONSOLE_DIR";
const NOT_SOURCE: [&str; 2] = ["node_modules", "dist"];

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() {
    match console() {
        Ok(directory) => println!("cargo::rustc-env=EMBEDDED_CONSOLE={}", directory.display()),
        Err(error) => println!("cargo::error=cannot build the console: {error}"),
    }
}

fn console() -> Result<PathBuf> {
    println!("cargo::rerun-if-env-changed={PREBUILT}");
    let Some(prebuilt) = env::var_os(PREBUILT) else { return build_console() };
    let directory =
        fs::canonicalize(&prebuilt).ok().filter(|directory| directory.join("index.html").is_file());
    let directory =
        directory.ok_or(format!("{PREBUILT} names no built console; run `npm --prefix ui run build`"))?;
    // A debug build reads the files at run time.
    if env::var("PROFILE")? == "release" {
        println!("cargo::rerun-if-changed={}", directory.display());
    }
    Ok(directory)
}

/// Builds in a copy, since a build script may write only to its own directory.
fn build_console() -> Result<PathBuf> {
    let copy = PathBuf::from(env::var("OUT_DIR")?).join("ui");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    copy_sources(Path::new("ui"), &copy)?;
    for arguments in [&["ci", "--include=dev"][..], &["run", "build"]] {
        let status =
            Command::new("npm").args(arguments).current_dir(&copy).stdout(std::io::stderr()).status();
        if !status
            .map_err(|error| format!("npm did not start ({error}); install Node.js 20.19 or later"))?
            .success()
        {
            return Err(
                format!("`npm {}` failed; `cargo build -vv` shows its output", arguments.join(" ")).into()
            );
        }
    }
    fs::remove_dir_all(copy.join("node_modules"))?;
    Ok(copy.join("dist"))
}

fn copy_sources(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (source, name) = (entry.path(), entry.file_name());
        if NOT_SOURCE.iter().any(|skipped| name == *skipped) {
            continue;
        }
        println!("cargo::rerun-if-changed={}", source.display());
        if source.is_dir() {
            copy_sources(&source, &to.join(name))?;
        } else {
            fs::copy(&source, to.join(name))?;
        }
    }
    Ok(())
}
