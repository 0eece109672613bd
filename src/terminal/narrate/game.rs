//! Sentences about a game: its moves, its loot, and whether it was fair.

use super::reader;
use crate::client::View;
use crate::game::{
    Audit, AuditError, DropId, DropSource, Event, Game, Item, LootDrop, Mode, Move, PlannedMove,
    RuleSet, Seat, Square,
};
use crate::language::{Text, text};
use crate::protocol::Rejection;

pub fn start(game: &Game) -> Text {
    let setup = game.setup();
    let (names, finish) = (Text::list(&setup.names), setup.board.finish());
    text!("terminal-game-starts", id = setup.id.0, names = names, square = finish.0)
}

pub fn event(event: &Event, game: &Game, my_seat: Option<Seat>) -> Text {
    let name = |seat| game.setup().name(seat);
    let me = |seat| reader(my_seat == Some(seat), false);
    let one_of = |victim, by| reader(my_seat == Some(victim), my_seat == Some(by));
    match *event {
        Event::Moved(step) => text!(
            "event-moved",
            name = name(step.seat),
            me = me(step.seat),
            how = means(step, game),
            item = step.choice.item.map_or("", Item::name),
            steps = step.choice.steps,
            effect = effect(step, game),
            landing = step.landing().0,
            to = step.to.0,
        ),
        Event::Rested(seat) => text!("event-rested", name = name(seat), me = me(seat)),
        Event::Caught { victim, by, square, to, spilled } => {
            let catch = text!(
                "event-caught",
                name = name(victim),
                other = name(by),
                me = one_of(victim, by),
                square = square.0
            );
            let (name, me) = (name(victim), me(victim));
            let setback = match spilled {
                Some(item) => text!(
                    "event-fell-back-and-spilled",
                    name = name,
                    me = me,
                    to = to.0,
                    item = item.name()
                ),
                None => text!("event-fell-back", name = name, me = me, to = to.0),
            };
            catch.then((game.mode() == Mode::Tactics).then_some(setback))
        }
        Event::Stunned { victim, by } => {
            text!("event-stunned", name = name(victim), other = name(by), me = one_of(victim, by))
        }
        Event::Blocked { victim, by } => {
            text!("event-blocked", name = name(victim), other = name(by), me = one_of(victim, by))
        }
        Event::Dropped(drop) => {
            let source = if drop.source == DropSource::Chest { "chest" } else { "catch" };
            text!(
                "terminal-dropped",
                offer = offer(&drop, game.rules()),
                source = source,
                square = drop.square.0
            )
        }
        Event::Claimed { id, owner } => {
            let (item, quantity) = contents(game, id).unwrap_or_default();
            text!(
                "event-claimed",
                name = name(owner),
                me = me(owner),
                item = item,
                quantity = quantity
            )
        }
        Event::Resigned(seat) => text!("event-resigned", name = name(seat), me = me(seat)),
        Event::Scored(score) => text!(
            "terminal-scored",
            name = name(score.seat),
            me = me(score.seat),
            square = score.square.0,
            gold = score.gold
        ),
        Event::Over { winner: Some(seat), .. } => {
            text!("terminal-game-over").then([text!("event-won", name = name(seat), me = me(seat))])
        }
        Event::Over { winner: None, .. } => text!("event-no-winner"),
    }
}

/// Only the first sentence about an event.
pub(super) fn headline(happened: &Event, game: &Game, my_seat: Option<Seat>) -> Text {
    match event(happened, game, my_seat) {
        Text::Sentences(mut sentences) => sentences.swap_remove(0),
        sentence => sentence,
    }
}

fn means(step: Move, game: &Game) -> &'static str {
    match (step.choice.item, game.mode()) {
        (Some(_), _) => "spent",
        (None, Mode::Tactics) => "took",
        (None, Mode::Simple) => "rolled",
    }
}

fn effect(step: Move, game: &Game) -> &'static str {
    if step.to == game.setup().board.finish() { "finish" } else { step.fired.into() }
}

