// Builds elements. A string always becomes a text node, so nothing from a cluster is ever read as markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => void)>} Attributes */

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {(Child | Child[])[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? '' : String(value));
  }
  for (const child of children.flat()) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}

/** @template {keyof HTMLElementTagNameMap} T @param {T} tag @param {Attributes} [attributes] @param {...(Child | Child[])} children */
export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {...(Child | Child[])} children */
export const svg = (tag, attributes, ...children) => fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @typedef {{key: string, twin: number}} Identity What a control is, and which of those that are alike. */

/** @param {Element} element */
const keyOf = (element) => `${element.tagName} ${element.getAttribute('href') ?? element.getAttribute('name') ?? element.textContent?.replace('Copied', 'Copy')}`;

/** @param {Element} parent @param {string} key */
const twinsIn = (parent, key) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll('a, button, input, select, pre')]).filter((element) => keyOf(element) === key);

/** Describes the control that has the focus, so that it can be found once it has been built again. @param {Element} parent @returns {Identity | null} */
export function identify(parent) {
  const focused = document.activeElement;
  if (!focused || focused === parent || !parent.contains(focused)) return null;
  return { key: keyOf(focused), twin: twinsIn(parent, keyOf(focused)).findIndex((twin) => twin === focused) };
}

/** @param {Element} parent @param {Identity | null} identity */
export const findAgain = (parent, identity) => (identity ? twinsIn(parent, identity.key)[identity.twin] : undefined);

/** Replaces an element's content if it differs, and keeps the keyboard's place. @param {Element} parent @param {Node} content */
export function update(parent, content) {
  if (parent.firstChild?.isEqualNode(content)) return;
  const focused = identify(parent);
  parent.replaceChildren(content);
  findAgain(parent, focused)?.focus({ preventScroll: true });
}
