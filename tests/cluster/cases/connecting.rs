//! What a database's URL can say.

use std::fs;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};

use crate::rig::*;

#[test]
fn of_several_hosts_only_a_writable_one_is_used() {
    let [mut down, read_only, writable] = [(); 3].map(|()| Postgres::start());
    down.kill();
    read_only.sql("ALTER DATABASE postgres SET default_transaction_read_only = on");
    let hosts = format!("{},{},{}", down.address, read_only.address, writable.address);
    let node = Node::started("a", &format!("postgres://lootrace@{hosts}/postgres"));
    let game = play(&node, ["ann", "bob"]);
    let mut export =
        lootrace(&format!("export {} --database {}", field(&game[0], 1), writable.url()));
    slowly("the game to be stored there", || {
        run(&mut export, b"").1.lines().eq(&game).then_some(())
    });
}

fn authority(name: &str) -> CertifiedIssuer<'static, KeyPair> {
    let mut params = CertificateParams::default();
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params.distinguished_name.push(DnType::CommonName, name);
    CertifiedIssuer::self_signed(params, KeyPair::generate().unwrap()).unwrap()
}

#[test]
fn verify_full_takes_only_the_right_name_from_the_right_authority() {
    let (right, wrong, key) =
        (authority("right"), authority("wrong"), KeyPair::generate().unwrap());
    let params = CertificateParams::new(["localhost".to_owned()]).unwrap();
    let postgres = Postgres::start_with(&[
        ("server.crt", &params.signed_by(&key, &right).unwrap().pem()),
        ("server.key", &key.serialize_pem()),
        ("postgresql.auto.conf", "ssl = on"),
        ("pg_hba.conf", "hostssl all all 127.0.0.1/32 trust"),
    ]);
    let (plain, folder) = (Postgres::start(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("right"), right.pem()).unwrap();
    fs::write(folder.path().join("wrong"), wrong.pem()).unwrap();
    let url = |host: &str, postgres: &Postgres, root: &str| {
        let (port, root) = (postgres.address.port(), folder.path().join(root));
        let query = format!("sslmode=verify-full&sslrootcert={}", root.display());
        format!("postgres://lootrace@{host}:{port}/postgres?{query}")
    };
    let node = Node::started("a", &url("localhost", &postgres, "right"));
    assert!(has(&node.named("ann").ask("create"), "room#"));
    for (url, complaint) in [
        (url("localhost", &postgres, "wrong"), "certificate"),
        (url("127.0.0.1", &postgres, "right"), "certificate"),
        (url("localhost", &plain, "right"), "TLS"),
    ] {
        let error = refusal(&mut lootrace(&format!("standings --database {url}")));
        assert!(error.contains(complaint), "{url}: {error}");
    }
}

#[test]
fn password_is_used_and_never_shown() {
    let rules = "host all lootrace 127.0.0.1/32 trust\nhost all club 127.0.0.1/32 scram-sha-256";
    let mut postgres = Postgres::start_with(&[("pg_hba.conf", rules)]);
    postgres.sql("CREATE ROLE club LOGIN PASSWORD 'sesame@1'");
    postgres.sql("CREATE DATABASE club OWNER club");
    let address = postgres.address;
    let url = format!("postgres://club:sesame%401@{address}/club");

    let mut node = Node::new("a", "");
    node.command.env("LOOTRACE_DATABASE", &url).env("RUST_LOG", "trace");
    node.start();
    let mut ann = node.named("ann");
    postgres.kill();
    ann.until("waiting");
    postgres.start_again();
    assert!(has(&ann.ask("create"), "room#"));
    let mut said = vec![node.log()];
    for command in ["serve --help", "standings --help", "standings", "admin who"] {
        let (code, output, errors) = run(lootrace(command).env("LOOTRACE_DATABASE", &url), b"");
        assert_eq!(code, 0, "{errors}");
        said.extend([output, errors]);
    }
    for wrong in [
        format!("postgres://club:sesame2@{address}/club"),
        format!("postgres://club@{address}/club?password=sesame2"),
        format!("{url}?sslmode=nonsense"),
        format!("{url}-missing"),
        url.replace("postgres:", "mysql:"),
    ] {
        said.push(refusal(&mut lootrace(&format!("standings --database {wrong}"))));
    }
    for text in said {
        assert!(!text.contains("sesame"), "{text}");
    }
}
