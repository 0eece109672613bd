// One game, folded from its events. There are no rules here: each event says what changed.

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {number} look
 * @property {number} square
 * @property {Map<string, number>} bag
 * @property {boolean} resting
 * @property {boolean} hasMoved
 * @property {boolean} hasSpent
 * @property {boolean} hasGrabbed Since their own last move, or in the first edition since anyone's.
 * @property {number} resigned 0 while playing; 1 for the first to resign, and so on.
 * @property {number} gold
 *
 * @typedef {object} Drop
 * @property {string} id
 * @property {string} item
 * @property {number} quantity
 * @property {number} weight
 * @property {number} value
 * @property {string} owner
 *
 * @typedef {ReturnType<typeof newGame>} Game
 */

export const LOOKS = [0, 1, 2, 3, 4, 5, 6, 7];

/**
 * @param {string[]} frame The `start` frame.
 * @param {string[]} seated Those in the room, who keep the look of their seat.
 */
export function newGame([, id, board, , capacity, ranking, commitment, list, mode, edition], seated) {
  const names = list.split(",");
  const spareLooks = LOOKS.filter((look) => !names.includes(seated[look]));
  /** @type {Player[]} */
  const players = names.map((name) => ({
    name,
    look: seated.includes(name) ? seated.indexOf(name) : (spareLooks.shift() ?? 0),
    square: 0,
    bag: new Map(),
    resting: false,
    hasMoved: false,
    hasSpent: false,
    hasGrabbed: false,
    resigned: 0,
    gold: 0,
  }));
  return {
    id,
    board,
    players,
    capacity: Number(capacity),
    ranked: ranking === "ranked",
    /** The server's sentence, if the game does not count, though its room and players would. */
    whyCasual: "",
    tactics: mode === "tactics",
    /** Only a stored game has it: a grab comes back with anyone's move, and no square is safe. */
    firstEdition: mode === "tactics" && !edition,
    commitment,
    drops: /** @type {Map<string, Drop>} */ (new Map()),
    unitWeights: /** @type {Map<string, number>} */ (new Map()),
    openChests: /** @type {Set<number>} */ (new Set()),
    /** The dice of each move made. */
    rolls: /** @type {number[][]} */ ([]),
    /** Every claim about the dice, as a move's number and its dice, even before a reconnection. */
    diceShown: /** @type {[number, number[]][]} */ ([]),
    over: false,
    winner: "",
    seed: "",
  };
}

/** @type {(game: Game, name: string) => Player | undefined} */
export const playerNamed = (game, name) => game.players.find((player) => player.name === name);

/** @type {(game: Game, player: Player) => number} */
export const bagWeight = (game, { bag }) =>
  [...bag].reduce((sum, [item, count]) => sum + count * (game.unitWeights.get(item) ?? 0), 0);

/** @type {(player: Player, item: string | undefined, change: number) => void} */
function changeBag({ bag }, item, change) {
  if (!item) return;
  const count = (bag.get(item) ?? 0) + change;
  if (count > 0) bag.set(item, count);
  else bag.delete(item);
}

/** @type {(game: Game, frame: string[]) => void} */
export function foldGame(game, [word, ...fields]) {
  if (word === "drop") {
    const [id, , item, count, weight, value, source, square] = fields;
    const quantity = Number(count);
    const totals = { weight: quantity * Number(weight), value: quantity * Number(value) };
    game.drops.set(id, { id, item, quantity, ...totals, owner: "" });
    game.unitWeights.set(item, Number(weight));
    if (source === "chest") game.openChests.add(Number(square));
  } else if (word === "claimed") {
    const drop = game.drops.get(fields[0]);
    const owner = playerNamed(game, fields[1]);
    if (!drop || !owner) return;
    drop.owner = owner.name;
    owner.hasGrabbed = game.tactics;
    changeBag(owner, drop.item, drop.quantity);
  } else if (word === "casual") {
    game.ranked = false;
    game.whyCasual = fields.slice(1).join("#");
  } else if (word === "over") {
    game.over = true;
    [game.winner, game.seed] = fields;
  } else {
    const player = playerNamed(game, fields[0]);
    if (player) foldPlayer(game, player, word, fields.slice(1));
  }
}

/** @type {(game: Game, player: Player, word: string, fields: string[]) => void} */
function foldPlayer(game, player, word, fields) {
  switch (word) {
    case "moved": {
      const [steps, , to, fired, item] = fields;
      const roll = (game.tactics ? fields.slice(5, 7) : [steps]).map(Number);
      game.diceShown.push([game.rolls.length, roll]);
      game.rolls.push(roll);
      for (const each of game.firstEdition ? game.players : [player]) each.hasGrabbed = false;
      player.square = Number(to);
      player.resting = fired === "skip";
      player.hasMoved = true;
      player.hasSpent ||= Boolean(item);
      if (game.tactics) changeBag(player, item, -1);
      break;
    }
    case "caught":
      player.square = game.tactics ? Number(fields[2]) : 0;
      player.resting = false;
      if (game.tactics) changeBag(player, fields[3], -1);
      break;
    case "blocked":
      changeBag(player, "shield", -1);
      break;
    case "stunned":
      player.resting = true;
      break;
    case "rested":
      player.resting = false;
      break;
    case "resigned":
      player.resigned = 1 + game.players.filter((each) => each.resigned).length;
      break;
    case "result":
      player.gold = Number(fields[2]);
      break;
  }
}
