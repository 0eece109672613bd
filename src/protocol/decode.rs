//! A server's frames back to events and replies. No text gets through unless it is harmless.

use std::str::FromStr;

use super::{
    ErrorCode, ErrorReply, MoveOffer, Rejection, Reply, ReviewedMove, RoomRules, RoomSummary,
    printable,
};
use crate::game::{
    Bag, Choice, Die, DropId, Event, GameId, Item, LootDrop, MAX_PLAYERS, Mode, Move, Name, Roll,
    RuleSet, Score, Seat, Setup, Square,
};
use crate::language::Language;
use crate::records::{OwnStanding, PastGame, Standing, Totals};
use crate::room::{Departure, RoomEvent, Tag, Tally, WatcherCount};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Start(Box<Setup>),
    Game(Event),
    Room(RoomEvent),
    Reply(Reply),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("it is not UTF-8 text")]
    NotText,
    #[error("it is no frame of the protocol")]
    Unknown,
    #[error("its {0} is missing or not valid")]
    Field(&'static str),
}

/// `setup` is that of the game being told, whose names the game's events use.
pub fn decode(frame: &[u8], setup: Option<&Setup>) -> Result<Message, DecodeError> {
    let text = str::from_utf8(frame).map_err(|_| DecodeError::NotText)?;
    let mut fields = FieldReader { rest: Some(text), setup };
    let word = fields.text("word")?;
    if word == "start" {
        Ok(Message::Start(Box::new(fields.setup()?)))
    } else if let Some(event) = fields.event(word)? {
        Ok(Message::Game(event))
    } else if let Some(event) = fields.room_event(word)? {
        Ok(Message::Room(event))
    } else {
        fields.reply(word).map(Message::Reply)
    }
}

struct FieldReader<'a> {
    rest: Option<&'a str>,
    setup: Option<&'a Setup>,
}

type Decoded<T> = Result<T, DecodeError>;

impl<'a> FieldReader<'a> {
    fn setup(&mut self) -> Decoded<Setup> {
        Ok(Setup {
            id: GameId(self.parse("game number")?),

            board: self.parse("board")?,
            catch: self.parse("catch rule")?,
            capacity: self.parse("capacity")?,
            ranked: self.either("ranked", "casual")?,
            commitment: self.parse_if_any("commitment")?,
            names: self.names()?,
            rules: self.rules()?,
        })
    }

    fn rules(&mut self) -> Decoded<RuleSet> {
        match (self.parse_if_added("mode")?.unwrap_or_default(), self.parse_if_added("edition")?) {
            (Mode::Simple, _) => Ok(RuleSet::Simple),
            (Mode::Tactics, None | Some(1u8)) => Ok(RuleSet::Tactics1),
            (Mode::Tactics, Some(2)) => Ok(RuleSet::Tactics2),
            _ => Err(DecodeError::Field("edition")),
        }
    }

    fn event(&mut self, word: &str) -> Decoded<Option<Event>> {
        Ok(Some(match word {
            "moved" => Event::Moved(self.step()?),
            "rested" => Event::Rested(self.seat()?),
            "caught" => {
                let (victim, by, square) = (self.seat()?, self.seat()?, self.square()?);
                let (to, spilled) = if self.is_tactics() {
                    (self.square()?, self.parse_if_any("item")?)
                } else {
                    (Square::START, None)
                };
                Event::Caught { victim, by, square, to, spilled }
            }
            "stunned" => Event::Stunned { victim: self.seat()?, by: self.seat()? },
            "blocked" => Event::Blocked { victim: self.seat()?, by: self.seat()? },
            "drop" => Event::Dropped(self.drop()?),
            "claimed" => Event::Claimed { id: self.drop_id()?, owner: self.seat()? },
            "resigned" => Event::Resigned(self.seat()?),
            "result" => Event::Scored(Score {
                seat: self.seat()?,
                square: self.square()?,
                haul: self.parse("haul")?,
                gold: self.parse("gold")?,
            }),
            "over" => Event::Over {
                winner: self.name_if_any()?.map(|name| self.seat_of(&name)).transpose()?,
                seed: self.parse_if_any("seed")?.map(Box::new),
            },
            _ => return Ok(None),
        }))
    }

