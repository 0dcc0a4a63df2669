//! `brokerdeck serve`: both roles, with a database and secrets of its own where none are given.

use std::path::Path;

use anyhow::Context;
use brokerdeck_model::secret::Secret;
use brokerdeck_runtime::keys::{SecretKey, random_token};
use brokerdeck_store::Store;
use tokio_util::sync::CancellationToken;

use crate::cli::ServeFlags;
use crate::data_dir::DataDir;
use crate::private_postgres::PrivatePostgres;
use crate::roles::{Roles, migrated_store};
use crate::secrets;

const KEY_FILE: &str = "secret-key";
const PASSWORD_FILE: &str = "admin-password";
const PASSWORD_CHARS: usize = 20;

pub async fn run(flags: ServeFlags, shutdown: CancellationToken) -> anyhow::Result<()> {
    let roles = Roles::bind(&flags.process, Some(flags.api), Some(flags.worker))?;
    let data_dir = DataDir::new(flags.data_dir)?;
    if let Some(url) = flags.process.database.url()? {
        return serve(roles, &url, &data_dir, shutdown).await;
    }

    let postgres = PrivatePostgres::start(&data_dir, flags.postgres_bin.as_deref()).await?;
    let url = postgres.url().into();
    // It outlives the roles, which need it to hand their clusters over.
    let roles_stopped = CancellationToken::new();
    let serving = async {
        let _stop_postgres = roles_stopped.clone().drop_guard();
        serve(roles, &url, &data_dir, shutdown).await
    };
    tokio::join!(serving, postgres.supervise(&roles_stopped)).0
}

async fn serve(
    roles: Roles,
    url: &Secret,
    data_dir: &DataDir,
    shutdown: CancellationToken,
) -> anyhow::Result<()> {
    let store = migrated_store(url).await?;
    let key = secret_key(&store, data_dir).await?;
    let admin_password = admin_password(&store, data_dir).await?;
    roles.run(store, &key, admin_password, shutdown).await
}

async fn secret_key(store: &Store, data_dir: &DataDir) -> anyhow::Result<Secret> {
    if let Some(key) = secrets::read(secrets::SECRET_KEY)? {
        return Ok(key);
    }
    let path = data_dir.path().join(KEY_FILE);
    // A new key could never open what an earlier one sealed.
    if !path.exists() && !store.installation_exists().await? {
        data_dir.write_secret(KEY_FILE, &SecretKey::generate()?)?;
    }
    secrets::read_file(&path)
        .with_context(|| format!("this database has a key, but {} is not set", secrets::SECRET_KEY))
}

async fn admin_password(store: &Store, data_dir: &DataDir) -> anyhow::Result<Option<Secret>> {
    let given = secrets::read(secrets::ADMIN_PASSWORD)?;
    if given.is_some() || store.user_any_exists().await? {
        return Ok(given);
    }
    let password = random_token()?
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .take(PASSWORD_CHARS)
        .collect::<String>()
        .into();
    data_dir.write_secret(PASSWORD_FILE, &password)?;
    tell_password(&password, &data_dir.path().join(PASSWORD_FILE));
    Ok(Some(password))
}

/// Shown only on a terminal, so that it does not end up in a log.
fn tell_password(password: &Secret, path: &Path) {
    if std::io::IsTerminal::is_terminal(&std::io::stderr()) {
        eprintln!("Sign in as admin with the password {} (kept in {}).", password.expose(), path.display());
    } else {
        eprintln!("Sign in as admin with the password in {}.", path.display());
    }
}
