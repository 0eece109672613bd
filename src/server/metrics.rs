//! The server's figures in the format that Prometheus reads.

use std::time::Duration;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};
use strum::VariantArray;

use super::disk::DiskSpace;
use super::storage::Storage;
use crate::hub::{ClaimOutcome, CloseReason, Hub};

type Label = [(&'static str, &'static str); 1];

/// The hub counts in plain numbers; only the timings are kept here.
#[derive(Debug)]
pub struct Metrics {
    pass: Histogram,
    commit: Histogram,
}

impl Metrics {
    pub fn new() -> Self {
        // From 10 µs to 1.3 s.
        let timing = || Histogram::new(exponential_buckets(1e-5, 2.0, 18));
        Self { pass: timing(), commit: timing() }
    }

    pub fn time_pass(&self, took: Duration) {
        self.pass.observe(took.as_secs_f64());
    }

    pub fn time_commit(&self, took: Duration) {
        self.commit.observe(took.as_secs_f64());
    }

    pub fn render(&self, hub: &Hub, storage: &Storage, disk: &DiskSpace, locked: bool) -> String {
        let (gauges, counters) = (hub.gauges(), hub.counters());
        let rooms = Family::<Label, Gauge>::default();
        rooms.get_or_create(&[("state", "waiting")]).set(gauges.waiting_rooms as i64);
        rooms.get_or_create(&[("state", "playing")]).set(gauges.playing_rooms as i64);

        let mut all = Registry::with_prefix("lootrace");
        all.register(
            "connections",
            "Open client connections",
            ConstGauge::new(gauges.connections as i64),
        );
        all.register("rooms", "Rooms, by state", rooms);
        all.register_with_unit(
            "unsent",
            "Output waiting for clients",
            Unit::Bytes,
            ConstGauge::new(gauges.unsent_bytes as i64),
        );
        if let Some(free) = disk.free_bytes() {
            let help = "Free space on the database's disk";
            all.register_with_unit("disk_free", help, Unit::Bytes, ConstGauge::new(free as i64));
        }
        let flag = |raised: bool| ConstGauge::new(i64::from(raised));
        all.register(
            "disk_low",
            "1 while new games are refused for lack of space",
            flag(disk.is_low()),
        );
        all.register("database_locked", "1 while games wait for another program", flag(locked));
        if let Some(open) = storage.open_reports() {
            all.register(
                "reports_open",
                "Players with a report that is not dismissed",
                ConstGauge::new(open),
            );
        }
        all.register("turns", "Turns taken", ConstCounter::new(counters.turns));
        all.register("games", "Games finished", ConstCounter::new(counters.games));
        all.register(
            "claims",
            "Claims, by outcome",
            by_label::<ClaimOutcome>("outcome", &counters.claims),
        );
        all.register(
            "closes",
            "Connections closed, by reason",
            by_label::<CloseReason>("reason", &counters.closes),
        );
        all.register_with_unit(
            "pass",
            "Time of one pass of the loop",
            Unit::Seconds,
            self.pass.clone(),
        );
        all.register_with_unit("commit", "Time of one commit", Unit::Seconds, self.commit.clone());
        let mut text = String::new();
        encode(&mut text, &all).expect("writing to a string succeeds");
        text
    }
}

fn by_label<Kind>(label: &'static str, counters: &[u64]) -> Family<Label, Counter>
where
    Kind: VariantArray + Copy + Into<&'static str>,
{
    let family = Family::<Label, Counter>::default();
    for (&kind, &count) in Kind::VARIANTS.iter().zip(counters) {
        family.get_or_create(&[(label, kind.into())]).inc_by(count);
    }
    family
}
