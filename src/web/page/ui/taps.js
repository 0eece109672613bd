// A tap does what the player saw, once. A control takes none just after it has appeared, moved or
// changed its meaning, and no button takes one where a finger has just been.

/** Nobody sees a control and reaches it sooner. */
const SETTLE_MS = 300;
/** The longest gap in a double tap, and how far apart its two taps can be. */
const DOUBLE_TAP_MS = 500;
const FINGER_PX = 16;
const MOVED_PX = 6;

const controls = () => /** @type {HTMLButtonElement[]} */ ([...document.querySelectorAll("button, input, select")]);

/** `data-means` stands in for a label that changes while the meaning does not, or the other way round. */
const meaningOf = (/** @type {HTMLButtonElement} */ control) =>
  `${control.disabled} ${control.dataset.means ?? control.getAttribute("aria-label") ?? control.textContent}`;

export class TapGuard {
  /** From when each control takes a tap. @type {WeakMap<Element, number>} */
  #armedAt = new WeakMap();
  #lastTap = { x: 0, y: 0, until: 0 };
  #pressedAt = 0;

  constructor() {
    addEventListener("pointerdown", () => (this.#pressedAt = performance.now()), true);
    addEventListener("click", (event) => this.#judge(event), true);
  }

  /** Runs `draw`, and disarms what it has changed. */
  around(/** @type {() => void} */ draw) {
    const look = () =>
      new Map(controls().map((one) => [one, { means: meaningOf(one), box: one.getBoundingClientRect() }]));
    const [before, wasOpen] = [look(), document.querySelector("dialog[open]")];
    draw();
    // A sheet that closes uncovers what was behind it, and one that opens brings its backdrop.
    const open = document.querySelector("dialog[open]");
    if (open && !wasOpen) this.#armedAt.set(open, Math.max(performance.now() + SETTLE_MS, this.#lastTap.until));
    for (const [control, { means, box }] of look()) {
      const old = open === wasOpen ? before.get(control) : undefined;
      const isSame = old?.means === means && Math.hypot(box.x - old.box.x, box.y - old.box.y) <= MOVED_PX;
      if (!isSame) this.#disarm(control, performance.now() + SETTLE_MS);
    }
    this.#disarmUnderFinger();
  }

  /** @type {(control: Element, at?: number) => boolean} */
  isArmed(control, at = performance.now()) {
    return at >= (this.#armedAt.get(control) ?? 0);
  }

  #judge(/** @type {MouseEvent} */ event) {
    const control = /** @type {Element} */ (event.target).closest("button, input, select, dialog");
    if (!control) return;
    const isPointer = event.detail > 0;
    // Enter in a field comes as a click on the form's button, and what is typed is what the player saw.
    if (!isPointer && document.activeElement?.matches("input") && control.matches("form button")) return;
    if (!this.isArmed(control, isPointer ? this.#pressedAt : undefined)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    const isInsideSheet = control.matches("dialog") && control !== event.target;
    if (isInsideSheet || control.matches("input, select, [data-repeats]")) return;
    const until = performance.now() + DOUBLE_TAP_MS;
    if (isPointer) this.#lastTap = { x: event.clientX, y: event.clientY, until };
    else this.#disarm(control, until);
    this.#disarmUnderFinger();
  }

  #disarmUnderFinger() {
    const { x, y, until } = this.#lastTap;
    if (until < performance.now()) return;
    for (const control of controls()) {
      const { left, right, top, bottom } = control.getBoundingClientRect();
      const distance = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
      if (distance < FINGER_PX) this.#disarm(control, until);
    }
  }

  /** The attribute keeps the pointer off it, so it does not look pressed either.
   * @type {(control: Element, until: number) => void} */
  #disarm(control, until) {
    if (until <= (this.#armedAt.get(control) ?? 0)) return;
    this.#armedAt.set(control, until);
    control.setAttribute("data-settling", "");
    setTimeout(() => {
      if (this.#armedAt.get(control) !== until) return;
      this.#armedAt.set(control, Math.min(until, performance.now()));
      control.removeAttribute("data-settling");
    }, until - performance.now());
  }
}
