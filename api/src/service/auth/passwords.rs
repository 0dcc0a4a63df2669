//! Argon2id. It is slow and takes 19 MiB by design, so it runs off the request threads, two at a time.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::secret::Secret;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::task::spawn_blocking;

const CONCURRENT_HASHES: usize = 2;

pub(super) struct Passwords(Semaphore);

pub(super) struct Turn<'a> {
    _permit: SemaphorePermit<'a>,
}

impl Default for Passwords {
    fn default() -> Self {
        Self(Semaphore::new(CONCURRENT_HASHES))
    }
}

impl Passwords {
    pub async fn turn(&self) -> Result<Turn<'_>> {
        Ok(Turn { _permit: self.0.acquire().await.map_err(Fault::internal)? })
    }
}

impl Turn<'_> {
    pub async fn hash(&self, password: Secret) -> Result<String> {
        let hash = move || {
            Argon2::default().hash_password(password.expose().as_bytes()).map(|hash| hash.to_string())
        };
        spawn_blocking(hash).await.map_err(Fault::internal)?.map_err(Fault::internal)
    }

    /// Without a hash it still does the work, so that timing does not reveal which users exist.
    pub async fn verify(&self, password: Secret, hash: Option<&str>) -> Result<bool> {
        let Some(hash) = hash else { return self.hash(password).await.map(|_| false) };
        let hash = PasswordHash::new(hash).map_err(Fault::internal)?;
        let verify = move || Argon2::default().verify_password(password.expose().as_bytes(), &hash).is_ok();
        spawn_blocking(verify).await.map_err(Fault::internal)
    }
}
