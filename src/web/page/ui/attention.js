// Reaching a player who is not looking: the screen reader, the title, a buzz and a lit screen.

import { t } from "../model/language.js";
import { isMe, isMyTurn, isPlaying, otherPeople } from "../model/model.js";
import { isMuted } from "../model/people.js";
import { describeEvent, describeVerdict, goods } from "../model/words.js";
import { byId } from "./dom.js";

const ANNOUNCEMENTS_KEPT = 20;

function announce(/** @type {string} */ sentence) {
  const announcer = byId("announcer");
  if (sentence) announcer.append(Object.assign(document.createElement("p"), { textContent: sentence }));
  if (announcer.childElementCount > ANNOUNCEMENTS_KEPT) announcer.firstChild?.remove();
}

function buzz(/** @type {number[]} */ ...pattern) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

/** @type {(m: Model, frame: Frame) => string} */
function sentenceFor(m, frame) {
  const [word, name] = frame;
  const game = m.room?.game;
  if (word === "said") {
    const line = m.kept.chat.lines.findLast((one) => one.name === name);
    return line && !isMuted(m, line.speaker) ? t("page-says", { name, text: frame.slice(2).join("#") }) : "";
  }
  if (!game) return "";
  const [drop, index] = [game.drops.get(name), game.log.lastIndexOf(frame)];
  if (word === "drop" && drop) return t("page-loot-lies", goods(drop));
  if (word === "rejected" || (word === "claimed" && isMe(m, frame[2]))) return describeVerdict(m, game, frame);
  return index < 0 ? "" : describeEvent(m, game, index);
}

export class Attention {
  #wantsLight = false;
  /** @type {Promise<WakeLockSentinel | void> | undefined} */
  #wakeLock;

  constructor() {
    // Safari grants the lock only just after a tap, and every browser takes it from a hidden page.
    for (const event of ["click", "visibilitychange"]) document.addEventListener(event, () => this.#keepAwake());
  }

  /** @type {(m: Model, before: Model) => void} */
  follow(m, before) {
    for (const effect of m.effects) {
      if (effect.kind !== "show") continue;
      announce(sentenceFor(m, effect.frame));
      if (["caught", "stunned"].includes(effect.frame[0]) && isMe(m, effect.frame[1])) buzz(80, 40, 160);
    }
    document.title = isMyTurn(m) && m.link === "online" ? `${t("title-your-turn")} · lootrace` : "lootrace";
    if (this.#wantsLight !== isPlaying(m)) {
      this.#wantsLight = isPlaying(m);
      this.#keepAwake();
    }
    const turn = m.room?.turn;
    if (!turn || JSON.stringify(turn) === JSON.stringify(before.room?.turn)) return;
    if (!isMyTurn(m)) return announce(t("turn-of-other", { name: turn.name }));
    const [first, second] = turn.dice;
    announce(second ? t("turn-with-dice", { first, second }) : t("title-your-turn"));
    if (otherPeople(m).length) buzz(40);
  }

  #keepAwake() {
    if (!this.#wantsLight || document.hidden) return void this.#wakeLock?.then((lock) => lock?.release());
    const forget = () => void (this.#wakeLock = undefined);
    this.#wakeLock ??= navigator.wakeLock?.request("screen")
      .then((lock) => Object.assign(lock, { onrelease: forget }), forget);
  }
}