    fn step(&mut self) -> Decoded<Move> {
        let (seat, steps) =
            (self.seat()?, self.parse(if self.is_tactics() { "steps" } else { "die" })?);
        let (from, to, fired) = (self.square()?, self.square()?, self.parse("event")?);
        let (item, roll) = if self.is_tactics() {
            (self.parse_if_any("item")?, Roll::two(self.die()?, self.die()?))
        } else {
            (None, Roll::one(Die::new(steps).ok_or(DecodeError::Field("die"))?))
        };
        Ok(Move { seat, roll, choice: Choice { steps, item }, from, to, fired })
    }

    fn drop(&mut self) -> Decoded<LootDrop> {
        let (id, item, quantity) = (self.drop_id()?, self.item()?, self.parse("quantity")?);
        self.text("weight")?;
        self.text("value")?;
        Ok(LootDrop { id, item, quantity, source: self.parse("source")?, square: self.square()? })
    }

    fn room_event(&mut self, word: &str) -> Decoded<Option<RoomEvent>> {
        Ok(Some(match word {
            "turn" => {
                let (name, milliseconds_left) = (self.name()?, self.parse("time")?);
                let roll = if self.is_tactics() {
                    Some(Roll::two(self.die()?, self.die()?))
                } else {
                    None
                };
                RoomEvent::Turn { name, milliseconds_left, roll }
            }
            "tally" => RoomEvent::Tally(
                self.name()?,
                Tally { wins: self.parse("wins")?, gold: self.parse("gold")? },
            ),
            "ready" => RoomEvent::Ready { name: self.name()?, ready: self.either("yes", "no")? },
            "casual" => RoomEvent::Casual(self.parse("reason")?),
            "auto" => RoomEvent::Auto(self.name()?, self.parse("reason")?),
            "champion" => RoomEvent::Champion(self.name_if_any()?),
            "daily" => RoomEvent::Daily { date: self.parse("date")?, par: self.parse("par")? },
            "paused" => RoomEvent::Paused,
            "watchers" => RoomEvent::Watchers(WatcherCount {
                watching: self.parse("count")?,
                wanting: self.parse_if_added("count")?.unwrap_or_default(),
            }),
            "joined" => {
                let (name, is_bot) = (self.name()?, self.either("bot", "person")?);
                let last = self.text("level or tag").unwrap_or_default();
                let bot = is_bot.then(|| last.parse().unwrap_or_default());
                RoomEvent::Joined {
                    name,
                    bot,
                    tag: if is_bot { Tag::default() } else { Tag::new(last) },
                }
            }
            // Without a name it is the reply to a watcher.
            "left" => {
                return Ok(self.name_if_any()?.map(|name| RoomEvent::Left(name, self.departure())));
            }
            "face" => RoomEvent::Face(self.name()?, self.parse("face")?),
            "opening" => RoomEvent::Opening { milliseconds_left: self.parse("time")? },
            "host" => RoomEvent::Host(self.name()?),
            "away" => RoomEvent::Away(self.name()?),
            "returned" => RoomEvent::Returned(self.name()?),
            "said" => RoomEvent::Said { name: self.name()?, text: self.remainder() },
            _ => return Ok(None),
        }))
    }

