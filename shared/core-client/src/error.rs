use brokerdeck_model::fault::Fault;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The broker turned one request down. The session can still be used.
    #[error("the broker refused: {text}")]
    Refused { reason: Refusal, text: String },
    /// Found out before anything was sent. The session can still be used.
    #[error("{0}")]
    Unsafe(&'static str),
    #[error(transparent)]
    AddressRefused(#[from] Fault),
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Whether the request took effect is unknown.
    #[error("the broker did not answer in time")]
    Timeout,
    /// Nothing was sent. The credit may still come, so the session cannot be used again.
    #[error("the broker granted no credit to send in time; the address may be full")]
    Blocked,
    #[error("the broker closed the connection")]
    Closed,
    /// A reply may still be on its way, and would be taken for the next request's.
    #[error("an earlier request was left unanswered, so the session cannot be used")]
    OutOfStep,
    #[error("the peer does not speak the Core protocol: {0}")]
    Protocol(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    NoSuchQueue,
    QueueExists,
    BadFilter,
    /// A wrong password, or a missing permission.
    Security,
    NoSuchAddress,
    Version,
    RolledBack,
    DuplicateId,
    AddressFull,
    TooManyConsumers,
    Other(i32),
}

impl Refusal {
    pub(crate) fn from_code(code: i32) -> Self {
        match code {
            100 => Self::NoSuchQueue,
            101 => Self::QueueExists,
            103 => Self::BadFilter,
            105 => Self::Security,
            106 => Self::NoSuchAddress,
            108 => Self::Version,
            111 => Self::RolledBack,
            113 => Self::DuplicateId,
            210 => Self::AddressFull,
            214 => Self::TooManyConsumers,
            other => Self::Other(other),
        }
    }
}

impl Error {
    pub fn refusal(&self) -> Option<Refusal> {
        match self {
            Self::Refused { reason, .. } => Some(*reason),
            _ => None,
        }
    }
}
