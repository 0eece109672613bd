// Items, moves and events in plain sentences.

import { playerNamed } from "./game.js";
import { isMe } from "./model.js";

/** What each item does in tactics: as a caption, and to follow "It". In the order of the piles. */
export const ITEM_USES = new Map([
  ["coin", ["±1 step", "moves you one square more or fewer"]],
  ["pearl", ["flip die", "turns a die over, so 1 is 6 and 2 is 5"]],
  ["lantern", ["no trap", "makes a Back or a Skip a Jump"]],
  ["sword", ["hit all", "catches everyone that you pass"]],
  ["shield", ["blocks", "breaks to stop a catch or an anvil"]],
  ["crown", ["2 dice", "moves you by both dice"]],
  ["anvil", ["stuns", "makes the leading rival miss a turn"]],
]);

/** @type {(number: number | string, noun: string) => string} */
export const count = (number, noun) => `${number} ${noun}${Number(number) === 1 ? "" : "s"}`;

/** @type {(names: string[]) => string} */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

const withArticle = (/** @type {string} */ item) => `${item === "anvil" ? "an" : "a"} ${item}`;

export const goods = (/** @type {Drop} */ { item, quantity }) =>
  (quantity === 1 ? withArticle(item) : count(quantity, item));

/** A name that is written from right to left must not turn the sentence around it. */
export const inSentence = (/** @type {string} */ name) =>
  (/[\u0590-\u08ff\ufb1d-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u.test(name) ? `\u2068${name}\u2069` : name);

/** @type {(m: Model, name: string) => string} */
const who = (m, name) => (isMe(m, name) ? "You" : inSentence(name));
/** @type {(m: Model, name: string) => string} */
const whom = (m, name) => (isMe(m, name) ? "you" : inSentence(name));

/** @type {(game: Game, name: string) => boolean} */
export const hasShield = (game, name) => Boolean(playerNamed(game, name)?.bag.has("shield"));

/** Whether a move ends on a Jump, Back or Skip that does not act. @type {(game: Game, move: Move) => boolean} */
export const endsOnIdleSquare = (game, { to, fired }) =>
  /[JBS]/.test(game.board[to] ?? "") && !(fired === "skip" && game.board[to] === "S");

/** @type {(game: Game, move: Move) => string} */
export function describeMove(game, move) {
  const { steps, item, to, fired, victims } = move;
  const means = item ? `Spend ${withArticle(item)} to go ${steps}` : `Go ${steps}`;
  if (to === game.board.length) return `${means}, and win.`;
  const end = {
    jump: `and jump to square ${to}`,
    back: `and bounce back to square ${to}`,
    skip: `to square ${to}, and miss a turn`,
  }[fired] ?? `to square ${to}`;
  const idle = endsOnIdleSquare(game, move) ? " That square does nothing this time." : "";
  const hit = victims.map((name) => inSentence(name) + (hasShield(game, name) ? " (who has a shield)" : ""));
  return `${means}, ${end}.${idle}${hit.length ? ` It hits ${listed(hit)}.` : ""}`;
}

/** A catch-up does not say who chose a move, so this claims it only where the server has said.
 * @type {(m: Model, game: Game, fields: string[], auto?: string) => string} */
function describeMoved(m, game, [name, steps, , to, fired, item], auto) {
  const means = game.tactics && item ? `spent ${withArticle(item)}, went ${steps}` : `went ${steps}`;
  const end = {
    jump: `jumped to ${to}`,
    back: `bounced back to ${to}`,
    skip: `landed on ${to}, which costs a turn`,
  }[fired] ?? `moved to ${to}`;
  const why = auto === "timeout" ? "Time ran out, so the server chose. " : "The server chose for an absent player. ";
  const arrival = Number(to) === game.board.length ? "reached the flag" : end;
  return `${auto ? why : ""}${who(m, name)} ${means} and ${arrival}.`;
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
      return `${who(m, name)} missed a turn.`;
    case "caught": {
      const [to, item] = game.tactics ? fields.slice(3) : ["the start"];
      const spill = item ? ` and spilled ${withArticle(item)}` : "";
      return `${who(m, other)} caught ${whom(m, name)}! ${who(m, name)} fell back to ${to}${spill}.`;
    }
    case "stunned":
      return `${who(m, other)} stunned ${whom(m, name)} with the anvil!`;
    case "blocked":
      return `${isMe(m, name) ? "Your" : `${inSentence(name)}'s`} shield broke, and stopped ${whom(m, other)}!`;
    case "claimed":
      return drop ? `${who(m, other)} claimed ${goods(drop)}.` : "";
    case "resigned":
      return `${who(m, name)} resigned.`;
    case "over":
      return outcome(m, game);
    default:
      return `The first to reach the flag on square ${game.board.length} wins.`;
  }
}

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
    const use = game.tactics ? ITEM_USES.get(drop.item)?.[1] : undefined;
    const worth = use ? ` ${drop.quantity > 1 ? "Each" : "It"} ${use}.` : ` That is worth ${drop.value} gold.`;
    return `You got ${goods(drop)}!${brief ? "" : worth}`;
  }
  if (why === "overweight") return `Your bag has no room for ${goods(drop)} of ${drop.weight} kg.`;
  if (why === "one_per_move") return grabRule(game);
  return isMe(m, owner) ? "" : `${inSentence(owner)} was faster, and got ${goods(drop)}.`;
}

export const grabRule = (/** @type {Game | undefined} */ game) => (game?.firstEdition
  ? "You get one grab a move. Grab again when someone has moved."
  : "You get one grab a round. Grab again when you have moved.");

/** @type {(m: Model, game: Game) => string} */
export const outcome = (m, { winner }) => (winner ? `${who(m, winner)} won!` : "The game ended without a winner.");

/** The rules of a room, a sentence each. */
export const describeRules = (/** @type {Options} */ rules) => [
  rules.mode === "tactics" ? "You play tactics, with two dice and items." : "You play simple, with one die.",
  rules.size && `The board has ${rules.size} squares.`,
  `A bag holds ${rules.capacity} kg.`,
  rules.turn ? `A turn may take ${count(rules.turn, "second")}.` : "There is no turn clock.",
  rules.catch === "apply" && "A square still acts after a catch.",
  rules.public === "yes" && "Anyone can find this room.",
].filter(Boolean).join(" ");
