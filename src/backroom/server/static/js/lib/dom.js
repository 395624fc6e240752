/** Builds elements. Text always goes in as text, so nothing that a user typed can become markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** What `html` and `svg` attached to each element, for patch.js. @type {WeakMap<Element, [string, EventListener][]>} */
export const listenersOf = new WeakMap();

/**
 * @template {Element} E
 * @param {(tag: string) => E} create @param {string} selector @param {(Attributes | Child)[]} parts
 */
function build(create, selector, parts) {
  const [tag, ...classNames] = selector.split(".");
  const element = create(tag);
  const attributes = /** @type {Attributes} */ (parts[0]?.constructor === Object ? parts.shift() : {});
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), value);
      listenersOf.set(element, [...(listenersOf.get(element) ?? []), [name.slice(2), value]]);
    } else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  if (classNames.length) element.classList.add(...classNames);
  fill(element, .../** @type {Child[]} */ (parts));
  return element;
}

/**
 * As in `html("button.button.quiet", { onclick }, "Undo")`: a tag with its classes, any attributes, and the children.
 * A function is a listener, and a false or absent attribute or child is left out.
 * @type {<Tag extends keyof HTMLElementTagNameMap>(selector: Tag | `${Tag}.${string}`, first?: Attributes | Child, ...children: Child[]) => HTMLElementTagNameMap[Tag]}
 */
export const html = (selector, ...parts) =>
  /** @type {any} */ (build((tag) => document.createElement(tag), selector, parts));

/** @type {<Tag extends keyof SVGElementTagNameMap>(selector: Tag | `${Tag}.${string}`, first?: Attributes | Child, ...children: Child[]) => SVGElementTagNameMap[Tag]} */
export const svg = (selector, ...parts) =>
  /** @type {any} */ (build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, parts));

/** Replaces what an element holds. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  const present = children.filter((child) => child !== false && child != null);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * Like `fill`, but leaves alone what would look the same, so that focus and a click in progress survive.
 * @param {Element} element @param {Element[]} children @returns {boolean} Whether anything changed.
 */
export function update(element, ...children) {
  const old = element.children;
  const same = old.length === children.length && children.every((child, index) => child.isEqualNode(old[index]));
  if (!same) fill(element, ...children);
  return !same;
}

/** An element that the page's template provides. @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/** @param {string} name A symbol of templates/art.html. */
export function icon(name) {
  return svg("svg.icon", { "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));
}

/** @param {(string | false | null | undefined)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** Lets a module bring its own styles. Settles once the sheet applies, or has failed to load. @param {string} name Of a file in static/css. */
export function loadStylesheet(name) {
  const { href } = new URL(`../../css/${name}.css`, import.meta.url);
  return new Promise((settle) => {
    document.head.append(html("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
  });
}

/** Gives the focus back to the element of the same id. @param {() => unknown} redraw */
export function keepingFocus(redraw) {
  const focused = document.activeElement?.id;
  redraw();
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** Scrolls a list, and never the page, to one of its items. @param {HTMLElement} list @param {HTMLElement} item */
export function markCurrent(list, item) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  item.ariaCurrent = "true";
  const above = item.offsetTop - list.scrollTop;
  if (above < 0 || above + item.offsetHeight > list.clientHeight)
    list.scrollTop = item.offsetTop - list.clientHeight / 2;
}

/** Whether a key is meant for the page, and not for a field, a dialog or the browser. @param {KeyboardEvent} event */
export function isForThePage({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element) || target.closest("dialog, input, select, textarea"))
    return false;
  return !((key === " " || key === "Enter") && target.closest("button, a, summary"));
}

/** @param {Attributes} attributes @param {(Element | string)[]} heads Cells, or only their words. @param {Child[]} rows */
export function dataTable(attributes, heads, rows) {
  const cells = heads.map((head) => (typeof head === "string" ? html("th", { scope: "col" }, head) : head));
  return html("table", attributes, html("thead", html("tr", ...cells)), html("tbody", ...rows));
}
