//! The log, on standard error. `RUST_LOG` overrides its level.

pub fn start(default_level: &str) {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or(default_level))
        // It would log whole messages, and the keys in them.
        .filter_module("tungstenite", log::LevelFilter::Off)
        .format_target(false)
        .init();
}
