// The first screen, and all else that must show before the rest of the page has arrived.

import { join, offerKeyIn, playBots, playDaily, quickMatch, redial, useKey, watch } from "../model/actions.js";
import { clip, codeIn } from "../model/input.js";
import { rich, sentences, t } from "../model/language.js";
import {
  LEVELS, chosenLevel, chosenMode, dayBefore, firstTry, isPlaying, isStopped, myPlayer, openSheet, recordAgainst, tell,
  today,
} from "../model/model.js";
import { cancel } from "../model/requests.js";
import { PRIMARY, art, button, die, draftInput, face, form, h, verbatim } from "../ui/dom.js";
import { languageSwitch } from "./language.js";

const LONGEST_NAME = 16;

/** @type {(...children: Child[]) => Tag} */
const titlePage = (...children) =>
  h("main.home", {},
    h("header.hero", {},
      h("div.parade", {}, face(1), face(2), die(5), face(0), art("chest")),
      h("h1", { translate: "no" }, "loot", h("span", {}, "race")),
      h("p", {}, t("page-tagline"))),
    h("div.stack", {}, children));

/** @type {(sentence: string, label: string, action: Handler) => Tag} */
const deadEnd = (sentence, label, action) =>
  titlePage(h("section.card", {}, h("h2", {}, sentence), button(label, action, PRIMARY)));

export const failedScreen = () => deadEnd(t("page-load-failed"), t("page-load-again"), () => location.reload());

/** @type {(setting: string, legend: string, chosen: string, choices: string[][]) => Tag} */
function picker(setting, legend, chosen, choices) {
  const option = (/** @type {string[]} */ [value, label, detail]) => {
    const onchange = (/** @type {Model} */ m) => (m.saved[setting] = value);
    return h("label", {},
      h("input", { type: "radio", name: setting, checked: value === chosen, onchange }),
      h("b", {}, label),
      h("small", {}, detail));
  };
  return h("fieldset.picker", { "aria-label": legend }, choices.map(option));
}

function levelPicker(/** @type {Model} */ m) {
  const choices = LEVELS.map((level) => {
    const { wins, games } = recordAgainst(m, level);
    const record = games ? t("page-level-record", { wins, games }) : t("page-level-unplayed");
    return [level, t("level-name", { level }), record];
  });
  return picker("level", t("page-level-picker"), chosenLevel(m), choices);
}

/** @type {(m: Model, label?: string) => Tag} */
export const nameField = (m, label = t("page-your-name")) =>
  h("label.field", {}, label, draftInput(m, "name", { autocomplete: "nickname" }, (text) => clip(text, LONGEST_NAME)));

function joinByCode(/** @type {Model} */ m) {
  const typed = m.kept.drafts.code ?? "";
  if (offerKeyIn(m, typed)) m.kept.drafts.code = "";
  else if (codeIn(typed)) join(m, codeIn(typed));
  else tell(m, t("page-bad-code"));
}

/** @type {(label: string, kind: string) => Tag} */
const sheetButton = (label, kind) => button(label, (m) => {
  m.insisting ||= m.link === "online" && !m.named;
  openSheet(m, kind);
});

/** @type {(m: Model, invitation: {code: string, host?: string}) => Tag} */
function invitationScreen(m, { code, host }) {
  const decline = (/** @type {Model} */ m) => {
    m.invitation = undefined;
    for (const kind of ["go", "watch"]) cancel(m, kind);
    tell(m, "");
  };
  return titlePage(
    h("section.card", {},
      h("h2", {}, host ? t("page-invited", { code }) : t("page-looking-for-room", { code })),
      form((m) => join(m, code), nameField(m), h("button.button", PRIMARY, t("page-take-seat")))),
    h("nav.row", {},
      button(t("page-watch"), (m) => watch(m, code)),
      sheetButton(t("title-help"), "help"),
      button(t("page-not-now"), decline)),
    h("nav.row.links", {}, languageSwitch(m)));
}

/** Once today's race has been tried, it shows that result. */
function dailyButton(/** @type {Model} */ m) {
  const first = firstTry(m);
  const days = first && first.date >= dayBefore(today(m)) && first.streak;
  const label = h("span", {}, t("title-daily"), days ? h("small", {}, ` ${t("page-daily-streak", { days })}`) : "");
  return button(label, (m) => (firstTry(m)?.date === today(m) ? openSheet(m, "daily") : playDaily(m)));
}