/// A move that could be made, such as "Spend a coin to go 3, to square 17. It catches Bob."
pub fn choice(planned: &PlannedMove, game: &Game) -> Text {
    let (step, name) = (planned.step, |seat| game.setup().name(seat));
    let way = text!(
        "choice",
        how = means(step, game),
        item = step.choice.item.map_or("", Item::name),
        steps = step.choice.steps,
        effect = effect(step, game),
        to = step.to.0,
    );
    way.then(game.position_of(step.seat).hits(planned).filter_map(|hit| match hit {
        Event::Caught { victim, .. } => Some(text!("choice-catches", name = name(victim))),
        Event::Stunned { victim, .. } => Some(text!("choice-stuns", name = name(victim))),
        Event::Blocked { victim, .. } => Some(text!("choice-breaks-shield", name = name(victim))),
        _ => None,
    }))
}

pub(super) fn rejection(id: DropId, why: &Rejection, view: &View) -> Option<Text> {
    let game = view.game()?;
    let (item, quantity) = contents(game, id)?;
    Some(match why {
        Rejection::AlreadyClaimed(owner) if view.is_me(owner) => {
            text!("terminal-own-already", item = item, quantity = quantity)
        }
        Rejection::AlreadyClaimed(owner) => {
            text!("claim-too-late", name = owner, item = item, quantity = quantity)
        }
        Rejection::OnePerMove if game.rules().has_one_grab_a_round() => text!("claim-once-a-round"),
        Rejection::OnePerMove => text!("claim-once-a-move"),
        Rejection::Overweight => text!("claim-too-heavy", item = item, quantity = quantity),
    })
}

fn contents(game: &Game, id: DropId) -> Option<(&'static str, u8)> {
    game.loot().get(id).map(|(drop, _)| (drop.item.name(), drop.quantity.get()))
}

/// Whether `me` may claim now. The simple rules have no grab to speak of.
pub fn grab(game: &Game, me: Seat) -> Option<Text> {
    match game.mode() {
        Mode::Simple => None,
        _ if game.is_over() => None,
        _ if game.may_claim(me) => Some(text!("terminal-grab-ready")),
        _ if game.rules().has_one_grab_a_round() => Some(text!("terminal-grab-after-own-move")),
        _ => Some(text!("terminal-grab-after-any-move")),
    }
}

/// The safe squares begin at 1, if the rules have any.
pub fn last_safe_square(rules: RuleSet) -> Option<u8> {
    (1..).take_while(|&square| rules.is_safe(Square(square))).last()
}

/// "crown", or "3 coins".
pub fn goods(drop: &LootDrop) -> Text {
    text!("terminal-goods", item = drop.item.name(), quantity = drop.quantity.get())
}

/// A drop's number, goods, weight and value.
pub fn offer(drop: &LootDrop, rules: RuleSet) -> Text {
    text!(
        "terminal-offer",
        id = drop.id.0,
        item = drop.item.name(),
        quantity = drop.quantity.get(),
        mode = rules.mode().word(),
        weight = drop.weight(rules),
        gold = drop.value(rules),
    )
}

/// Whether the finished game in `view` was fair, if that can be known, and a sentence saying so.
pub fn fairness(game: &Game, view: &View) -> (Option<bool>, Text) {
    match (Audit::of(game), game.setup().commitment) {
        _ if view.room.is_some() && view.fairness.is_contradicted() => {
            (Some(false), text!("fairness-changed-dice"))
        }
        (Err(AuditError::Seed), _) => (Some(false), text!("fairness-changed-seed")),
        (Err(AuditError::Roll(_)), _) => (Some(false), text!("fairness-changed-dice")),
        (Err(_), _) => (Some(false), text!("terminal-broken-rules")),
        (Ok(()), Some(_)) => (Some(true), text!("fairness-fair")),
        // Only a room of classic clients goes without, and this client is none.
        (Ok(()), None) if view.my_seat().is_some() => {
            (Some(false), text!("fairness-no-commitment"))
        }
        (Ok(()), None) => (None, text!("fairness-own-dice")),
    }
}
