//! The installation's secret key, and what is derived from it.
//!
//! Each use has its own derived key, so that the worker token or the stored fingerprint reveals
//! nothing about the key that seals credentials.

use aws_lc_rs::aead::{AES_256_GCM, Aad, LessSafeKey, NONCE_LEN, Nonce, UnboundKey};
use aws_lc_rs::{constant_time, digest, hmac, rand};
use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::id::{ChannelId, ClusterId};
use brokerdeck_model::secret::{Sealed, Secret};

const KEY_BYTES: usize = 32;
/// The first byte of a sealed value, followed by the nonce and the ciphertext.
const SEALED_FORMAT: u8 = 1;

#[derive(Clone)]
pub struct SecretKey(hmac::Key);

#[derive(Debug, thiserror::Error)]
#[error("the secret key must be 32 bytes in base64; make one with: openssl rand -base64 32")]
pub struct MalformedKey;

impl SecretKey {
    pub fn generate() -> Result<Secret> {
        Ok(STANDARD.encode(random_bytes::<KEY_BYTES>()?).into())
    }

    pub fn parse(text: &Secret) -> Result<Self, MalformedKey> {
        let text = text.expose().trim().trim_end_matches('=');
        let bytes = STANDARD_NO_PAD.decode(text).or_else(|_| URL_SAFE_NO_PAD.decode(text));
        let bytes = bytes.ok().filter(|bytes| bytes.len() == KEY_BYTES).ok_or(MalformedKey)?;
        Ok(Self(hmac::Key::new(hmac::HMAC_SHA256, &bytes)))
    }

    pub fn fingerprint(&self) -> Vec<u8> {
        self.derive("fingerprint").as_ref().to_vec()
    }

    /// What an API node presents to a worker.
    pub fn worker_token(&self) -> Secret {
        URL_SAFE_NO_PAD.encode(self.derive("worker-token")).into()
    }

    pub fn is_worker_token(&self, presented: &[u8]) -> bool {
        constant_time::verify_slices_are_equal(self.worker_token().expose().as_bytes(), presented).is_ok()
    }

    /// Stands in for text that must be recognised again, but not be readable or guessable.
    pub fn blind(&self, text: &str) -> String {
        URL_SAFE_NO_PAD.encode(self.derive(&format!("blind {text}")))
    }

    /// AES-256-GCM, bound to the cluster so that the value is useless in another cluster's row.
    pub fn seal(&self, cluster: ClusterId, secret: &Secret) -> Result<Sealed> {
        let nonce = random_bytes::<NONCE_LEN>()?;
        let mut text = secret.expose().as_bytes().to_vec();
        (self.sealing_key()?)
            .seal_in_place_append_tag(Nonce::assume_unique_for_key(nonce), Aad::from(cluster.0), &mut text)
            .map_err(|_| Fault::internal("encryption failed"))?;
        Ok(Sealed([&[SEALED_FORMAT][..], &nonce, &text].concat()))
    }

    pub fn sealing_for(&self, cluster: ClusterId) -> impl Fn(&Secret) -> Result<Sealed> + Sync {
        move |secret| self.seal(cluster, secret)
    }

    pub fn open(&self, cluster: ClusterId, sealed: &Sealed) -> Result<Secret> {
        let key = self.sealing_key()?;
        let opened = || {
            let (nonce, text) = sealed.0.strip_prefix(&[SEALED_FORMAT])?.split_first_chunk()?;
            let mut text = text.to_vec();
            let plain =
                key.open_in_place(Nonce::assume_unique_for_key(*nonce), Aad::from(cluster.0), &mut text);
            String::from_utf8(plain.ok()?.to_vec()).ok()
        };
        opened().map(Secret::from).ok_or_else(|| {
            Fault::internal("the stored credentials cannot be decrypted")
                .advise("Enter the cluster's credentials again.")
        })
    }

    /// Ids are random, so a channel's is no cluster's.
    pub fn seal_for_channel(&self, channel: ChannelId, secret: &Secret) -> Result<Sealed> {
        self.seal(ClusterId(channel.0), secret)
    }

    pub fn open_for_channel(&self, channel: ChannelId, sealed: &Sealed) -> Result<Secret> {
        self.open(ClusterId(channel.0), sealed)
            .map_err(|fault| fault.advise("Enter the channel's secret again."))
    }

    /// For a cookie. No cluster has the nil id, so neither kind of value can pass for the other.
    pub fn seal_for_browser(&self, secret: &Secret) -> Result<String> {
        Ok(URL_SAFE_NO_PAD.encode(self.seal(ClusterId(Default::default()), secret)?.0))
    }

    pub fn open_from_browser(&self, text: &str) -> Option<Secret> {
        self.open(ClusterId(Default::default()), &Sealed(URL_SAFE_NO_PAD.decode(text).ok()?)).ok()
    }

    fn sealing_key(&self) -> Result<LessSafeKey> {
        let key = UnboundKey::new(&AES_256_GCM, self.derive("credentials").as_ref());
        key.map(LessSafeKey::new).map_err(|_| Fault::internal("the sealing key was rejected"))
    }

    fn derive(&self, purpose: &str) -> hmac::Tag {
        hmac::sign(&self.0, purpose.as_bytes())
    }
}

/// 256 random bits, as text that is safe in a header, a cookie or a shell.
pub fn random_token() -> Result<String> {
    Ok(URL_SAFE_NO_PAD.encode(random_bytes::<KEY_BYTES>()?))
}

/// Tokens are random and long, so a fast hash protects them as well as a slow one.
pub fn token_hash(token: &str) -> Vec<u8> {
    digest::digest(&digest::SHA256, token.as_bytes()).as_ref().to_vec()
}

pub(crate) fn random_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    rand::fill(&mut bytes).map_err(|_| Fault::internal("the system gave no random bytes"))?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn new_key() -> SecretKey {
        SecretKey::parse(&SecretKey::generate().unwrap()).unwrap()
    }

    #[test]
    fn a_sealed_value_opens_only_with_its_key_and_cluster() {
        let (key, cluster) = (new_key(), ClusterId::random());
        let sealed = key.seal(cluster, &"pässword".to_owned().into()).unwrap();
        assert_eq!(key.open(cluster, &sealed).unwrap().expose(), "pässword");
        assert!(key.open(ClusterId::random(), &sealed).is_err());
        assert!(new_key().open(cluster, &sealed).is_err());
        for length in 0..sealed.0.len() {
            assert!(key.open(cluster, &Sealed(sealed.0[..length].to_vec())).is_err());
        }
    }

    #[test]
    fn a_key_is_read_as_files_and_tools_write_it() {
        let bytes = [0xfb; 32];
        let parse = |text: String| SecretKey::parse(&text.into()).map(|key| key.fingerprint()).ok();
        let expected = parse(STANDARD.encode(bytes));
        assert!(expected.is_some());
        assert_eq!(parse(STANDARD.encode(bytes) + "\r\n"), expected);
        assert_eq!(parse(URL_SAFE_NO_PAD.encode(bytes)), expected);
        assert_eq!(parse(STANDARD.encode([1; 16])), None);
    }

    #[test]
    fn only_this_installations_worker_token_passes() {
        let key = new_key();
        assert!(key.is_worker_token(key.worker_token().expose().as_bytes()));
        assert!(!key.is_worker_token(new_key().worker_token().expose().as_bytes()));
    }
}
