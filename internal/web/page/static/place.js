// Keeps the scroll position and the focus with each entry of the history. The browser cannot: content comes late.

import { byId, findAgain, identify } from './dom.js';

const SCROLL_PAUSE_MS = 150;

let settled = false;
let scrolling = 0;

function save() {
  if (settled) history.replaceState({ top: scrollY - byId('main').offsetTop, focus: identify(document.body) }, '');
}

export function leavePlace() {
  settled = false;
}

/** Call it once the content is there. It does nothing for an entry that is new. */
export function returnToPlace() {
  if (settled) return;
  settled = true;
  if (!history.state) return;
  scrollTo(0, history.state.top + byId('main').offsetTop); // The notices above it may come later.
  findAgain(document.body, history.state.focus)?.focus({ preventScroll: true });
}

history.scrollRestoration = 'manual';
for (const type of ['focusin', 'click', 'submit', 'beforeunload']) addEventListener(type, save, { capture: true });
addEventListener('scroll', () => {
  clearTimeout(scrolling);
  scrolling = setTimeout(save, SCROLL_PAUSE_MS);
});
