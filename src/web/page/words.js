// Items, moves and events in plain sentences.

import { playerNamed } from "./game.js";
import { isMe } from "./state.js";

/**
 * @import { Drop, Game } from "./game.js"
 * @import { Move } from "./state.js"
 */

/** What each item does in tactics: as a caption, and to follow "It". */
export const ITEM_USES = new Map([
  ["coin", ["±1 step", "moves you one square more or fewer"]],
  ["pearl", ["flip die", "turns a die over, so 1 is 6 and 2 is 5"]],
  ["lantern", ["no trap", "makes a Back or a Skip a Jump"]],
  ["sword", ["hit many", "catches everyone that you pass"]],
  ["shield", ["blocks", "breaks to stop a catch or an anvil"]],
  ["crown", ["both dice", "moves you by both dice"]],
  ["anvil", ["stuns", "makes the leading rival miss a turn"]],
]);

/** @type {(number: number | string, noun: string) => string} */
export const count = (number, noun) => `${number} ${noun}${Number(number) === 1 ? "" : "s"}`;

/** @type {(names: string[]) => string} */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

const withArticle = (/** @type {string} */ item) => `${item === "anvil" ? "an" : "a"} ${item}`;

export const goods = (/** @type {Drop} */ { item, quantity }) =>
  quantity === 1 ? withArticle(item) : count(quantity, item);

export const who = (/** @type {string} */ name) => (isMe(name) ? "You" : name);
const whom = (/** @type {string} */ name) => (isMe(name) ? "you" : name);

/** @type {(game: Game, name: string) => boolean} */
export const hasShield = (game, name) => Boolean(playerNamed(game, name)?.bag.has("shield"));

/** @type {(game: Game, move: Move) => string} */
export function describeMove(game, { steps, item, to, fired, victims }) {
  const means = item ? `Spend ${withArticle(item)} to go ${steps}` : `Go ${steps}`;
  if (to === game.board.length) return `${means}, and win.`;
  const end = {
    jump: `and jump to square ${to}`,
    back: `and bounce back to square ${to}`,
    skip: `to square ${to}, and miss a turn`,
  }[fired] ?? `to square ${to}`;
  const hit = victims.map((name) => (hasShield(game, name) ? `${name} (who has a shield)` : name));
  return `${means}, ${end}.${hit.length ? ` It hits ${listed(hit)}.` : ""}`;
}

/** @type {(game: Game, fields: string[]) => string} */
function describeMoved(game, [name, steps, , to, fired, item]) {
  let means = `${game.tactics ? "took the" : "rolled"} ${steps}`;
  if (game.tactics && item) means = `spent ${withArticle(item)}, went ${steps}`;
  const end = {
    jump: `jumped to ${to}`,
    back: `bounced back to ${to}`,
    skip: `landed on Skip at ${to}`,
  }[fired] ?? `moved to ${to}`;
  return `${who(name)} ${means} and ${Number(to) === game.board.length ? "reached the flag" : end}.`;
}

/** What a game event says, once it is folded. @type {(game: Game, frame: string[]) => string} */
export function describeEvent(game, [word, ...fields]) {
  const [name, other] = fields;
  const drop = game.drops.get(fields[0]);
  switch (word) {
    case "start":
      return `The first to reach the flag on square ${game.board.length} wins.`;
    case "moved":
      return describeMoved(game, fields);
    case "rested":
      return `${who(name)} missed a turn.`;
    case "caught": {
      const [to, item] = game.tactics ? fields.slice(3) : ["the start"];
      const spill = item ? ` and spilled ${withArticle(item)}` : "";
      return `${who(other)} caught ${whom(name)}! ${who(name)} fell back to ${to}${spill}.`;
    }
    case "stunned":
      return `${who(other)} stunned ${whom(name)} with the anvil!`;
    case "blocked":
      return `${isMe(name) ? "Your" : `${name}'s`} shield broke, and stopped ${whom(other)}!`;
    case "claimed":
      return drop ? `${who(other)} claimed ${goods(drop)}.` : "";
    case "resigned":
      return `${who(name)} resigned.`;
    case "over":
      return outcome(game);
    default:
      return "";
  }
}

export const grabRule = (/** @type {Game | undefined} */ game) => game?.firstEdition
  ? "You get one grab a move. Grab again when someone has moved."
  : "You get one grab a round. Grab again when you have moved.";

export const outcome = (/** @type {Game} */ { winner }) =>
  winner ? `${who(winner)} won!` : "The game ended without a winner.";

/** The rules of a room, a sentence each. */
export const describeRules = (/** @type {Record<string, string>} */ rules) => [
  rules.mode === "tactics" ? "You play tactics, with two dice and items." : "You play simple, with one die.",
  rules.size && `The board has ${rules.size} squares.`,
  `A bag holds ${rules.capacity} kg.`,
  rules.turn ? `A turn may take ${count(rules.turn, "second")}.` : "There is no turn clock.",
  rules.catch === "apply" && "A square still acts after a catch.",
  rules.public === "yes" && "Anyone can find this room.",
].filter(Boolean).join(" ");
