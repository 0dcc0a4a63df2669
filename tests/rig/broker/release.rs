//! The releases of Artemis that the rig can run.

use std::{env, fmt};

use anyhow::{Context, Result};

/// The minor number of a 2.x.0 release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Release(pub u8);

impl Release {
    pub const NEWEST: Self = Self(57);
    /// The last one whose stock distribution is in Maven.
    const DEFAULT: Self = Self(40);
    const ALL: [Self; 4] = [Self(35), Self::DEFAULT, Self(44), Self::NEWEST];

    /// The one that `RIG_ARTEMIS_VERSION` names.
    pub fn chosen() -> Result<Self> {
        let Ok(version) = env::var("RIG_ARTEMIS_VERSION") else { return Ok(Self::DEFAULT) };
        Self::ALL.into_iter().find(|release| release.to_string() == version).with_context(|| {
            let known = Self::ALL.map(|release| release.to_string()).join(", ");
            format!("RIG_ARTEMIS_VERSION is {version:?}, but must be one of {known}")
        })
    }

    /// Whether it runs from its jars, and so has no web console.
    pub(super) fn is_embedded(self) -> bool {
        self > Self::DEFAULT
    }

    /// The stock distribution that supplies its configuration files and its Java clients.
    pub(super) fn distribution(self) -> Self {
        self.min(Self::DEFAULT)
    }

    pub(super) fn maven_group(self) -> &'static str {
        if self < Self(50) { "org.apache.activemq" } else { "org.apache.artemis" }
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "2.{}.0", self.0)
    }
}
