//! Events and replies to NUL-ended frames of the full dialect.

use std::time::Instant;

use super::{
    ErrorReply, ListKind, MoveOffer, Outgoing, Rejection, Reply, ReviewedMove, RoomRules, VERSION,
};
use crate::bot::{BotLevel, MoveReview};
use crate::game::{
    Bag, Board, Commitment, Event, Game, Item, Mode, Name, Roll, RuleSet, Seed, Setup,
};
use crate::language::Language;
use crate::records::{QueryResult, Standing};
use crate::room::{ClientId, Room, RoomEvent, RoomOutput};

/// One frame being written.
#[must_use]
pub(super) struct FrameWriter<'a>(&'a mut Vec<u8>);

impl<'a> FrameWriter<'a> {
    #[inline]
    pub fn new(out: &'a mut Vec<u8>, word: &str) -> Self {
        out.extend_from_slice(word.as_bytes());
        Self(out)
    }

    #[inline]
    pub fn text(self, text: &str) -> Self {
        self.bytes(text.as_bytes())
    }

    #[inline]
    pub fn name(self, name: &Name) -> Self {
        self.text(name.as_str())
    }

    #[inline]
    pub fn number(self, number: impl itoa::Integer) -> Self {
        self.text(itoa::Buffer::new().format(number))
    }

    #[inline]
    pub fn end(self) {
        self.0.push(0);
    }

    #[inline]
    fn bytes(self, bytes: &[u8]) -> Self {
        self.0.push(b'#');
        self.0.extend_from_slice(bytes);
        self
    }

    fn name_if_any(self, name: Option<&Name>) -> Self {
        self.text(name.map_or("", Name::as_str))
    }

    fn item_if_any(self, item: Option<Item>) -> Self {
        self.text(item.map_or("", Item::name))
    }

    pub fn board(self, board: &Board) -> Self {
        self.0.push(b'#');
        self.0.extend(board.letters());
        self
    }

    /// A list of `ITEM:QUANTITY`.
    pub fn stacks(self, bag: &Bag, put_item: impl Fn(Item, &mut Vec<u8>)) -> Self {
        self.list(bag.stacks(), |(item, quantity), out| {
            put_item(item, out);
            out.push(b':');
            out.extend_from_slice(itoa::Buffer::new().format(quantity).as_bytes());
        })
    }

    pub fn dice(self, roll: Roll) -> Self {
        roll.pips().fold(self, Self::number)
    }

    fn names(self, names: &[Name]) -> Self {
        self.list(names.iter(), |name, out| out.extend_from_slice(name.as_str().as_bytes()))
    }

    fn standing(self, standing: &Standing) -> Self {
        let Standing { rank, name, tag, totals, rating, .. } = standing;
        self.number(*rank)
            .name(name)
            .text(tag)
            .number(totals.gold)
            .number(totals.wins)
            .number(totals.games)
            .number(*rating)
    }

    fn word_if(self, holds: bool, word: &str) -> Self {
        if holds { self.text(word) } else { self }
    }

    /// Adds the fields that only tactics has.
    #[inline]
    fn in_tactics(self, setup: &Setup, add: impl FnOnce(Self) -> Self) -> Self {
        if setup.rules.mode() == Mode::Tactics { add(self) } else { self }
    }

    fn hash_if_any(self, digits: Option<[u8; 64]>) -> Self {
        self.bytes(digits.as_ref().map_or(&[], |digits| digits))
    }

    fn list<T>(self, entries: impl Iterator<Item = T>, put: impl Fn(T, &mut Vec<u8>)) -> Self {
        self.0.push(b'#');
        for (index, entry) in entries.enumerate() {
            if index > 0 {
                self.0.push(b',');
            }
            put(entry, self.0);
        }
        self
    }
}

/// The frames that are the same for everyone. An [`Outgoing::error`] is left to [`error`].
#[inline]
pub(crate) fn outgoing(message: Outgoing, out: &mut Vec<u8>) {
    match message {
        Outgoing::Replies(replies) => replies.iter().for_each(|one| reply(one, out)),
        Outgoing::QueryResult(result) => query_result(result, out),
        Outgoing::CatchUp(room, client, now) => catch_up(room, client, now, out),
        Outgoing::Fatal(_) => {}
        Outgoing::Room(room, output) => match output {
            RoomOutput::Started(game) => start(game.setup(), out),
            RoomOutput::Played(game, events) => {
                events.iter().for_each(|one| event(one, game.setup(), out))
            }
            RoomOutput::Room(event) => room_event(event, out),
            RoomOutput::BagChanged(_, game, seat) => reply(&Reply::bag_of(seat, game), out),
            RoomOutput::NewRules => {
                let rules =
                    RoomRules { options: room.settings().as_options(), opens_after_seconds: None };
                reply(&Reply::Rules(rules), out)
            }
            RoomOutput::Dismissed(_, why) => reply(&Reply::Dismissed(why), out),
            // The member is sent a catch-up, or has been sent their own `left`.
            RoomOutput::Seated(_) | RoomOutput::Unseated(..) => {}
            RoomOutput::Changed | RoomOutput::NotOpened(_) => {}
        },
    }
}

