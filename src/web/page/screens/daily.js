// The result of a daily race: on the room's screen, and from the first screen for the rest of the day.

import { playDaily } from "../model/actions.js";
import { describeTry, thisTry, toShare } from "../model/daily.js";
import { sentences, t } from "../model/language.js";
import { firstTry } from "../model/model.js";
import { PRIMARY, button, h } from "../ui/dom.js";
import { copyButton } from "../ui/share.js";

/** @type {(m: Model, first: DailyTry) => Child} */
function sharing(m, first) {
  const value = toShare(m, first);
  const props = { id: "daily-result", readonly: true, value, rows: value.split("\n").length };
  return [
    h("textarea.shared", { ...props, "aria-label": t("page-result-to-share") }),
    copyButton(t("page-copy-result"), props.id, t("daily-copied"), PRIMARY),
    h("small", {}, sentences(t("page-daily-legend"), t("daily-tomorrow"))),
  ];
}

export function dailyResult(/** @type {Model} */ m) {
  const [first, now] = [firstTry(m), thisTry(m)];
  return now && h("div.stack.daily", {},
    now.game !== first?.game && h("p", {}, sentences(describeTry(now), t("daily-practice"))),
    first?.date === now.date && sharing(m, first));
}

/** @type {SheetView} */
export function dailySheet(m) {
  const first = firstTry(m);
  return { title: t("title-daily"), body: [first && sharing(m, first), button(t("page-daily-again"), playDaily)] };
}
