// A visit to every screen and sheet in Korean, with a whole game on the way.

import { move, myTurn, press, see, sitDown, wordsOf } from "./browser.js";

/**
 * @import { BrowserContext, Page } from "playwright-core"
 * @import { Rig } from "./rig.js"
 */

export const TOUR_BOARD = ".CC..J.B..S.C.J..B..S..J......";

/** `look` is called at each stop. A sheet's stop has the name of its kind. Returns the codes of the rooms.
 * @type {(rig: Rig, device: BrowserContext, look: (page: Page, stop: string) => Promise<void>) => Promise<string[]>} */
export async function tour(rig, device, look) {
  const t = wordsOf("ko");
  let addsWay = true;
  // The dice cannot be chosen, so the first turn is given a second way to a square.
  await device.routeWebSocket(/play$/, (socket) => socket.connectToServer().onMessage((message) =>
    socket.send(addsWay ? String(message).replace(/^(move#\d+)##(.*)$/m, "$&\n$1#coin#$2") : message)));
  const page = await rig.open("", device);
  /** @type {(name: string, text: string | RegExp) => Promise<void>} */
  const stop = (name, text) => see(page, text).then(() => look(page, name));
  /** Presses a button, looks at the sheet when `text` is in it, and closes it.
   * @type {(name: string, button: string | RegExp, text: string) => Promise<void>} */
  const sheet = async (name, button, text) => {
    await press(page, button);
    await page.locator("dialog").getByText(text).first().waitFor();
    await look(page, name);
    await press(page, t("page-close"));
  };
  /** @type {typeof sheet} */
  const fromMenu = (...given) => press(page, t("page-menu")).then(() => sheet(...given));
  const leave = async () => {
    await press(page, t("page-leave"));
    await page.locator("dialog").getByRole("button", { name: t("page-leave") }).click();
  };

  const [host, other] = [rig.tcp("민준"), rig.tcp("배고픈 다람쥐")];
  const codes = [await host.create("mode=tactics#wins=1"), await other.create("mode=simple#public=yes#turn=30")];
  await stop("home", t("page-play-bots"));
  await sheet("help", t("title-help"), t("page-help-keys"));
  await sheet("create", t("title-create"), t("page-options-casual"));
  await sheet("rooms", t("title-public-rooms"), other.name);
  await sheet("no-standings", t("title-standings"), t("nothing-ranked-yet"));
  await page.getByLabel(t("page-room-code")).fill("222222");
  await press(page, t("page-join"));
  await stop("refusal", t("error-no-such-room"));

  await page.goto(rig.url(codes[0]));
  await stop("invitation", t("page-invited", { code: codes[0] }));
  await sitDown(page, "용감한 수달");
  await stop("guest", t("page-ready"));
  await host.ask("say#안녕하세요! 한 판 해요");
  await sheet("chat", t("title-chat"), "안녕하세요");
  await fromMenu("people", t("title-people"), t("page-mute"));
  await press(page, t("title-chat"));
  await sheet("report", t("page-report-player", { name: host.name }), t("report-cost"));
  await sheet("menu", t("page-menu"), t("page-leave-room"));
  await fromMenu("invite", t("page-invite"), t("page-copy-link"));
  await sheet("leave", t("page-leave"), t("page-leave-cost"));
  await page.goto(rig.url(codes[1]));
  await stop("switch", t("page-leave-and-go"));
  await press(page, t("page-cancel"));

  host.playOn();
  await host.ask("bot#hard", "open");
  await myTurn(page);
  await look(page, "table");
  await sheet("ways", /가지 방법/, t("item-name", { item: "coin" }));
  await fromMenu("resign", t("page-leave-room"), t("page-resign-cost"));
  addsWay = false;
  await page.locator(".throw:enabled").first().tap();
  await myTurn(page);
  await page.locator(".pile").evaluateAll((all) => all.find((pile) => !pile.dataset.empty)?.click());
  await look(page, "loot");
  await sheet("bag", /kg$/, t("page-bag-becomes-gold"));
  await fromMenu("log", t("page-log"), t("title-players"));
  const watcher = await rig.open(codes[0], await rig.device({ locale: "ko" }));
  await press(watcher, t("page-watch"));
  await see(watcher, t("page-watching"));
  await look(watcher, "watching");
  await watcher.close();
  while (await myTurn(page)) await move(page);
  await stop("ended", t("page-keep-key"));
  await page.locator(".review button").last().click();
  await page.locator(".choices").waitFor();
  await look(page, "review");
  await press(page, t("page-replay-close"));
  await sheet("key", t("page-save-key"), t("key-warning"));
  await fromMenu("standings", t("title-standings"), t("page-provisional"));
  await leave();
  await sheet("stash", t("page-stash"), "1전");
  await press(page, t("title-past-games"));
  await stop("games", t("title-replay"));
  await press(page, t("title-replay"));
  await press(page, t("page-replay-next"));
  await look(page, "replay");
  await sheet("result", t("page-result"), t("result-ranked"));
  await press(page, t("page-replay-close"));

  await press(page, t("title-daily"));
  await myTurn(page);
  await look(page, "daily-table");
  await fromMenu("daily-resign", t("page-leave-room"), t("page-daily-leave-cost"));
  while (await myTurn(page)) await move(page);
  await stop("daily-result", t("page-copy-result"));
  await press(page, t("page-leave"));
  await sheet("daily", new RegExp(`^${t("title-daily")}`), t("page-copy-result"));

  await press(page, t("title-quick-match"));
  await stop("quick", t("page-nobody-yet"));
  codes.push(await page.locator(".code").innerText());
  await press(page, t("page-leave"));
  await page.getByRole("radio", { name: t("page-simple-detail") }).tap();
  await press(page, t("title-create"));
  await press(page, t("page-create-room"));
  await stop("host", t("page-alone"));
  codes.push(await page.locator(".code").innerText());
  await sheet("rules", t("title-change-rules"), t("page-save-rules"));
  await other.ask("leave", `join#${codes.at(-1)}`);
  await sheet("remove", t("page-remove-player", { name: other.name }), t("page-remove-cost"));
  other.hangUp();
  await see(page, t("remark-away"));
  await press(page, t("page-start-game"));
  await stop("start", t("page-start-anyway"));
  await press(page, t("page-start-anyway"));
  await rig.server.admin("say", "9시에 서버를 점검합니다.");
  await myTurn(page);
  await stop("simple", t("page-from-operator"));
  await press(page, t("page-dismiss-notice"));
  while (await myTurn(page)) await move(page);

  const key = "0123456789abcdef".repeat(2);
  await page.goto("about:blank");
  await page.goto(rig.url(`#key=${key}&name=서연`));
  await stop("offer", t("page-key-only-own"));
  await press(page, t("page-use-key"));
  await stop("new-key", t("page-key-unknown", { name: "서연" }));
  await press(page, t("page-you"));
  await stop("you", t("page-earlier-keys"));
  await press(page, t("page-show-key"));
  await stop("own-key", t("key-warning"));
  await sheet("forget", t("page-forget-key-of", { name: "용감한 수달" }), t("page-forget-cost"));
  rig.tcp(`서연#${key}`);
  await stop("replaced", t("page-play-here"));

  rig.expectedErrors = /ERR_|WebSocket connection|Failed to fetch/;
  await page.route("**/rest.js", (route) => route.abort(), { times: 1 });
  await page.reload();
  await stop("failed", t("page-load-failed"));
  await press(page, t("page-load-again"));
  await see(page, t("page-play-bots"));
  await rig.server.kill();
  await stop("offline", t("page-out-of-reach"));
  return codes;
}
