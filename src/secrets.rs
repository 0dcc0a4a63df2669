//! Secrets from variables, or from the files that their `_FILE` forms name.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, bail};
use brokerdeck_model::secret::Secret;
use brokerdeck_model::text::as_saved;
use brokerdeck_runtime::keys::SecretKey;

pub const SECRET_KEY: &str = "BROKERDECK_SECRET_KEY";
pub const ADMIN_PASSWORD: &str = "BROKERDECK_ADMIN_PASSWORD";
pub const NEW_SECRET_KEY: &str = "BROKERDECK_NEW_SECRET_KEY";
pub const OIDC_CLIENT_SECRET: &str = "BROKERDECK_OIDC_CLIENT_SECRET";
pub const TOKEN: &str = "BROKERDECK_TOKEN";
pub const DATABASE_URL: &str = "BROKERDECK_DATABASE_URL";
pub const DATABASE_DIRECT_URL: &str = "BROKERDECK_DATABASE_DIRECT_URL";
pub const DATABASE_PASSWORD: &str = "BROKERDECK_DATABASE_PASSWORD";

/// An empty variable counts as not set, since templates often leave one so.
pub fn read(name: &str) -> anyhow::Result<Option<Secret>> {
    let file_name = format!("{name}_FILE");
    let variable = |name: &str| env::var_os(name).filter(|value| !value.is_empty());
    match (variable(name), variable(&file_name)) {
        (Some(_), Some(_)) => bail!("both {name} and {file_name} are set; keep one"),
        (Some(value), None) => {
            Ok(Some(value.into_string().ok().with_context(|| format!("{name} is not UTF-8"))?.into()))
        }
        (None, Some(path)) => read_file(Path::new(&path)).map(Some).context(file_name),
        (None, None) => Ok(None),
    }
}

pub fn secret_key() -> anyhow::Result<Option<SecretKey>> {
    read(SECRET_KEY)?.map(|text| SecretKey::parse(&text).context(SECRET_KEY)).transpose()
}

pub fn read_file(path: &Path) -> anyhow::Result<Secret> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    as_saved(&bytes)
        .map(Secret::from)
        .map_err(anyhow::Error::msg)
        .with_context(|| format!("cannot use {}", path.display()))
}
