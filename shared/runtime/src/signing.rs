//! Symmetric signatures for webhooks, as Standard Webhooks defines them.

use aws_lc_rs::hmac;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::secret::Secret;

use crate::keys::random_bytes;

const SECRET_PREFIX: &str = "whsec_";

pub fn new_secret() -> Result<Secret> {
    Ok(format!("{SECRET_PREFIX}{}", STANDARD.encode(random_bytes::<32>()?)).into())
}

/// The value of `webhook-signature`.
pub fn signature(secret: &Secret, id: &str, unix_seconds: i64, body: &str) -> Result<String> {
    let key = secret.expose().strip_prefix(SECRET_PREFIX).and_then(|key| STANDARD.decode(key).ok());
    let key = hmac::Key::new(
        hmac::HMAC_SHA256,
        &key.ok_or_else(|| Fault::internal("a signing secret is malformed"))?,
    );
    Ok(format!("v1,{}", STANDARD.encode(hmac::sign(&key, format!("{id}.{unix_seconds}.{body}").as_bytes()))))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected value is from the `standardwebhooks` library, 1.4.2.
    #[test]
    fn it_signs_as_the_reference_library_does() {
        let secret = format!("whsec_{}", STANDARD.encode([7; 32])).into();
        assert_eq!(
            signature(&secret, "id-1", 1_772_445_600, r#"{"queue":"注文"}"#).unwrap(),
            "v1,4hQw9coZRUGRBZem1gsOaBAOFlC7OFShB5S35ZIk11Q="
        );
    }
}
