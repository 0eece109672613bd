// Screens describe their elements, and `render` changes only what differs. So focus, half-typed
// text and a tap in progress all survive a redraw. Strings only ever become text nodes.

/**
 * @typedef {Record<string, any>} Props Attributes, `on…` handlers, `vars` for CSS, and a `key`.
 * @typedef {{selector: string, props: Props, children: Child[]}} Tag
 * @typedef {Tag | string | false | null | undefined | Children} Child
 * @typedef {{length: number, [index: number]: Child}} Children
 * @typedef {{node: ChildNode, props: Props}} Drawn
 */

/** @type {WeakMap<Element, Map<string, Drawn>>} */
const drawnIn = new WeakMap();

/** @type {(selector: string, props?: Props, ...children: Child[]) => Tag} */
export const h = (selector, props = {}, ...children) => ({ selector, props, children });

/** @type {(child: Child) => (Tag | string)[]} */
function flatten(child) {
  if (Array.isArray(child)) return child.flatMap(flatten);
  return child ? [/** @type {Tag | string} */ (child)] : [];
}

/** @type {(parent: Element, content: Child) => void} */
export function render(parent, content) {
  const before = drawnIn.get(parent) ?? new Map();
  /** @type {Map<string, Drawn>} */
  const after = new Map();
  for (const child of flatten(content)) {
    const isText = typeof child === "string";
    let id = isText ? "" : `${child.selector} ${child.props.key}`;
    while (after.has(id)) id += "+";
    const old = before.get(id);
    const node = old?.node ?? (isText ? new Text() : create(parent, child.selector));
    if (!isText) {
      render(node, child.children);
      update(node, old?.props ?? {}, child.props);
    } else if (node.data !== child) {
      node.data = child;
    }
    after.set(id, { node, props: isText ? {} : child.props });
  }
  for (const [id, { node }] of before) if (!after.has(id)) node.remove();
  [...after.values()].forEach(({ node }, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
  drawnIn.set(parent, after);
}

/** @type {(parent: Element, selector: string) => Element} */
function create(parent, selector) {
  const [tag, ...classes] = selector.split(".");
  const namespace = tag === "svg" ? "http://www.w3.org/2000/svg" : parent.namespaceURI;
  const element = document.createElementNS(namespace, tag);
  element.classList.add(...classes);
  return element;
}

/** @type {(element: HTMLElement, old: Props, props: Props) => void} */
function update(element, old, props) {
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name === "key" || value === old[name]) continue;
    if (name === "vars") {
      for (const part in value) element.style.setProperty(`--${part}`, value[part]);
    } else if (name.startsWith("on") || name === "value" || name === "checked") {
      Object.assign(element, { [name]: value });
    } else if (value === false || value === undefined) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value);
    }
  }
}

export const byId = (/** @type {string} */ id) =>
  /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(label: Child, onclick: () => unknown, props?: Props) => Tag} */
export const button = (label, onclick, props) =>
  h("button.button", { type: "button", onclick, ...props }, label);

/** @type {(submit: (form: HTMLFormElement) => void, ...children: Child[]) => Tag} */
export function form(submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit(/** @type {HTMLFormElement} */ (event.target));
  };
  return h("form", { onsubmit }, children);
}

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
