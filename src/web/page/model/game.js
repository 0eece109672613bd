// One game, folded from its events. There are no rules here: each event says what changed.

const LOOKS = [0, 1, 2, 3, 4, 5, 6, 7];
const LOGGED = ["moved", "rested", "caught", "stunned", "blocked", "claimed", "resigned", "over"];

/** A player whose look is not known gets a spare one. @type {(start: Frame, looks?: Map<string, number>) => Game} */
export function newGame(start, looks = new Map()) {
  const [, id, board, , capacity, ranking, commitment, list, mode, edition] = start;
  const names = list.split(",");
  const spareLooks = LOOKS.filter((look) => !names.some((name) => looks.get(name) === look));
  const players = names.map((name) => ({
    name,
    look: looks.get(name) ?? spareLooks.shift() ?? 0,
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
    commitment,
    capacity: Number(capacity),
    ranked: ranking === "ranked",
    whyCasual: "",
    tactics: mode === "tactics",
    firstEdition: mode === "tactics" && !edition,
    drops: new Map(),
    units: new Map(),
    openChests: new Set(),
    rolls: [],
    diceShown: {},
    frames: [start],
    log: [start],
    autoMoves: {},
    over: false,
    winner: "",
    seed: "",
  };
}

/** Notes that the next move is said to have these dice. @type {(game: Game, dice: number[]) => void} */
export function showDice(game, dice) {
  game.diceShown[`${game.rolls.length} ${dice}`] = [game.rolls.length, dice];
}

/** @type {(game: Game, name: string) => Player | undefined} */
export const playerNamed = (game, name) => game.players.find((player) => player.name === name);

/** @type {(game: Game, player: Player) => number} */
export const bagWeight = (game, { bag }) =>
  [...bag].reduce((sum, [item, count]) => sum + count * (game.units.get(item)?.weight ?? 0), 0);

/** @type {(player: Player, item: string | undefined, change: number) => void} */
function changeBag({ bag }, item, change) {
  if (!item) return;
  const count = (bag.get(item) ?? 0) + change;
  if (count > 0) bag.set(item, count);
  else bag.delete(item);
}

/** @type {(game: Game, frame: Frame) => void} */
export function foldGame(game, frame) {
  const [word, ...fields] = frame;
  if (LOGGED.includes(word)) game.log.push(frame);
  if ([...LOGGED, "drop", "result", "auto"].includes(word)) game.frames.push(frame);
  if (word === "drop") {
    const [id, , item, count, weight, value, source, square] = fields;
    const quantity = Number(count);
    const totals = { weight: quantity * Number(weight), value: quantity * Number(value) };
    game.drops.set(id, { id, item, quantity, ...totals, owner: "" });
    game.units.set(item, { weight: Number(weight), value: Number(value) });
    if (source === "chest") game.openChests.add(Number(square));
  } else if (word === "claimed") {
    const drop = game.drops.get(fields[0]);
    const owner = playerNamed(game, fields[1]);
    if (!drop || !owner) return;
    drop.owner = owner.name;
    owner.hasGrabbed = game.tactics;
    changeBag(owner, drop.item, drop.quantity);
  } else if (word === "auto") {
    game.autoMoves[game.log.length] = fields[1];
  } else if (word === "casual") {
    game.ranked = false;
    game.whyCasual = fields[0];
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
      showDice(game, roll);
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
