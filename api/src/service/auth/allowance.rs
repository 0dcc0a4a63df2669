//! How often one token or session may call this node, so that a runaway script cannot starve the people on call.

use std::num::NonZeroU32;

use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use governor::{DefaultKeyedRateLimiter, Quota};

use crate::service::Credential;

const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(10).unwrap();
/// It is asked before the database is, so made-up credentials are counted too, and must be forgotten.
const FORGET_ABOVE: usize = 20_000;

pub(crate) struct Allowance {
    per_second: NonZeroU32,
    limiter: DefaultKeyedRateLimiter<Vec<u8>>,
}

impl Allowance {
    pub fn new(per_second: NonZeroU32) -> Self {
        let quota = Quota::per_second(per_second).allow_burst(per_second.saturating_mul(BURST_SECONDS));
        Self { per_second, limiter: DefaultKeyedRateLimiter::keyed(quota) }
    }

    pub fn take(&self, credential: &Credential) -> Result<()> {
        if self.limiter.len() > FORGET_ABOVE {
            self.limiter.retain_recent();
        }
        self.limiter.check_key(&credential.hash()).map_err(|_| {
            let detail =
                format!("This token or session has made more than {} requests a second.", self.per_second);
            let fault = Fault::new(ErrorCode::TooManyRequests, detail)
                .advise("Slow down, or raise --requests-per-second.");
            Fault { retry_after_seconds: Some(1), ..fault }
        })
    }
}