    fn reply(&mut self, word: &str) -> Decoded<Reply> {
        Ok(match word {
            "hello" => {
                self.text("version")?;
                Reply::Hello {
                    software: printable(self.text("software")?),
                    public_url: self.parse("link").ok(),
                }
            }
            "welcome" => Reply::Welcome { name: self.name()?, key: self.parse("key")? },
            "room" => Reply::Room {
                code: self.parse("code")?,
                watching: self.either("watcher", "player")?,
                seats: self.parse("seats")?,
                quick: self.has_word("quick"),
            },
            "rules" => Reply::Rules(self.room_rules()),
            "defaults" => Reply::Defaults(self.room_rules().options),
            "move" => Reply::Move(MoveOffer {
                choice: self.choice()?,
                to: self.square()?,
                fired: self.parse("event")?,
                victims: self.names()?,
            }),
            "left" => Reply::Dismissed(self.departure()),
            "rejected" => {
                let id = self.drop_id()?;
                let why = match self.text("reason")? {
                    "already_claimed" => Rejection::AlreadyClaimed(self.name()?),
                    "one_per_move" => Rejection::OnePerMove,
                    "overweight" => Rejection::Overweight,
                    _ => return Err(DecodeError::Field("reason")),
                };
                Reply::Rejected { id, why }
            }
            "bag" => {
                let weight = self.parse("weight")?;
                Reply::Bag {
                    weight,
                    capacity: self.parse("capacity")?,
                    bag: self.bag()?,
                    has_grab: self.either("grab", "wait").ok(),
                }
            }
            "table" => Reply::RoomSummary(RoomSummary {
                code: self.parse("code")?,
                playing: self.either("playing", "waiting")?,
                players: self.parse("players")?,
                seats: self.parse("seats")?,
                host: self.name()?,
                mode: self.parse_if_added("mode")?.unwrap_or_default(),
                turn_seconds: self.parse_if_added("turn")?,
            }),
            "stash" => Reply::Stash(self.totals()?),
            "item" => Reply::Item { item: self.item()?, quantity: self.parse("quantity")? },
            "standing" => {
                let standing = self.standing()?;
                Reply::Standing(Standing { provisional: self.has_word("provisional"), ..standing })
            }
            "rank" if self.rest == Some("") => Reply::Rank(None),
            "rank" => {
                let (mut standing, rating_change) = (self.standing()?, self.parse("change")?);
                standing.provisional = self.has_word("provisional");
                Reply::Rank(Some(OwnStanding { standing, rating_change }))
            }
            "notice" => Reply::Notice(self.remainder()),
            "reported" => Reply::Reported(self.name()?, Tag::new(self.text("tag")?)),
            "game" => Reply::PastGame(PastGame {
                id: GameId(self.parse("game number")?),
                ended_unix_seconds: self.parse("time")?,
                winner: self.name_if_any()?,
                gold: self.parse("gold")?,
                ranked: !self.has_word("casual"),
                won: self.has_word("won"),
            }),
            "end" => Reply::End(self.parse("list")?),
            "reviewed" => Reply::Reviewed(ReviewedMove {
                number: self.parse("move")?,
                name: self.name()?,
                luck: self.parse("luck")?,
                loss: self.parse("loss")?,
                best: self.choice()?,
            }),
            "pong" => Reply::Pong,
            "redirect" => Reply::Redirect(self.parse("server")?),
            "waiting" => Reply::Waiting,
            "language" => Reply::Language(Language::find(&self.remainder()).unwrap_or_default()),
            "error" => Reply::Error(ErrorReply {
                code: self.parse("code").unwrap_or(ErrorCode::Unknown),
                sentence: self.remainder().into(),
            }),
            _ => return Err(DecodeError::Unknown),
        })
    }

    fn choice(&mut self) -> Decoded<Choice> {
        Ok(Choice { steps: self.parse("steps")?, item: self.parse_if_any("item")? })
    }

    fn room_rules(&mut self) -> RoomRules {
        let mut rules = RoomRules::default();
        while let Ok(choice) = self.text("option") {
            match choice.strip_prefix("opens=") {
                Some(seconds) => rules.opens_after_seconds = seconds.parse().ok(),
                // A later version may know more options.
                None => rules.options.choose(choice).unwrap_or_default(),
            }
        }
        rules
    }

    /// An earlier version gives no reason, and a later one may know more.
    fn departure(&mut self) -> Departure {
        self.parse("reason").unwrap_or_default()
    }

    fn standing(&mut self) -> Decoded<Standing> {
        let (rank, name, tag) = (self.parse("rank")?, self.name()?, printable(self.text("tag")?));
        Ok(Standing {
            rank,
            name,
            tag,
            totals: self.totals()?,
            rating: self.parse_if_added("rating")?.unwrap_or_default(),
            provisional: false,
        })
    }

