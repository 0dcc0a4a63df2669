//! TLS to brokers.

use std::sync::{Arc, LazyLock};

use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::secret::Secret;
use rustls::client::WebPkiServerVerifier;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use rustls::{ClientConfig, DigitallySignedStruct, RootCertStore, SignatureScheme};

static SYSTEM_ROOTS: LazyLock<Arc<RootCertStore>> =
    LazyLock::new(|| root_store(rustls_native_certs::load_native_certs().certs));

/// PEM text.
#[derive(Debug, Default)]
pub struct TlsMaterial {
    pub ca_certificate: Option<String>,
    pub client_identity: Option<(String, Secret)>,
    /// Not PEM: the name to expect in place of the host that is dialled.
    pub server_name: Option<String>,
}

impl TlsMaterial {
    pub fn client_config(&self) -> Result<ClientConfig> {
        let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
        let builder = ClientConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()
            .map_err(Fault::internal)?;
        let given =
            self.ca_certificate.as_ref().map(|pem| certificates("tls.caCertificate", pem)).transpose()?;
        let name = self.server_name.clone().map(ServerName::try_from).transpose();
        let name = name.map_err(|_| Fault::invalid("`tls.serverName` is not a host name."))?;
        let builder = if given.is_none() && name.is_none() {
            builder.with_root_certificates(SYSTEM_ROOTS.clone())
        } else {
            let roots = given.clone().map_or_else(|| SYSTEM_ROOTS.clone(), root_store);
            let authorities = WebPkiServerVerifier::builder_with_provider(roots, provider)
                .build()
                .map_err(|_| not_a_certificate("tls.caCertificate"))?;
            let trust = GivenTrust { given: given.unwrap_or_default(), authorities, name };
            builder.dangerous().with_custom_certificate_verifier(Arc::new(trust))
        };
        let Some((certificate, key)) = &self.client_identity else {
            return Ok(builder.with_no_client_auth());
        };
        let key = PrivateKeyDer::from_pem_slice(key.expose().as_bytes()).map_err(|_| {
            Fault::invalid("`tls.clientKey` holds no unencrypted PEM private key.")
                .advise("Convert it with: openssl pkey -in KEY")
        })?;
        builder.with_client_auth_cert(certificates("tls.clientCertificate", certificate)?, key).map_err(
            |error| {
                Fault::invalid(format!("The client certificate and key cannot be used together: {error}."))
            },
        )
    }
}

fn certificates(field: &str, pem: &str) -> Result<Vec<CertificateDer<'static>>> {
    let parsed: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(pem.as_bytes()).collect();
    parsed.ok().filter(|certificates| !certificates.is_empty()).ok_or_else(|| not_a_certificate(field))
}

fn not_a_certificate(field: &str) -> Fault {
    Fault::invalid(format!("`{field}` holds no valid PEM certificate."))
        .advise("Export it from a key store with: keytool -exportcert -rfc")
}

fn root_store(certificates: Vec<CertificateDer>) -> Arc<RootCertStore> {
    let mut roots = RootCertStore::empty();
    roots.add_parsable_certificates(certificates);
    Arc::new(roots)
}

/// Trusts what the given certificates signed, and those very certificates. The second matters for
/// self-signed ones made by keytool or openssl, which ordinary validation rejects.
#[derive(Debug)]
struct GivenTrust {
    given: Vec<CertificateDer<'static>>,
    authorities: Arc<WebPkiServerVerifier>,
    name: Option<ServerName<'static>>,
}

impl ServerCertVerifier for GivenTrust {
    fn verify_server_cert(
        &self,
        presented: &CertificateDer,
        intermediates: &[CertificateDer],
        name: &ServerName,
        ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        if self.given.iter().any(|given| given.as_ref() == presented.as_ref()) {
            return Ok(ServerCertVerified::assertion());
        }
        self.authorities.verify_server_cert(
            presented,
            intermediates,
            self.name.as_ref().unwrap_or(name),
            ocsp,
            now,
        )
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.authorities.verify_tls12_signature(message, certificate, signature)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        self.authorities.verify_tls13_signature(message, certificate, signature)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.authorities.supported_verify_schemes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unusable_material_names_its_field() {
        let detail = |material: TlsMaterial| material.client_config().unwrap_err().detail;
        let empty_block = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
        for pem in ["not PEM", empty_block] {
            let material = TlsMaterial { ca_certificate: Some(pem.into()), ..TlsMaterial::default() };
            assert!(detail(material).contains("tls.caCertificate"));
        }
        let client_identity = Some((empty_block.into(), Secret::default()));
        assert!(detail(TlsMaterial { client_identity, ..TlsMaterial::default() }).contains("tls.clientKey"));
    }
}