pub(crate) fn start(setup: &Setup, out: &mut Vec<u8>) {
    FrameWriter::new(out, "start")
        .number(setup.id.0)
        .board(&setup.board)
        .text(setup.catch.word())
        .number(setup.capacity)
        .text(if setup.ranked { "ranked" } else { "casual" })
        .hash_if_any(setup.commitment.as_ref().map(Commitment::hex))
        .names(&setup.names)
        .in_tactics(setup, |frame| frame.text(setup.rules.mode().word()))
        .word_if(setup.rules == RuleSet::Tactics2, "2")
        .end();
}

/// Appends the frame of one event of the game that began with `setup`.
pub fn event(event: &Event, setup: &Setup, out: &mut Vec<u8>) {
    match *event {
        Event::Moved(step) => FrameWriter::new(out, "moved")
            .name(setup.name(step.seat))
            .number(step.choice.steps)
            .number(step.from.0)
            .number(step.to.0)
            .text(step.fired.into())
            .in_tactics(setup, |frame| frame.item_if_any(step.choice.item).dice(step.roll)),
        Event::Rested(seat) => FrameWriter::new(out, "rested").name(setup.name(seat)),
        Event::Caught { victim, by, square, to, spilled } => FrameWriter::new(out, "caught")
            .name(setup.name(victim))
            .name(setup.name(by))
            .number(square.0)
            .in_tactics(setup, |frame| frame.number(to.0).item_if_any(spilled)),
        Event::Stunned { victim, by } => {
            FrameWriter::new(out, "stunned").name(setup.name(victim)).name(setup.name(by))
        }
        Event::Blocked { victim, by } => {
            FrameWriter::new(out, "blocked").name(setup.name(victim)).name(setup.name(by))
        }
        Event::Dropped(drop) => FrameWriter::new(out, "drop")
            .number(drop.id.0)
            .number(drop.item.code())
            .text(drop.item.name())
            .number(drop.quantity.get())
            .number(setup.rules.stats(drop.item).weight)
            .number(setup.rules.stats(drop.item).value)
            .text(drop.source.into())
            .number(drop.square.0),
        Event::Claimed { id, owner } => {
            FrameWriter::new(out, "claimed").number(id.0).name(setup.name(owner))
        }
        Event::Resigned(seat) => FrameWriter::new(out, "resigned").name(setup.name(seat)),
        Event::Scored(score) => FrameWriter::new(out, "result")
            .name(setup.name(score.seat))
            .number(score.square.0)
            .number(score.haul)
            .number(score.gold),
        Event::Over { winner, ref seed } => FrameWriter::new(out, "over")
            .name_if_any(winner.map(|seat| setup.name(seat)))
            .hash_if_any(seed.as_deref().map(Seed::hex)),
    }
    .end();
}

/// A game from `start` to its latest event.
pub fn game(game: &Game, out: &mut Vec<u8>) {
    start(game.setup(), out);
    game.events().iter().for_each(|happened| event(happened, game.setup(), out));
}

