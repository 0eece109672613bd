// Which sentences tell of moves, events and rules.

import { playerNamed } from "./game.js";
import { sentences, t } from "./language.js";
import { isMe } from "./model.js";

/** In the order of the piles. */
export const ITEMS = ["coin", "pearl", "lantern", "sword", "shield", "crown", "anvil"];

/** The places of a sentence about one player or two. @type {(m: Model, name: string, other?: string) => Options} */
export function about(m, name, other = "") {
  const me = isMe(m, name) ? "name" : other && isMe(m, other) ? "other" : "nobody";
  return { name, other, me };
}

/** @type {(game: Game, name: string) => boolean} */
export const hasShield = (game, name) => Boolean(playerNamed(game, name)?.bag.has("shield"));

/** Whether a move ends on a Jump, Back or Skip that does not act. @type {(game: Game, move: Move) => boolean} */
export const endsOnIdleSquare = (game, { to, fired }) =>
  /[JBS]/.test(game.board[to] ?? "") && !(fired === "skip" && game.board[to] === "S");

/** @type {(game: Game, move: Move) => string} */
export function describeMove(game, move) {
  const { steps, item, to, fired, victims } = move;
  const effect = to === game.board.length ? "finish" : fired;
  const choice = t("choice", { how: item ? "spent" : "took", item, steps, effect, to });
  if (effect === "finish") return choice;
  const hits = victims.map((name) => {
    if (hasShield(game, name)) return t("choice-breaks-shield", { name });
    // The server does not say whom an anvil's move stuns, and whom it catches.
    return item === "anvil" ? t("page-choice-hits", { name }) : t("choice-catches", { name });
  });
  return sentences(choice, endsOnIdleSquare(game, move) && t("page-idle-square"), ...hits);
}

/** @type {(m: Model, game: Game, fields: string[], auto?: string) => string} */
export function describeMoved(m, game, [name, steps, from, to, fired, item = ""], auto) {
  const how = game.tactics ? (item ? "spent" : "took") : "rolled";
  const effect = Number(to) === game.board.length ? "finish" : fired;
  const mover = about(m, name);
  return sentences(
    auto && (auto === "timeout" ? t("event-auto-timeout", mover) : t("event-auto-away", mover)),
    t("event-moved", { ...mover, how, item, steps, effect, to, landing: Number(from) + Number(steps) }));
}

/** @type {(m: Model, game: Game, fields: string[]) => string} */
function describeCatch(m, game, [name, other, square, to, item]) {
  const victim = { ...about(m, name), to: game.tactics ? to : 0 };
  return sentences(
    t("event-caught", { ...about(m, name, other), square }),
    item ? t("event-fell-back-and-spilled", { ...victim, item }) : t("event-fell-back", victim));
}

/** What an entry of a game's log says. @type {(m: Model, game: Game, index: number) => string} */
export function describeEvent(m, game, index) {
  const [word, ...fields] = game.log[index];
  const [name, other] = fields;
  const drop = game.drops.get(fields[0]);
  switch (word) {
    case "moved":
      return describeMoved(m, game, fields, game.autoMoves[index]);
    case "rested":
      return t("event-rested", about(m, name));
    case "caught":
      return describeCatch(m, game, fields);
    case "stunned":
      return t("event-stunned", about(m, name, other));
    case "blocked":
      return t("event-blocked", about(m, name, other));
    case "claimed":
      return drop ? t("event-claimed", { ...about(m, other), ...goods(drop) }) : "";
    case "resigned":
      return t("event-resigned", about(m, name));
    case "over":
      return outcome(m, game);
    default:
      return t("page-goal", { square: game.board.length });
  }
}

/** The places of a sentence about a drop. */
export const goods = (/** @type {Drop} */ { item, quantity }) => ({ item, quantity });

/** The latest thing that was done to the player since their own last choice.
 * @type {(m: Model, game: Game) => string} */
export function latestBlow(m, game) {
  const index = game.log.findLastIndex(([word, name]) => isMe(m, name) && word !== "rested");
  const isBlow = ["caught", "stunned", "blocked"].includes(game.log[index]?.[0]) || game.autoMoves[index];
  return isBlow && !game.over ? describeEvent(m, game, index) : "";
}

/** What came of the player's claim. @type {(m: Model, game: Game, frame: Frame, brief?: boolean) => string} */
export function describeVerdict(m, game, [word, id, why, owner], brief) {
  const drop = game.drops.get(id);
  if (!drop) return "";
  if (word === "claimed") {
    const worth = game.tactics ? t("item-explained", { item: drop.item }) : t("page-worth", { gold: drop.value });
    return sentences(t("page-got", goods(drop)), !brief && worth);
  }
  if (why === "overweight") return t("claim-too-heavy", goods(drop));
  if (why === "one_per_move") return grabRule(game);
  return isMe(m, owner) ? "" : t("claim-too-late", { name: owner, ...goods(drop) });
}

export const grabRule = (/** @type {Game | undefined} */ game) =>
  (game?.firstEdition ? t("claim-once-a-move") : t("claim-once-a-round"));

/** @type {(m: Model, game: Game) => string} */
export const outcome = (m, { winner }) => (winner ? t("event-won", about(m, winner)) : t("event-no-winner"));

const describeBoards = (/** @type {Options} */ { board, size }) =>
  (board ? t("rule-fixed-board", { size }) : t("rule-new-boards", { size }));

/** The rules of a room, a sentence each. */
export const describeRules = (/** @type {Options} */ rules) => sentences(
  rules.wins && t("rule-wins", { wins: Number(rules.wins) }),
  t("rule-mode", { mode: rules.mode }),
  describeBoards(rules),
  t("rule-capacity", { capacity: rules.capacity }),
  t("rule-turn", { seconds: Number(rules.turn ?? 0) }),
  rules.catch === "apply" && t("rule-catch", { catch: rules.catch }),
  rules.public === "yes" && t("rule-public", { public: rules.public }));

/** Every rule, even one that usually goes without saying. */
const everyRule = (/** @type {Options} */ rules) => [
  rules.wins ? t("rule-wins", { wins: Number(rules.wins) }) : t("page-rule-no-match"),
  t("rule-mode", { mode: rules.mode }),
  describeBoards(rules),
  t("rule-capacity", { capacity: rules.capacity }),
  t("rule-turn", { seconds: Number(rules.turn ?? 0) }),
  t("rule-catch", { catch: rules.catch }),
  t("rule-public", { public: rules.public }),
  t("page-rule-seats", { seats: Number(rules.seats) }),
];

/** @type {(before: Options, after: Options) => string} */
export const describeNewRules = (before, after) =>
  sentences(...everyRule(after).filter((rule) => !everyRule(before).includes(rule)));
