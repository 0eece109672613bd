// The forms that create a room, and change its options.

import { go } from "../model/actions.js";
import { t } from "../model/language.js";
import { chosenMode, closeSheet, openSheet } from "../model/model.js";
import { request } from "../model/requests.js";
import { PRIMARY, draftInput, form, h } from "../ui/dom.js";
import { asking } from "./lobby.js";

/** What an option is when the server does not name it. */
const UNSAID = { turn: "0", wins: "no" };
const USUAL_WINS = "3";
const WINS = ["no", "1", "2", "3", "4", "5", "6", "7", "8", "9"];

/** What is typed is kept under `prefix`.
 * @type {(m: Model, prefix: string, shown: Options, hasMode?: boolean) => Tag} */
function fields(m, prefix, shown, hasMode) {
  const valueOf = (/** @type {string} */ name) => m.kept.drafts[prefix + name] ?? shown[name];
  /** @type {(label: string, name: string, min: number, max: number) => Tag} */
  const number = (label, name, min, max) => h("label.field", {}, label,
    draftInput(m, prefix + name, { type: "number", min, max, required: true, value: shown[name] }));
  /** @type {(label: string, name: string, values: string[], nameOf: (value: string) => string) => Tag} */
  const select = (label, name, values, nameOf) => {
    /** @type {Handler} */
    const onchange = (m, { target }) => (m.kept.drafts[prefix + name] = target.value);
    return h("label.field", {}, label, h("select", { name, onchange, value: valueOf(name) },
      values.map((value) => h("option", { value }, nameOf(value)))));
  };
  // The usual size follows the mode, so a new mode shows none.
  const hasSize = !shown.board && (valueOf("mode") === shown.mode || `${prefix}size` in m.kept.drafts);
  return h("div.stack.options", {},
    hasMode && select(t("page-mode-picker"), "mode", ["tactics", "simple"], (mode) => t("mode-name", { mode })),
    select(t("option-wins"), "wins", WINS, (wins) => t("option-wins-value", { wins: Number(wins) || 0 })),
    select(t("option-who-can-join"), "public", ["no", "yes"], (value) => t("option-public", { public: value })),
    number(t("label-seats"), "seats", 1, 8),
    hasSize && number(t("label-squares"), "size", 10, 100),
    number(t("page-option-turn"), "turn", 0, 86400),
    number(t("page-option-capacity"), "capacity", 1, 1000),
    select(t("label-after-catch"), "catch", ["ignore", "apply"], (value) => t("option-catch", { catch: value })),
    h("small", {}, t("page-options-casual")));
}

/** Naming a size or a bag makes the games casual, even if it is the usual one, so only changes are named.
 * @type {(m: Model, prefix: string, known: Options | undefined) => string[]} */
function changes(m, prefix, known) {
  const before = /** @type {Options} */ ({ ...UNSAID, ...known });
  const typed = Object.entries(m.kept.drafts).filter(([name]) => name.startsWith(prefix));
  return typed.map(([name, value]) => [name.slice(prefix.length), value])
    .filter(([name, value]) => value !== before[name]).map((option) => option.join("="));
}

function create(/** @type {Model} */ m) {
  m.kept.drafts["option.wins"] ??= USUAL_WINS;
  go(m, [["create", `mode=${chosenMode(m)}`, ...changes(m, "option.", m.defaults)].join("#")]);
}

/** @type {SheetView} */
export function createSheet(m) {
  const shown = m.defaults && fields(m, "option.", { ...UNSAID, ...m.defaults, wins: USUAL_WINS });
  const body = shown ? form(create, shown, h("button.button", PRIMARY, t("page-create-room"))) : asking();
  return { title: t("page-new-room", { mode: chosenMode(m) }), body };
}

/** The sheet closes when the rules have changed. */
export function openRules(/** @type {Model} */ m) {
  m.kept.drafts = Object.fromEntries(Object.entries(m.kept.drafts).filter(([name]) => !name.startsWith("rule.")));
  openSheet(m, "rules", undefined, "set");
}

function save(/** @type {Model} */ m) {
  const changed = changes(m, "rule.", m.room?.rules);
  if (changed.length) request(m, "set", [["set", ...changed].join("#")]);
  else closeSheet(m);
}

/** @type {SheetView} */
export function rulesSheet(m) {
  const shown = m.room?.rules && fields(m, "rule.", { ...UNSAID, ...m.room.rules }, true);
  const body = shown ? form(save, shown, h("button.button", PRIMARY, t("page-save-rules"))) : asking();
  return { title: t("title-change-rules"), body };
}