/// Appends the frame of one event of a room.
pub fn room_event(event: &RoomEvent, out: &mut Vec<u8>) {
    match event {
        RoomEvent::Joined { name, bot, tag } => {
            let frame = FrameWriter::new(out, "joined").name(name);
            match bot {
                None if tag.as_str().is_empty() => frame.text("person"),
                None => frame.text("person").text(tag.as_str()),
                Some(BotLevel::Normal) => frame.text("bot"),
                Some(level) => frame.text("bot").text(level.word()),
            }
        }
        RoomEvent::Face(name, face) => {
            FrameWriter::new(out, "face").name(name).number(face.number())
        }
        RoomEvent::Opening { milliseconds_left } => {
            FrameWriter::new(out, "opening").number(*milliseconds_left)
        }
        RoomEvent::Left(name, why) => FrameWriter::new(out, "left").name(name).text(why.into()),
        RoomEvent::Host(name) => FrameWriter::new(out, "host").name(name),
        RoomEvent::Turn { name, milliseconds_left, roll } => {
            let frame = FrameWriter::new(out, "turn").name(name).number(*milliseconds_left);
            if let Some(roll) = roll { frame.dice(*roll) } else { frame }
        }
        RoomEvent::Tally(name, tally) => {
            FrameWriter::new(out, "tally").name(name).number(tally.wins).number(tally.gold)
        }
        RoomEvent::Ready { name, ready } => {
            FrameWriter::new(out, "ready").name(name).text(if *ready { "yes" } else { "no" })
        }
        RoomEvent::Casual(reason) => {
            FrameWriter::new(out, "casual").text(reason.into()).text(&reason.sentence().to_string())
        }
        RoomEvent::Auto(name, why) => FrameWriter::new(out, "auto").name(name).text(why.into()),
        RoomEvent::Champion(name) => FrameWriter::new(out, "champion").name_if_any(name.as_ref()),
        RoomEvent::Daily { date, par } => {
            FrameWriter::new(out, "daily").text(&date.to_string()).number(*par)
        }
        RoomEvent::Paused => FrameWriter::new(out, "paused"),
        RoomEvent::Watchers(count) => {
            FrameWriter::new(out, "watchers").number(count.watching).number(count.wanting)
        }
        RoomEvent::Away(name) => FrameWriter::new(out, "away").name(name),
        RoomEvent::Returned(name) => FrameWriter::new(out, "returned").name(name),
        RoomEvent::Said { name, text } => FrameWriter::new(out, "said").name(name).text(text),
    }
    .end();
}

fn catch_up(room: &Room, client: ClientId, now: Instant, out: &mut Vec<u8>) {
    let watching = room.member(client).is_none();
    let (code, seats, quick) = (room.code(), room.settings().seats, room.is_quick());
    reply(&Reply::Room { code, watching, seats, quick }, out);
    let members = room.members().iter();
    let joined = members.clone().flat_map(|member| member.introduction());
    let host = room.host().map(|host| RoomEvent::Host(host.name.clone()));
    let away = members.clone().filter(|member| member.is_away());
    let away = away.map(|member| RoomEvent::Away(member.name.clone()));
    let ready = members.clone().filter(|member| member.ready);
    let ready = ready.map(|member| RoomEvent::Ready { name: member.name.clone(), ready: true });
    for event in
        joined.chain(room.leavers_faces()).chain(host).chain(away).chain(room.watchers_event())
    {
        room_event(&event, out);
    }
    if let Some(latest) = room.game() {
        game(latest, out);
        let seat = room.member(client).and_then(|member| member.seat());
        if let Some(seat) =
            seat.filter(|_| room.is_playing() && latest.rules().has_one_grab_a_round())
        {
            reply(&Reply::bag_of(seat, latest), out);
        }
    }
    let tallies = members.map(|member| room.tally_event(member));
    for event in tallies.chain(ready).chain(room.status_events(now)) {
        room_event(&event, out);
    }
    reply(&Reply::End(ListKind::Room), out);
}

fn query_result(result: &QueryResult, out: &mut Vec<u8>) {
    let list = match result {
        QueryResult::Stash(totals, items) => {
            reply(&Reply::Stash(*totals), out);
            for &(item, quantity) in items {
                reply(&Reply::Item { item, quantity }, out);
            }
            ListKind::Stash
        }
        QueryResult::Standings(rows) => {
            rows.iter().for_each(|row| reply(&Reply::Standing(row.clone()), out));
            ListKind::Standings
        }
        QueryResult::Games(rows) => {
            rows.iter().for_each(|row| reply(&Reply::PastGame(row.clone()), out));
            ListKind::Games
        }
        QueryResult::Replay(played) => {
            game(played, out);
            ListKind::Replay
        }
        QueryResult::Review { setup, moves, with_moves } => {
            for (number, &MoveReview { luck, loss, ref best }) in (0..).zip(moves) {
                let name = setup.name(best.step.seat).clone();
                reply(
                    &Reply::Reviewed(ReviewedMove {
                        number,
                        name,
                        luck,
                        loss,
                        best: best.step.choice,
                    }),
                    out,
                );
                if *with_moves && loss > 0 {
                    reply(&Reply::Move(MoveOffer::of(best, setup)), out);
                }
            }
            ListKind::Review
        }
        QueryResult::Rank(own) => return reply(&Reply::Rank(own.clone()), out),
        QueryResult::Tag(_) | QueryResult::Daily(_) | QueryResult::Failed(_) => return,
    };
    reply(&Reply::End(list), out);
}

pub(crate) fn error(error: &ErrorReply, language: Language, out: &mut Vec<u8>) {
    let sentence = language.render(&error.sentence);
    FrameWriter::new(out, "error").text(error.code.into()).text(&sentence).end();
}

