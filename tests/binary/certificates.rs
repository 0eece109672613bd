//! Certificates and keys as `openssl` makes them.

use std::process::Command;

use tempfile::tempdir;

use crate::support::*;

/// Runs a shell command that makes `cert.pem` and `key.pem`, and plays over TLS with them.
/// Returns the error of the server or the client, if there is one.
fn error_with(making: &str) -> String {
    let folder = tempdir().unwrap();
    let made = run(Command::new("sh").args(["-ec", making]).current_dir(&folder), b"");
    assert_eq!(made.0, 0, "this test needs the openssl command: {}", made.2);
    let (cert, key) = (folder.path().join("cert.pem"), folder.path().join("key.pem"));
    let flags = format!(
        "--tls-listen 127.0.0.1:0 --tls-cert {} --tls-key {}",
        cert.display(),
        key.display()
    );
    // The certificate is loaded before the data folder, which here cannot be made.
    let (_, _, error) = run(&mut lootrace(&format!("serve {flags} --data /dev/null/data")), b"");
    if error.contains("PEM") {
        return error;
    }
    let mut server = Server::start(&flags);
    let address = format!("tls://localhost:{}", server.announced("TLS at tls://").port());
    let mut play = lootrace(&format!("play {address} --name ann --ca cert.pem --config ."));
    run(play.current_dir(&folder), b"").2
}

/// It makes `cert.pem` and `key.pem` for localhost.
pub fn command_in_the_manual() -> String {
    let manual = include_str!("../../docs/operating.md");
    let command = manual.split("\n\n").find(|block| block.trim().starts_with("openssl req"));
    command.unwrap().replace("games.example.org", "localhost")
}

#[test]
fn command_in_the_manual_makes_a_certificate_that_works() {
    // Apple's systems refuse a certificate that does not name this use.
    let check = "openssl x509 -in cert.pem -noout -text | grep -q 'Web Server Authentication'";
    assert_eq!(error_with(&format!("{}\n{check}", command_in_the_manual())), "");
}

#[test]
fn other_certificates_and_keys_are_told_what_to_change() {
    let request = "openssl req -subj /CN=localhost -keyout key.pem";
    let (usual, ec) =
        (format!("{request} -x509 -out cert.pem"), "-newkey ec -pkeyopt ec_paramgen_curve");
    let leaf = "-addext basicConstraints=critical,CA:FALSE";
    let cases = [
        (format!("{usual} -nodes {ec}:P-256"), "basicConstraints=critical,CA:FALSE"),
        (format!("{usual} -nodes {ec}:P-256 {leaf}"), "subjectAltName"),
        (format!("{usual} -passout pass:secret {ec}:P-256"), "remove the passphrase"),
        (format!("{usual} -nodes {ec}:secp256k1"), "make an ECDSA P-256"),
        (format!("{usual} -nodes -newkey rsa:1024"), "RSA key of 2048"),
        (format!("{usual} -nodes {ec}:P-256; openssl genpkey -algorithm ed25519 -out key.pem"), "not the key of"),
        // OpenSSL 3.2 and later make version 1 only when they are asked to.
        (
            format!(
                "{request} -nodes {ec}:P-256 -out csr; openssl req -in csr -key key.pem -x509v1 -config /dev/null -out cert.pem ||
                 openssl x509 -req -in csr -signkey key.pem -out cert.pem"
            ),
            "version 1",
        ),
    ];
    for (making, advice) in cases {
        let error = error_with(&making);
        assert!(error.contains(advice) && !error.contains("Ed25519"), "{making}\n{error}");
    }
}
