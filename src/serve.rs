//! `brokerdeck serve`: both roles, with a database and secrets of its own where none are given.

use std::io::IsTerminal;

use anyhow::Context;
use brokerdeck_model::secret::Secret;
use brokerdeck_runtime::keys::{SecretKey, random_token};
use brokerdeck_store::{DatabaseAccess, Store};
use tokio_util::sync::CancellationToken;

use crate::cli::ServeFlags;
use crate::data_dir::DataDir;
use crate::database::migrated_store;
use crate::private_postgres::PrivatePostgres;
use crate::roles::{Installation, Roles};
use crate::secrets;

pub const KEY_FILE: &str = "secret-key";
pub const PASSWORD_FILE: &str = "admin-password";
const PASSWORD_CHARS: usize = 20;

struct Plan {
    data_dir: DataDir,
    key: Option<SecretKey>,
    admin_password: Option<Secret>,
    waits: bool,
}

pub async fn run(flags: ServeFlags, shutdown: CancellationToken) -> anyhow::Result<()> {
    let roles = Roles::bind(&flags.process, Some(flags.api), Some(flags.worker))?;
    let plan = Plan {
        waits: flags.process.database.wait_for_database,
        data_dir: DataDir::new(flags.local.data_dir)?,
        key: secrets::secret_key()?,
        admin_password: secrets::read(secrets::ADMIN_PASSWORD)?,
    };
    if let Some(access) = flags.process.database.given()? {
        return roles.run(plan.open(access), shutdown).await;
    }

    let postgres = PrivatePostgres::start(&plan.data_dir, flags.local.postgres_bin.as_deref()).await?;
    let access = postgres.url().into();
    // It outlives the roles, which need it to hand their clusters over.
    let roles_stopped = CancellationToken::new();
    let serving = async {
        let _stop_postgres = roles_stopped.clone().drop_guard();
        roles.run(plan.open(access), shutdown).await
    };
    tokio::join!(serving, postgres.supervise(&roles_stopped)).0
}

impl Plan {
    async fn open(self, access: DatabaseAccess) -> anyhow::Result<Installation> {
        let store = migrated_store(&access, self.waits).await?;
        let key = match self.key {
            Some(key) => key,
            None => kept_key(&store, &self.data_dir).await?,
        };
        let admin_password = match self.admin_password {
            None if !store.user_any_exists().await? => Some(new_password(&self.data_dir)?),
            given => given,
        };
        let password_file = self.data_dir.path().join(PASSWORD_FILE);
        if password_file.exists() {
            eprintln!("Sign in as admin. The first password is kept in {}.", password_file.display());
        }
        Ok(Installation { store, key, admin_password })
    }
}

pub async fn kept_key(store: &Store, data_dir: &DataDir) -> anyhow::Result<SecretKey> {
    let path = data_dir.path().join(KEY_FILE);
    // A new key could never open what an earlier one sealed.
    if !path.exists() && !store.installation_exists().await? {
        data_dir.write_secret(KEY_FILE, &SecretKey::generate()?)?;
    }
    let text = secrets::read_file(&path)
        .with_context(|| format!("this database has a key, but {} is not set", secrets::SECRET_KEY))?;
    SecretKey::parse(&text).with_context(|| path.display().to_string())
}

fn new_password(data_dir: &DataDir) -> anyhow::Result<Secret> {
    let password = random_password()?;
    data_dir.write_secret(PASSWORD_FILE, &password)?;
    // Only on a terminal, so that it does not end up in a log.
    if std::io::stderr().is_terminal() {
        eprintln!("The first password is {}", password.expose());
    }
    Ok(password)
}

pub fn random_password() -> anyhow::Result<Secret> {
    Ok(random_token()?
        .chars()
        .filter(char::is_ascii_alphanumeric)
        .take(PASSWORD_CHARS)
        .collect::<String>()
        .into())
}
