// The switch between languages.

import { language, t, useLanguage } from "../model/language.js";
import { tell } from "../model/model.js";
import { h } from "../ui/dom.js";

/** The server reads this cookie, and sends the next visit's page in that language. */
const COOKIE = "lootrace-language";
const COOKIE_SECONDS = 400 * 24 * 60 * 60;

/** @type {(...given: Parameters<Handler>) => Promise<void>} */
async function change(m, { target: { value: tag } }, dispatch) {
  m.wantedLanguage = tag;
  const fetched = fetch(`app/languages/${tag}.ftl`).then((response) => (response.ok ? response.text() : ""));
  const catalogue = await fetched.catch(() => "");
  dispatch((m) => {
    if (m.wantedLanguage !== tag) return;
    m.wantedLanguage = undefined;
    if (!catalogue) return tell(m, t("page-language-failed"));
    const wasSuggested = !m.key && m.kept.drafts.name === m.kept.suggestedName;
    useLanguage(tag, catalogue);
    document.documentElement.lang = tag;
    document.cookie = `${COOKIE}=${tag}; Max-Age=${COOKIE_SECONDS}; SameSite=Lax`;
    if (wasSuggested) m.kept.drafts.name = m.kept.suggestedName = suggestName();
    tell(m, "");
  });
}

export function suggestName() {
  const pick = (/** @type {string} */ words) => words.split(" ").at(Math.random() * words.split(" ").length) ?? "";
  return t("suggested-name", { manner: pick(t("suggested-manners")), animal: pick(t("suggested-animals")) });
}

export function languageSwitch(/** @type {Model} */ m) {
  const languages = /** @type {string[][]} */ (JSON.parse(document.documentElement.dataset.languages ?? "[]"));
  const props = { "aria-label": t("language-label"), value: m.wantedLanguage ?? language(), onchange: change };
  return h("select.language", props, languages.map(([value, name]) => h("option", { value, lang: value }, name)));
}
