//! The time and the allocations of each step of a turn.

use std::alloc::System;
use std::hint::black_box;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use bytes::BytesMut;
use lootrace::game::{DropId, Event, Game, Randomness, Referee, Seat, Seed};
use lootrace::protocol::{Command, Framer, Terminator, encode, transcript};
use lootrace::records::Recovered;
use lootrace::room::RoomEvent;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use crate::measure::row;
use crate::memory_hub::MemoryHub;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const TIME_EACH: Duration = Duration::from_millis(400);
const BATCH: usize = 256;
const START: &str = "start#1#.C..J.B.CS..J.C.B..CJ.C..#ignore#10#casual##ann,bob,cho,dee";

/// Times `work` on inputs whose making is not counted.
fn bench_on<T>(name: &str, mut make: impl FnMut() -> T, mut work: impl FnMut(&mut T)) {
    let (mut took, mut runs, mut allocations, began) = (Duration::ZERO, 0, 0, Instant::now());
    while began.elapsed() < TIME_EACH {
        let mut inputs: Vec<_> = (0..BATCH).map(|_| make()).collect();
        let (region, batch_began) = (Region::new(ALLOCATOR), Instant::now());
        inputs.iter_mut().for_each(|input| work(black_box(input)));
        took += batch_began.elapsed();
        allocations += region.change().allocations + region.change().reallocations;
        runs += BATCH;
    }
    let (nanos, allocations) =
        (took.as_nanos() as f64 / runs as f64, allocations as f64 / runs as f64);
    row(name, format_args!("{nanos:>9.1} ns {allocations:>7.2} allocations"));
}

fn bench(name: &str, mut work: impl FnMut()) {
    bench_on(name, || (), |()| work());
}

pub fn run() {
    let joined = "claim#1234\0".repeat(16);
    let framings: [(&str, &[&str]); 3] = [
        ("a whole frame", &["claim#1234\0"]),
        ("a frame split in two", &["claim#", "1234\0"]),
        ("16 joined frames", &[&joined]),
    ];
    for (what, reads) in framings {
        let mut framer = <Framer>::default();
        bench(&format!("framing {what}"), || {
            for read in black_box(reads) {
                let taken = framer
                    .feed(read.as_bytes(), |frame| ControlFlow::Continue(_ = black_box(frame)));
                taken.unwrap();
            }
        });
    }
    for frame in ["dice", "claim#1234", "name#김민수#0123456789abcdef0123456789abcdef"] {
        bench(&format!("parsing {}", crate::support::field(frame, 0)), || {
            black_box(Command::parse(black_box(frame.as_bytes())).unwrap());
        });
    }
    rules();
    let mut server = MemoryHub::new(Recovered::default(), None);
    let players = server.seat_four(0, "");
    bench("a whole game of four through the hub", || server.play_game(&players, MemoryHub::pass));
    let hub = server.hub;
    row(
        "  turns in such a game",
        format_args!("{:>9.1}", hub.counters().turns as f64 / hub.counters().games as f64),
    );
}

fn rules() {
    let (fresh, mut randomness) = (transcript::read(START).unwrap(), Randomness::seeded(1));
    let referee_of = |game| Referee::new(game, Some(Seed([7; 32])), DropId::FIRST);
    let mut roll = |referee: &mut Referee| {
        let planned = referee.game().position_of(Seat(0)).default_move(referee.roll().unwrap());
        referee.take_turn(&planned, &mut randomness.rng);
    };
    let mut rolled = referee_of(fresh.clone());
    roll(&mut rolled);
    let events = rolled.game().events().to_vec();
    bench_on(
        "a roll that opens a chest: decide, apply, next die",
        || {
            let mut game = fresh.clone();
            game.reuse_memory_of(rolled.game().clone());
            referee_of(game)
        },
        roll,
    );
    bench_on(
        "a claim contested by four",
        || Game::fold(fresh.setup().clone(), events.clone()).unwrap(),
        |game| {
            for owner in game.setup().seats() {
                if let Some((drop, lootrace::game::ClaimVerdict::Claimed)) =
                    black_box(game.judge_claim(owner, DropId::FIRST))
                {
                    game.apply(Event::Claimed { id: drop.id, owner }).unwrap();
                }
            }
        },
    );
    let turn = RoomEvent::Turn {
        name: fresh.setup().name(Seat(1)).clone(),
        milliseconds_left: 30_000,
        roll: None,
    };
    let (mut frames, mut outputs) = (Vec::new(), [(); 4].map(|()| BytesMut::new()));
    bench("encoding that roll for a room of four", || {
        frames.clear();
        black_box(&events)
            .iter()
            .for_each(|event| encode::event(event, fresh.setup(), &mut frames));
        encode::room_event(&turn, &mut frames);
        for output in &mut outputs {
            output.clear();
            Terminator::Nul.append(&frames, black_box(output));
        }
    });
}
