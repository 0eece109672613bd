// The shapes that the page's files share. Only the type checker reads this.

/** A frame's word, and then its fields. */
type Frame = string[];
type Options = Record<string, string>;
/** The name is empty if it is not known. */
type Identity = { key: string; name: string };

interface Player {
  name: string;
  look: number;
  square: number;
  bag: Map<string, number>;
  resting: boolean;
  hasMoved: boolean;
  hasSpent: boolean;
  /** Since their own last move, or in the first edition since anyone's. */
  hasGrabbed: boolean;
  /** 0 while playing; 1 for the first to resign, and so on. */
  resigned: number;
  gold: number;
}
/** The weight and the value are those of the whole drop. */
type Drop = { id: string; item: string; quantity: number; weight: number; value: number; owner: string };
interface Game {
  id: string;
  board: string;
  players: Player[];
  capacity: number;
  ranked: boolean;
  /** The reason in `casual`, if the game does not count, though its room and players would. */
  whyCasual: string;
  tactics: boolean;
  /** Only a stored game has it: a grab comes back with anyone's move, and no square is safe. */
  firstEdition: boolean;
  commitment: string;
  drops: Map<string, Drop>;
  units: Map<string, { weight: number; value: number }>;
  openChests: Set<number>;
  /** The dice of each move made. */
  rolls: number[][];
  /** Every claim about the dice, by the move's number and the dice, even before a reconnection. */
  diceShown: Record<string, [number, number[]]>;
  /** All that a replay needs. */
  frames: Frame[];
  /** Every event but the drops and the results. */
  log: Frame[];
  /** Why the server made a move, by the move's place in the log. */
  autoMoves: Record<number, string>;
  over: boolean;
  winner: string;
  seed: string;
  /** What the check of the dice has found. */
}

/** Only a bot has a level. */
type Member = { name: string; level: string; tag: string; away: boolean; ready: boolean; wins: number; gold: number };
interface Acquaintance {
  /** Their tag, or their name if they have none. */
  speaker: string;
  name: string;
  /** Their latest line. */
  said?: string;
  /** When they are forgotten. It is set once they and the player are no longer in one room. */
  until?: number;
  reported?: boolean;
}
type Turn = { name: string; dice: number[]; milliseconds: number; since: number };
type Move = { steps: number; item: string; to: number; fired: string; victims: string[] };
interface Room {
  code: string;
  watching: boolean;
  seats: number;
  quick: boolean;
  members: Member[];
  looks: Map<string, number>;
  host: string;
  watchers: number;
  wanting: number;
  /** When a quick match starts by itself, or 0. */
  opensAt: number;
  rules?: Options;
  /** They are from before a catch-up, so the host may have changed them. */
  hasOldRules?: boolean;
  champion: string;
  daily?: { date: string; par: number };
  game?: Game;
  turn?: Turn;
  moves: Move[];
  /** Counts the frames that can change the moves. */
  movesVersion: number;
}
interface Standing {
  rank: string; name: string; tag: string; gold: string; wins: string; games: string; rating: string;
  change: number;
  provisional: boolean;
}

/** Commands that end in a ping, so that all up to the pong is their answer. */
interface ServerRequest {
  frames: string[];
  /** What it is about, which says when another one would only repeat it. */
  kind: string;
  /** How things stood when the player asked. A query of the page's own has none. */
  when?: string;
  /** From when the player is told that it has no answer. */
  slowAt?: number;
  /** The name that was typed at the tap, and whether the server has been given it. */
  name?: string;
  introduced?: boolean;
  /** On this connection, and on any. */
  sent?: boolean;
  tried?: boolean;
  failed?: boolean;
  /** The room that it tries to enter. */
  code?: string;
  /** The name that it asks for, the line of chat, or whom it reports. */
  text?: string;
  /** Whom to become once it is answered. */
  identity?: Identity;
  /** The frames of a replay. */
  heard?: Frame[];
}
/** One that is `about` a kind of request closes as soon as things no longer stand as `when` says. */
type Sheet = { kind: string; subject?: string; about?: string; when?: string };

