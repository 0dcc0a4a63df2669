//! Backing the private database up, and restoring it, with PostgreSQL's own programs.

use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, ensure};
use tokio::process::Command;

use crate::cli::BackupFlags;
use crate::data_dir::DataDir;
use crate::private_postgres::PrivatePostgres;
use crate::serve::KEY_FILE;

pub async fn backup(BackupFlags { file, local }: BackupFlags) -> anyhow::Result<()> {
    let (data_dir, bin) = (DataDir::new(local.data_dir)?, local.postgres_bin.as_deref());
    let directory = data_dir.path().display();
    ensure!(
        PrivatePostgres::exists(&data_dir),
        "{directory} holds no database; set --data-dir, or for a database of your own use pg_dump"
    );
    // An earlier backup is replaced only by a whole one.
    let place = file.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new("."));
    let draft = tempfile::NamedTempFile::new_in(place)
        .with_context(|| format!("cannot write in {}", place.display()))?;
    let mut dump = Command::new(PrivatePostgres::program(&data_dir, bin, "pg_dump")?);
    dump.arg("--format=custom").stdout(draft.reopen()?);
    PrivatePostgres::using(&data_dir, bin, async |url| run(&mut dump, &url).await).await?;
    draft.as_file().sync_all()?;
    draft.persist(&file).with_context(|| format!("cannot write {}", file.display()))?;
    eprintln!("Wrote {}. It opens only with the secret key, so keep a copy of that too.", file.display());
    Ok(())
}

pub async fn restore(BackupFlags { file, local }: BackupFlags) -> anyhow::Result<()> {
    let (data_dir, bin) = (DataDir::new(local.data_dir)?, local.postgres_bin.as_deref());
    let directory = data_dir.path();
    ensure!(
        !PrivatePostgres::exists(&data_dir),
        "{} already holds a database; give a new --data-dir",
        directory.display()
    );
    let dump = File::open(&file).with_context(|| format!("cannot read {}", file.display()))?;
    let mut has_started = false;
    let restored = PrivatePostgres::using(&data_dir, bin, async |url| {
        has_started = true;
        let mut restore = Command::new(PrivatePostgres::program(&data_dir, bin, "pg_restore")?);
        restore.args(["--no-owner", "--no-privileges", "--single-transaction"]).stdin(dump);
        run(&mut restore, &url).await
    })
    .await;
    if restored.is_err() && has_started {
        // Left there, it would pass for an installation that has lost everything.
        fs::remove_dir_all(PrivatePostgres::directory(&data_dir))?;
    }
    restored.with_context(|| format!("cannot restore {}", file.display()))?;
    eprintln!(
        "Restored. Put its key in {}, or set BROKERDECK_SECRET_KEY.",
        directory.join(KEY_FILE).display()
    );
    Ok(())
}

async fn run(command: &mut Command, url: &str) -> anyhow::Result<()> {
    let program = command.as_std().get_program().display().to_string();
    let child = command.args(["--dbname", url]).stderr(Stdio::piped()).spawn();
    let output = child.with_context(|| format!("cannot run {program}"))?.wait_with_output().await?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(())
}