    fn totals(&mut self) -> Decoded<Totals> {
        Ok(Totals {
            gold: self.parse("gold")?,
            wins: self.parse("wins")?,
            games: self.parse("games")?,
        })
    }

    fn bag(&mut self) -> Decoded<Bag> {
        let mut bag = Bag::default();
        for stack in self.text("stacks")?.split_terminator(',') {
            let parsed = stack.split_once(':').and_then(|(code, quantity)| {
                Some((Item::from_code(code.parse().ok()?)?, quantity.parse().ok()?))
            });
            let (item, quantity) = parsed.ok_or(DecodeError::Field("stacks"))?;
            bag.add(item, quantity);
        }
        Ok(bag)
    }

    /// An item's code, and the name that follows it.
    fn item(&mut self) -> Decoded<Item> {
        let item = Item::from_code(self.parse("item")?).ok_or(DecodeError::Field("item"))?;
        self.text("item name").map(|_| item)
    }

    fn is_tactics(&self) -> bool {
        self.setup.is_some_and(|setup| setup.rules.mode() == Mode::Tactics)
    }

    fn die(&mut self) -> Decoded<Die> {
        Die::new(self.parse("die")?).ok_or(DecodeError::Field("die"))
    }

    fn names(&mut self) -> Decoded<Vec<Name>> {
        let names = self.text("names")?.split_terminator(',').take(MAX_PLAYERS + 1);
        Ok(names.map(|name| Name::sanitized(name.trim())).collect())
    }

    fn drop_id(&mut self) -> Decoded<DropId> {
        self.parse("drop id").map(DropId)
    }

    fn square(&mut self) -> Decoded<Square> {
        self.parse("square").map(Square)
    }

    fn seat(&mut self) -> Decoded<Seat> {
        let name = self.name()?;
        self.seat_of(&name)
    }

    fn seat_of(&self, name: &Name) -> Decoded<Seat> {
        self.setup.and_then(|setup| setup.seat_of(name)).ok_or(DecodeError::Field("player"))
    }

    fn name(&mut self) -> Decoded<Name> {
        self.text("name").map(Name::sanitized)
    }

    fn name_if_any(&mut self) -> Decoded<Option<Name>> {
        Ok(Some(self.name()?).filter(|name| !name.as_str().is_empty()))
    }

    /// Whether the next field is there, and is `word`.
    fn has_word(&mut self, word: &str) -> bool {
        self.text("kind") == Ok(word)
    }

    fn either(&mut self, yes: &'static str, no: &str) -> Decoded<bool> {
        let text = self.text("kind")?;
        if text == yes || text == no { Ok(text == yes) } else { Err(DecodeError::Field("kind")) }
    }

    fn parse<T: FromStr>(&mut self, what: &'static str) -> Decoded<T> {
        self.parse_if_any(what)?.ok_or(DecodeError::Field(what))
    }

    fn parse_if_any<T: FromStr>(&mut self, what: &'static str) -> Decoded<Option<T>> {
        let text = self.text(what)?;
        (!text.is_empty()).then(|| text.parse().map_err(|_| DecodeError::Field(what))).transpose()
    }

    /// A last field, which the frame may lack.
    fn parse_if_added<T: FromStr>(&mut self, what: &'static str) -> Decoded<Option<T>> {
        if self.rest.is_some() { self.parse_if_any(what) } else { Ok(None) }
    }

    fn remainder(&mut self) -> String {
        printable(self.rest.take().unwrap_or_default())
    }

    fn text(&mut self, what: &'static str) -> Decoded<&'a str> {
        let rest = self.rest.take().ok_or(DecodeError::Field(what))?;
        // Fields are a few bytes long, where a plain scan beats a searcher.
        let end = rest.bytes().position(|byte| byte == b'#');
        self.rest = end.map(|end| &rest[end + 1..]);
        Ok(rest[..end.unwrap_or(rest.len())].trim())
    }
}
