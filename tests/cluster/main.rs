//! Several real servers on one PostgreSQL, which each test starts for itself.

#![cfg(unix)]

#[cfg(feature = "postgres")]
#[path = "../support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the tests of one server use the rest")]
mod support;

#[cfg(feature = "postgres")]
mod rig;

#[cfg(feature = "postgres")]
mod cases;

#[cfg(not(feature = "postgres"))]
#[test]
#[ignore = "they need PostgreSQL and HAProxy: cargo test --features postgres --test cluster"]
fn all_tests_of_several_servers() {
    panic!("build them with --features postgres");
}