pub(crate) fn reply(reply: &Reply, out: &mut Vec<u8>) {
    match reply {
        Reply::Hello { software, public_url } => {
            let frame = FrameWriter::new(out, "hello").text(VERSION).text(software);
            if let Some(url) = public_url { frame.text(&url.to_string()) } else { frame }
        }
        Reply::Qr(rows) => FrameWriter::new(out, "qr").list(rows.iter(), |row, out| {
            out.extend(row.iter().map(|&dark| if dark { b'1' } else { b'0' }))
        }),
        Reply::Welcome { name, key } => {
            FrameWriter::new(out, "welcome").name(name).text(&key.reveal())
        }
        Reply::Room { code, watching, seats, quick } => {
            let role = if *watching { "watcher" } else { "player" };
            FrameWriter::new(out, "room")
                .text(code.as_str())
                .text(role)
                .number(*seats)
                .word_if(*quick, "quick")
        }
        Reply::Rules(rules) => {
            let opens = rules.opens_after_seconds.map(|seconds| format!("opens={seconds}"));
            rules
                .options
                .choices()
                .chain(opens)
                .fold(FrameWriter::new(out, "rules"), |frame, choice| frame.text(&choice))
        }
        Reply::Dismissed(why) => FrameWriter::new(out, "left").text("").text(why.into()),
        Reply::Defaults(options) => options
            .choices()
            .fold(FrameWriter::new(out, "defaults"), |frame, choice| frame.text(&choice)),
        Reply::Move(offer) => FrameWriter::new(out, "move")
            .number(offer.choice.steps)
            .item_if_any(offer.choice.item)
            .number(offer.to.0)
            .text(offer.fired.into())
            .names(&offer.victims),
        Reply::Rejected { id, why } => {
            let frame = FrameWriter::new(out, "rejected").number(id.0);
            match why {
                Rejection::AlreadyClaimed(owner) => frame.text("already_claimed").name(owner),
                Rejection::OnePerMove => frame.text("one_per_move"),
                Rejection::Overweight => frame.text("overweight"),
            }
        }
        Reply::Bag { bag, weight, capacity, has_grab } => FrameWriter::new(out, "bag")
            .number(*weight)
            .number(*capacity)
            .stacks(bag, |item, out| {
                out.extend_from_slice(itoa::Buffer::new().format(item.code()).as_bytes())
            })
            .word_if(*has_grab == Some(true), "grab")
            .word_if(*has_grab == Some(false), "wait"),
        Reply::RoomSummary(summary) => FrameWriter::new(out, "table")
            .text(summary.code.as_str())
            .text(if summary.playing { "playing" } else { "waiting" })
            .number(summary.players)
            .number(summary.seats)
            .name(&summary.host)
            .text(summary.mode.word())
            .number(summary.turn_seconds.unwrap_or_default()),
        Reply::Stash(totals) => FrameWriter::new(out, "stash")
            .number(totals.gold)
            .number(totals.wins)
            .number(totals.games),
        Reply::Item { item, quantity } => {
            FrameWriter::new(out, "item").number(item.code()).text(item.name()).number(*quantity)
        }
        Reply::Standing(standing) => FrameWriter::new(out, "standing")
            .standing(standing)
            .word_if(standing.provisional, "provisional"),
        Reply::Rank(None) => FrameWriter::new(out, "rank").text(""),
        Reply::Rank(Some(own)) => FrameWriter::new(out, "rank")
            .standing(&own.standing)
            .number(own.rating_change)
            .word_if(own.standing.provisional, "provisional"),
        Reply::Notice(text) => FrameWriter::new(out, "notice").text(text),
        Reply::Reported(name, tag) => {
            FrameWriter::new(out, "reported").name(name).text(tag.as_str())
        }
        Reply::PastGame(game) => FrameWriter::new(out, "game")
            .number(game.id.0)
            .number(game.ended_unix_seconds)
            .name_if_any(game.winner.as_ref())
            .number(game.gold)
            .text(if game.ranked { "ranked" } else { "casual" })
            .text(if game.won { "won" } else { "lost" }),
        Reply::End(list) => FrameWriter::new(out, "end").text(list.into()),
        Reply::Reviewed(one) => FrameWriter::new(out, "reviewed")
            .number(one.number)
            .name(&one.name)
            .number(one.luck)
            .number(one.loss)
            .number(one.best.steps)
            .item_if_any(one.best.item),
        Reply::Pong => FrameWriter::new(out, "pong"),
        Reply::Redirect(server) => FrameWriter::new(out, "redirect").text(server.as_str()),
        Reply::Waiting => FrameWriter::new(out, "waiting"),
        Reply::Language(language) => FrameWriter::new(out, "language").text(language.tag()),
        Reply::Error(failure) => return error(failure, Language::ENGLISH, out),
    }
    .end();
}
