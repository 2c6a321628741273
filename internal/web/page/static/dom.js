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
const keyOf = (element) => `${element.closest('[data-key]')?.getAttribute('data-key')} ${element.tagName} ${element.getAttribute('rel') ?? element.getAttribute('href') ?? element.getAttribute('name') ?? element.textContent?.replace('Copied', 'Copy')}`;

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

/** Edits a node into another, so that what has not changed keeps its scroll, selection and focus. @param {ChildNode} old @param {ChildNode} next */
function morph(old, next) {
  if (old.isEqualNode(next)) return;
  // A control has listeners, which cannot be copied.
  if (!(old instanceof HTMLElement && next instanceof HTMLElement) || old.tagName !== next.tagName || old.dataset.key !== next.dataset.key
    || old.matches('a, button, form')) return old.replaceWith(next);
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of next.attributes) old.setAttribute(name, value);
  morphChildren(old, [...next.childNodes]);
}

/** @param {Element} parent @param {ChildNode[]} children */
function morphChildren(parent, children) {
  /** @param {ChildNode} node */
  const key = (node) => (node instanceof HTMLElement ? node.dataset.key : undefined);
  const keys = new Set(children.map(key));
  for (const node of [...parent.childNodes]) if (key(node) && !keys.has(key(node))) node.remove();
  const kept = new Set([...parent.childNodes].map(key));
  children.forEach((child, i) => {
    const old = parent.childNodes[i];
    if (!old || (key(child) && !kept.has(key(child))) || (!key(child) && key(old))) parent.insertBefore(child, old ?? null);
    else morph(old, child);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** Brings an element's content up to date, and keeps the keyboard's place. @param {Element} parent @param {Node} content */
export function update(parent, content) {
  const focused = identify(parent);
  const holder = document.activeElement?.closest('[data-key]');
  morphChildren(parent, [/** @type {ChildNode} */ (content)]);
  if (focused && !parent.contains(document.activeElement)) (findAgain(parent, focused) ?? /** @type {HTMLElement?} */ (holder))?.focus({ preventScroll: true });
}
