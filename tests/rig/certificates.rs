//! Throwaway certificates, for TLS on loopback.

use anyhow::Result;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair, PKCS_RSA_SHA256};

const CAN_SIGN: IsCa = IsCa::Ca(BasicConstraints::Unconstrained);

/// A certificate and its private key, both in PEM.
pub struct Identity {
    pub certificate: String,
    pub key: String,
}

impl Identity {
    /// Marked as an authority itself, as `openssl req -x509` does.
    pub fn self_signed() -> Result<Self> {
        let (mut params, key) = (loopback()?, new_key()?);
        params.is_ca = CAN_SIGN;
        Ok(Self { certificate: params.self_signed(&key)?.pem(), key: key.serialize_pem() })
    }
}

pub struct Authority(CertifiedIssuer<'static, KeyPair>);

impl Authority {
    pub fn new() -> Result<Self> {
        let mut params = CertificateParams::default();
        params.distinguished_name.push(DnType::CommonName, "Brokerdeck test authority");
        params.is_ca = CAN_SIGN;
        Ok(Self(CertifiedIssuer::self_signed(params, new_key()?)?))
    }

    /// The authority's own certificate, in PEM.
    pub fn certificate(&self) -> String {
        self.0.pem()
    }

    /// An identity that is good for a server or a client.
    pub fn issue(&self) -> Result<Identity> {
        let key = new_key()?;
        Ok(Identity { certificate: loopback()?.signed_by(&key, &self.0)?.pem(), key: key.serialize_pem() })
    }
}

fn loopback() -> Result<CertificateParams> {
    let mut params = CertificateParams::new(["localhost".to_owned(), "127.0.0.1".to_owned()])?;
    params.distinguished_name.push(DnType::CommonName, "localhost");
    Ok(params)
}

/// RSA, because the console of Artemis 2.35 fails every handshake with an elliptic-curve key in PEM.
fn new_key() -> Result<KeyPair> {
    Ok(KeyPair::generate_for(&PKCS_RSA_SHA256)?)
}
