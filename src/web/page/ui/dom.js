// Screens describe their elements, and `render` changes only what differs. So focus and a tap in
// progress survive a redraw. Strings only ever become text nodes.

/** @type {WeakMap<Element, Map<string, {node: ChildNode, props: Props}>>} */
const drawnIn = new WeakMap();

/** @type {(selector: string, props?: Props, ...children: Child[]) => Tag} */
export const h = (selector, props = {}, ...children) => ({ selector, props, children });

/** @type {(child: Child) => (Tag | string)[]} */
const flatten = (child) => (Array.isArray(child) ? child.flatMap(flatten) : child ? [child] : []);

/** @type {(parent: Element, content: Child, dispatch: Dispatch) => void} */
export function render(parent, content, dispatch) {
  const before = drawnIn.get(parent) ?? new Map();
  /** @type {typeof before} */
  const after = new Map();
  for (const child of flatten(content)) {
    // A new text is a new node, because a browser's translator may have taken the old one away.
    let id = typeof child === "string" ? `"${child}` : `${child.selector} ${child.props.key}`;
    while (after.has(id)) id += "+";
    const old = before.get(id);
    if (typeof child === "string") {
      after.set(id, old ?? { node: new Text(child), props: {} });
      continue;
    }
    const node = old?.node ?? create(parent, child.selector);
    render(node, child.children, dispatch);
    update(node, old?.props ?? {}, child.props, dispatch);
    after.set(id, { node, props: child.props });
  }
  drawnIn.set(parent, after);
  if (String([...before.keys()]) === String([...after.keys()])) return;
  const nodes = [...after.values()].map(({ node }) => node);
  // Whatever a translator has put here goes too.
  for (const node of [...parent.childNodes]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}

/** @type {(parent: Element, selector: string) => Element} */
function create(parent, selector) {
  const [tag, ...classes] = selector.split(".");
  const namespace = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const element = document.createElementNS(namespace, tag);
  element.classList.add(...classes);
  return element;
}

/** @type {(element: HTMLElement & Props, old: Props, props: Props, dispatch: Dispatch) => void} */
function update(element, old, props, dispatch) {
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name === "value" || name === "checked") {
      if (element[name] !== value) element[name] = value;
    } else if (name === "key" || value === old[name]) {
      continue;
    } else if (name === "vars") {
      for (const part in value) element.style.setProperty(`--${part}`, value[part]);
    } else if (name.startsWith("on")) {
      element[name] = (/** @type {Event} */ event) => dispatch((m) => value?.(m, event, dispatch));
    } else if (value === false || value === undefined) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value);
    }
  }
}

export const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(label: Child, onclick: Handler, props?: Props) => Tag} */
export const button = (label, onclick, props) => h("button.button", { type: "button", onclick, ...props }, label);

export const PRIMARY = { "data-primary": true };

/** @type {(submit: Change, ...children: Child[]) => Tag} */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Model} */ m, /** @type {Event} */ event) => {
    event.preventDefault();
    submit(m);
  };
  return h("form", { onsubmit }, children);
}

/** A field whose text is in the model, so that nothing can lose it.
 * @type {(m: Model, name: string, props?: Props, tidy?: (text: string) => string) => Tag} */
export function draftInput(m, name, props, tidy = String) {
  /** Changing a word that is still being composed would break it up. @type {Handler} */
  const oninput = (m, { target, isComposing }) =>
    (m.kept.drafts[name] = isComposing ? target.value : tidy(target.value));
  const value = m.kept.drafts[name] ?? props?.value ?? "";
  return h("input", { name, autocomplete: "off", dir: "auto", ...props, value, oninput, oncompositionend: oninput });
}

/** A player's name or words, which are neither translated nor mixed with the text around them. */
export const verbatim = (/** @type {string} */ text) => h("bdi", { translate: "no" }, text);

/** A picture from index.html, or several on top of each other. */
export const art = (/** @type {string[]} */ ...names) =>
  h("svg.art", { "aria-hidden": true }, names.map((name) => h("use", { href: `#art-${name}` })));

/** A player's piece. Each look has its own ears, so that colour is never the only difference. */
export const face = (/** @type {number} */ look) =>
  h("span.face", { "data-look": look }, art(`ears${look}`, "face"));

/** Which places of a three by three grid have a pip. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

export function die(/** @type {number} */ pips) {
  const dot = (/** @type {string} */ place) =>
    `M${9 + (+place % 3) * 7} ${9 + Math.floor(+place / 3) * 7}h0`;
  return h("svg.art.die", { viewBox: "0 0 32 32", "aria-hidden": true },
    h("rect", { x: 2, y: 2, width: 28, height: 28, rx: 7 }),
    h("path", { d: [...(PIPS[pips] ?? "")].map(dot).join("") }));
}