function homeScreen(/** @type {Model} */ m) {
  const code = { placeholder: t("page-room-code"), "aria-label": t("page-room-code"), autocapitalize: "characters" };
  const modes = [["tactics", t("page-tactics-detail")], ["simple", t("page-simple-detail")]]
    .map(([mode, detail]) => [mode, t("mode-name", { mode }), detail]);
  return titlePage(
    h("section.card", {}, nameField(m), picker("mode", t("page-mode-picker"), chosenMode(m), modes)),
    h("section.card", {},
      h("div.row.solo", {}, button(t("page-play-bots"), playBots, PRIMARY), dailyButton(m)),
      levelPicker(m)),
    h("section.card", {},
      h("div.row", {}, sheetButton(t("title-create"), "create"), button(t("title-quick-match"), (m) => quickMatch(m))),
      form(joinByCode, h("div.row", {}, draftInput(m, "code", code), h("button.button", {}, t("page-join"))))),
    h("nav.row.links", {},
      sheetButton(t("page-you"), "you"),
      sheetButton(t("title-public-rooms"), "rooms"),
      sheetButton(t("title-standings"), "standings"),
      sheetButton(t("page-stash"), "stash"),
      sheetButton(t("title-past-games"), "games"),
      sheetButton(t("title-help"), "help"),
      m.kept.met.length > 0 && sheetButton(t("title-people"), "people"),
      languageSwitch(m)));
}

/** Anyone could have sent a link with a key, so the player is asked. @type {(m: Model, identity: Identity) => Tag} */
function offerScreen(m, identity) {
  const room = isStopped(m) ? undefined : m.room;
  const dismiss = (/** @type {Model} */ m) => (m.kept.offered = undefined);
  const question = room && isPlaying(m) && myPlayer(m, room.game) ? [
    h("p", {}, t("page-key-during-game")),
    button(t("page-back-to-game"), dismiss, PRIMARY),
  ] : [
    h("p", {}, t("page-key-only-own")),
    m.key && m.key !== identity.key
      && h("p", {}, rich("page-key-is-kept", { name: verbatim(m.me) })),
    room && h("p", {}, t("page-will-leave-room", { code: room.code })),
    h("div.row", {},
      // Until the server has answered, the present key may turn out to be in a game.
      button(t("page-use-key"), (m) => useKey(m, identity), { disabled: m.link === "dialling" }),
      button(t("page-not-now"), dismiss, PRIMARY)),
  ];
  return titlePage(h("section.card", {},
    h("h2", {},
      identity.name ? rich("page-link-has-key-for", { name: verbatim(identity.name) }) : t("page-link-has-key")),
    question));
}

/** `later` is a room's or a replay's screen, if there is one. @type {(m: Model, later?: Tag) => Tag} */
export function firstScreen(m, later) {
  if (m.kept.offered) return offerScreen(m, m.kept.offered);
  const wayOn = m.link === "replaced" ? t("page-play-here") : t("page-try-again");
  if (isStopped(m)) return deadEnd(m.farewell, wayOn, redial);
  if (later) return later;
  const code = m.kept.place?.code;
  if (code) return titlePage(h("section.card", {}, h("h2", {}, t("page-returning", { code }))));
  return m.invitation ? invitationScreen(m, m.invitation) : homeScreen(m);
}

function linkNews(/** @type {Model} */ m) {
  if (m.waitingSince) return t("room-waits-for-database");
  const isSlow = m.requests.some(({ slowAt }) => slowAt && slowAt <= m.now);
  if (m.link !== "lost") return isSlow && !isStopped(m) && t("page-slow");
  const isWaiting = m.requests.some(({ sent }) => !sent);
  const advice = isWaiting ? t("page-request-waits") : !m.farewell && t("page-check-network");
  return sentences(m.farewell.trim() || t("page-out-of-reach"), t("page-redialling"), advice);
}

/** The operator's banner is drawn like nothing that a player writes. */
export function notices(/** @type {Model} */ m) {
  const { operatorNotices, notice } = m.kept;
  const dismiss = (/** @type {Model} */ { kept }) =>
    Object.assign(kept, { dismissedNotices: kept.operatorNotices, operatorNotices: [] });
  const news = sentences(linkNews(m), notice?.text);
  return h("div.notices", {},
    operatorNotices.length > 0 && h("div.banner", {},
      h("div", { role: "alert", tabindex: 0 },
        h("b", {}, t("page-from-operator")),
        operatorNotices.map((text) => h("p", { key: text, dir: "auto" }, text))),
      button(art("close"), dismiss, { "aria-label": t("page-dismiss-notice") })),
    h("div.notice", { role: "alert" }, news && h("p", {}, news)));
}
