//! `cargo bench` runs `micro` and `turn`. Name others after `--`: `scale`, `history`,
//! `upgrade`, `hostile`, `balance`, `review`, `waits`, `arena`, `web`, `admin`, `bans`, `reports`, `cluster`.

mod admin;
mod arena;
mod balance;
mod bare;
mod cluster;
mod history;
mod hostile;
mod measure;
mod memory_hub;
mod micro;
mod reports;
mod review;
mod scale;
#[path = "../tests/support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
mod support;
mod turn;
mod web;

const BENCHES: [(&str, fn()); 15] = [
    ("admin", admin::run),
    ("arena", arena::run),
    ("bans", admin::bans),
    ("cluster", cluster::run),
    ("reports", reports::run),
    ("web", web::run),
    ("balance", balance::run),
    ("review", review::run),
    ("waits", review::over_the_wire),
    ("micro", micro::run),
    ("turn", turn::run),
    ("scale", scale::run),
    ("history", history::run),
    ("upgrade", history::upgrade),
    ("hostile", hostile::run),
];

fn main() {
    let mut chosen: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if chosen.first().is_some_and(|first| first == "serve") {
        return bare::serve().unwrap();
    }
    if chosen.is_empty() {
        chosen = vec!["micro".into(), "turn".into()];
    }
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    for name in chosen {
        let (_, run) =
            BENCHES.iter().find(|(known, _)| *known == name).expect("no bench has that name");
        println!("\n== {name}");
        run();
    }
}
