//! Secrets from variables, or from the files that their `_FILE` forms name.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, bail};
use brokerdeck_model::secret::Secret;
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
    as_saved(&bytes).map(Secret::from).with_context(|| format!("cannot use {}", path.display()))
}

/// Drops what editors add: a byte-order mark, and line ends around the text.
fn as_saved(bytes: &[u8]) -> anyhow::Result<String> {
    let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let text = text
        .context("it is not UTF-8 text; save it as UTF-8")?
        .trim_start_matches('\u{feff}')
        .trim_matches(['\r', '\n']);
    if text.is_empty() {
        bail!("it is empty");
    }
    Ok(text.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_read_as_editors_save_it() {
        assert_eq!(as_saved("\u{feff} pass word \r\n\r\n".as_bytes()).unwrap(), " pass word ");
        assert!(as_saved(b"\xff\xfep\0w\0").unwrap_err().to_string().contains("UTF-8"));
        assert!(as_saved(b"\n").unwrap_err().to_string().contains("empty"));
    }
}
