//! The `sslmode` and `sslrootcert` options, which the driver does not understand.
//!
//! As with libpq, `prefer` and `require` encrypt without checking the server unless a root
//! certificate is given. `verify-ca` is treated as `verify-full`.

use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, aws_lc_rs, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::error::{Error, Result};

#[derive(Debug, PartialEq, Eq)]
enum Trust {
    Anyone,
    SystemRoots,
    RootFile(String),
}

/// Returns the URL as the driver accepts it, and the TLS set-up that it asked for.
pub(super) fn take_options(url: &str) -> Result<(String, MakeRustlsConnect)> {
    let (url, trust) = split_trust(url);
    let provider = Arc::new(aws_lc_rs::default_provider());
    let algorithms = provider.signature_verification_algorithms;
    let builder = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .map_err(|error| Error::Other(error.to_string()))?;
    let trusting = |certificates: Vec<CertificateDer>| {
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(certificates);
        builder.clone().with_root_certificates(roots)
    };
    let config = match trust {
        Trust::Anyone => {
            builder.dangerous().with_custom_certificate_verifier(Arc::new(AnyServer(algorithms)))
        }
        Trust::SystemRoots => trusting(rustls_native_certs::load_native_certs().certs),
        Trust::RootFile(path) => trusting(
            CertificateDer::pem_file_iter(&path)
                .and_then(Iterator::collect)
                .map_err(|error| Error::Other(format!("cannot read sslrootcert {path}: {error}")))?,
        ),
    };
    Ok((url, MakeRustlsConnect::new(config.with_no_client_auth())))
}

fn split_trust(url: &str) -> (String, Trust) {
    let Some((base, query)) = url.split_once('?') else { return (url.to_owned(), Trust::Anyone) };
    let (mut kept, mut trust) = (Vec::new(), Trust::Anyone);
    for option in query.split('&') {
        let (key, value) = url::form_urlencoded::parse(option.as_bytes()).next().unwrap_or_default();
        match (&*key, &*value) {
            ("sslmode", "verify-full" | "verify-ca") | ("sslrootcert", "system") => {
                kept.push("sslmode=require");
                if trust == Trust::Anyone {
                    trust = Trust::SystemRoots;
                }
            }
            ("sslrootcert", path) => trust = Trust::RootFile(path.to_owned()),
            _ => kept.push(option),
        }
    }
    (format!("{base}?{}", kept.join("&")), trust)
}

#[derive(Debug)]
struct AnyServer(WebPkiSupportedAlgorithms);

type Verdict<T> = std::result::Result<T, rustls::Error>;

impl ServerCertVerifier for AnyServer {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Verdict<ServerCertVerified> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Verdict<HandshakeSignatureValid> {
        verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Verdict<HandshakeSignatureValid> {
        verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verification_options_become_trust() {
        for (query, kept, trust) in [
            ("sslmode=require", "sslmode=require", Trust::Anyone),
            ("sslmode=verify-full&user=a", "sslmode=require&user=a", Trust::SystemRoots),
            ("sslrootcert=%2Fca.pem&sslmode=verify-ca", "sslmode=require", Trust::RootFile("/ca.pem".into())),
        ] {
            assert_eq!(
                split_trust(&format!("postgres://db?{query}")),
                (format!("postgres://db?{kept}"), trust)
            );
        }
    }
}
