//! Loading certificates.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::crypto::{CryptoProvider, aws_lc_rs};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{
    CertificateError, ClientConfig, ConfigBuilder, ConfigSide, RootCertStore, ServerConfig,
    WantsVerifier, WantsVersions,
};

const CERTIFICATE: &str = "a PEM certificate";
const KEY: &str = "a PEM key";
const SEE_MANUAL: &str = "the TLS section of the operating manual has the openssl command";

#[derive(Debug, thiserror::Error)]
#[error("cannot use {} as {role}: {cause}", .path.display())]
pub struct BadPem {
    path: PathBuf,
    role: &'static str,
    cause: String,
}

pub fn server_config(certificate: &Path, key: &Path) -> Result<Arc<ServerConfig>, BadPem> {
    let chain = certificates(certificate)?;
    let pem = read(key, KEY)?;
    // Both PEM forms of an encrypted key say so in a header line.
    if pem.lines().any(|line| line.contains("ENCRYPTED") && line.contains(['-', ':'])) {
        let advice = "it is encrypted; remove the passphrase with `openssl pkey -in FILE -out NEW`";
        return Err(bad(key, KEY)(advice));
    }
    let unsupported = "it holds no key that can be used; make an ECDSA P-256 or P-384 key, or an RSA key of 2048 to 8192 bits";
    let secret =
        PrivateKeyDer::from_pem_slice(pem.as_bytes()).map_err(|_| bad(key, KEY)(unsupported))?;
    let config = with_defaults(ServerConfig::builder_with_provider)
        .with_no_client_auth()
        .with_single_cert(chain, secret);
    config.map(Arc::new).map_err(|error| match error {
        rustls::Error::InvalidCertificate(_) => {
            bad(certificate, CERTIFICATE)(explain(&error, true))
        }
        rustls::Error::InconsistentKeys(_) => {
            bad(key, KEY)("it is not the key of the first certificate in the chain")
        }
        _ => bad(key, KEY)(unsupported),
    })
}

/// What is wrong with a certificate or a handshake, and what to change.
pub fn explain(error: &rustls::Error, has_authority: bool) -> String {
    use CertificateError::*;
    let rustls::Error::InvalidCertificate(fault) = error else {
        return format!("{error}; check that this is its TLS port");
    };
    match fault {
        UnknownIssuer | BadSignature if has_authority => {
            "the certificate was not issued by the authority in --ca; ask its operator for the right file".into()
        }
        UnknownIssuer => {
            "the system does not trust the certificate's issuer; give a private authority with --ca FILE".into()
        }
        NotValidForName | NotValidForNameContext { .. } => format!(
            "{fault}; connect by a name that it lists, or make a new one with that name in its subjectAltName ({SEE_MANUAL})"
        ),
        Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. } => {
            format!("{fault}; check this machine's clock, or renew the certificate")
        }
        Other(other) => match other.0.downcast_ref() {
            Some(webpki::Error::CaUsedAsEndEntity) => format!(
                "the server's certificate is marked as an authority; make a new one with `-addext basicConstraints=critical,CA:FALSE` ({SEE_MANUAL})"
            ),
            Some(webpki::Error::UnsupportedCertVersion) => format!(
                "the certificate is of X.509 version 1; make a version 3 one, with a subjectAltName ({SEE_MANUAL})"
            ),
            _ => format!("{fault}; make a new certificate ({SEE_MANUAL})"),
        },
        _ => format!("the certificate is not valid: {fault}; make a new one ({SEE_MANUAL})"),
    }
}

/// Trusts `authority` alone if it is given, and otherwise the system's roots.
pub fn client_config(authority: Option<&Path>) -> Result<Arc<ClientConfig>, BadPem> {
    let mut roots = RootCertStore::empty();
    match authority {
        Some(path) => {
            let mut trusted = certificates(path)?.into_iter();
            trusted.try_for_each(|root| roots.add(root)).map_err(bad(path, "an authority"))?;
        }
        None => {
            roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        }
    }
    Ok(Arc::new(
        with_defaults(ClientConfig::builder_with_provider)
            .with_root_certificates(roots)
            .with_no_client_auth(),
    ))
}

fn with_defaults<Side: ConfigSide>(
    builder: fn(Arc<CryptoProvider>) -> ConfigBuilder<Side, WantsVersions>,
) -> ConfigBuilder<Side, WantsVerifier> {
    let versions =
        builder(Arc::new(aws_lc_rs::default_provider())).with_safe_default_protocol_versions();
    versions.expect("the provider supports the default versions")
}

fn certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, BadPem> {
    let chain: Result<Vec<_>, _> =
        CertificateDer::pem_slice_iter(read(path, CERTIFICATE)?.as_bytes()).collect();
    let chain = chain.map_err(bad(path, CERTIFICATE))?;
    if chain.is_empty() { Err(bad(path, CERTIFICATE)("it holds none")) } else { Ok(chain) }
}

/// Pasting into a configuration file or a mail indents the lines, which PEM does not allow.
fn read(path: &Path, role: &'static str) -> Result<String, BadPem> {
    let text =
        std::fs::File::open(path).and_then(crate::os::text::read).map_err(bad(path, role))?;
    Ok(text.lines().flat_map(|line| [line.trim(), "\n"]).collect())
}

fn bad<E: ToString>(path: &Path, role: &'static str) -> impl FnOnce(E) -> BadPem {
    move |cause| BadPem { path: path.into(), role, cause: cause.to_string() }
}
