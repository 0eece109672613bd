//! Loading certificates.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::crypto::{CryptoProvider, aws_lc_rs};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{
    ClientConfig, ConfigBuilder, ConfigSide, RootCertStore, ServerConfig, WantsVerifier,
    WantsVersions,
};

#[derive(Debug, thiserror::Error)]
#[error("cannot use {} as {role}: {cause}", .path.display())]
pub struct BadPem {
    path: PathBuf,
    role: &'static str,
    cause: String,
}

pub fn server_config(certificate: &Path, key: &Path) -> Result<Arc<ServerConfig>, BadPem> {
    let chain = certificates(certificate)?;
    let secret = PrivateKeyDer::from_pem_slice(read(key, "a PEM key")?.as_bytes())
        .map_err(bad(key, "a PEM key"))?;
    let config = with_defaults(ServerConfig::builder_with_provider)
        .with_no_client_auth()
        .with_single_cert(chain, secret);
    config.map(Arc::new).map_err(bad(key, "the key of that certificate"))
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

#[allow(deprecated, reason = "ring lacks post-quantum key exchange, but builds in seconds")]
fn with_defaults<Side: ConfigSide>(
    builder: fn(Arc<CryptoProvider>) -> ConfigBuilder<Side, WantsVersions>,
) -> ConfigBuilder<Side, WantsVerifier> {
    let versions =
        builder(Arc::new(aws_lc_rs::default_provider())).with_safe_default_protocol_versions();
    versions.expect("ring supports the default versions")
}

fn certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, BadPem> {
    const ROLE: &str = "a PEM certificate";
    let chain: Result<Vec<_>, _> =
        CertificateDer::pem_slice_iter(read(path, ROLE)?.as_bytes()).collect();
    let chain = chain.map_err(bad(path, ROLE))?;
    if chain.is_empty() { Err(bad(path, ROLE)("it holds none")) } else { Ok(chain) }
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