/** What a tab keeps through a reload. */
interface Kept {
  /** Lets the server tell this tab from others with the same key. */
  device: string;
  /** A key in the address, until the player has said whether to use it. */
  offered?: Identity;
  /** The taps in a room, and the reports, that had no answer when the page was last stored. */
  unanswered?: ServerRequest[];
  place?: { code: string; watching: boolean; wantsSeat: boolean };
  sheet?: Sheet;
  drafts: Options;
  /** The name that the page made up. It follows the language, unless the player has changed it. */
  suggestedName: string;
  chat: { code: string; lines: { name: string; speaker: string; text: string }[]; unread: boolean };
  /** In the order in which they were met. */
  met: Acquaintance[];
  notice?: { text: string; until?: number };
  /** The newest first. */
  operatorNotices: string[];
  dismissedNotices: string[];
  /** The latest game that was seen running, with what a catch-up does not tell again. */
  seen?: Pick<Game, "id" | "commitment" | "diceShown" | "autoMoves"> & { code: string; counted?: boolean };
  /** The latest rated game, and the player's standing after it. */
  rated?: { id: string; standing?: Standing };
}
/** `game` is as far as it has been shown. */
/** `asked` is the number of the move that a line of the review has opened. */
type Replay = { steps: Frame[][]; shown: number; game: Game; whole: Game; nextAt?: number; asked?: number };
/** Luck and loss are in tenths of a square. Only a move with a loss has a `better` one. */
type Verdict = { number: number; name: string; luck: number; loss: number; better?: Move };
interface DailyTry {
  date: string;
  par: number;
  /** Its room and its number, which tell it from a later try. */
  game: string;
  outcome: "won" | "lost" | "left";
  /** The player's place in the race after each of their turns. */
  places: number[];
  streak: number;
}
type Effect =
  | { kind: "send"; frames: string[] }
  | { kind: "show"; frame: Frame }
  | { kind: "dial"; server?: string; failures?: number }
  | { kind: "hangUp" | "copyKey" };
/** The latest server that was named, and what to say if following it has led nowhere by `until`. */
type Redirect = { server: string; until: number; tries: number; sentence: string };

interface Model {
  now: number;
  /** What the latest change asks of the world outside. */
  effects: Effect[];
  /** What the browser keeps for good. */
  saved: Options;
  kept: Kept;

  link: "dialling" | "online" | "lost" | "replaced" | "banned";
  /** What the server said as it ended the connection. */
  farewell: string;
  /** From a first redirect until every request has its answer. */
  redirect?: Redirect;
  /** Since when the server has been waiting for its database. */
  waitingSince?: number;
  greeted: boolean;
  named: boolean;
  /** Whether a person has asked for this connection. Only then does it take the key from another device. */
  insisting: boolean;
  /** The key that we are changing to. Nothing is stored until the server has welcomed it. */
  switching?: Identity;
  /** A key that was entered, until the server has said whether it knows it. */
  uncheckedKey?: string;
  requests: ServerRequest[];
  /** The page's own queries that have been sent on this connection. */
  asked: string[];

  publicUrl: string;
  /** The page's address without a room. */
  ownUrl: string;
  me: string;
  /** This tab's own, so that a switch in another tab does not cost it its seat. */
  key: string;
  /** The room of the link that opened the page. It has a host once the server has found it. */
  invitation?: { code: string; host?: string };
  room?: Room;
  /** A room whose catch-up has not ended. */
  arriving?: Room;
  /** The room on show, or the place that was kept, is from an earlier connection. */
  stale: boolean;
  rows: Frame[];
  lists: Record<string, Frame[] | undefined>;
  listsVersion: number;
  standing?: Standing;
  totals: { gold: number; wins: number; games: number };
  defaults?: Options;
  qr?: { link: string; rows: string[] };
  replay?: Replay;
  review?: { id: string; verdicts: Verdict[] };
  /** The verdict on the player's latest claim. */
  tip?: { frame: Frame; until: number };
  /** Until when the board shows the winning move. */
  celebratingUntil?: number;
  /** The board's width over its height. */
  boardShape: number;
  /** The language whose catalogue is on its way. */
  wantedLanguage?: string;
}

type Change = (m: Model) => unknown;
type Dispatch = (change: Change) => void;
/** It changes a draft of the next model. `dispatch` is for a change that comes later. */
type Handler = (m: Model, event: any, dispatch: Dispatch) => unknown;
/** Attributes, `on…` handlers, `vars` for CSS, and a `key`. */
type Props = Record<string, any>;
type Tag = { selector: string; props: Props; children: Child[] };
type Child = Tag | string | false | null | undefined | Child[];
type SheetView = (m: Model, sheet: Sheet) => { title: string; body: Child };

