// The bar at the top: the views, the time picker, and how fresh the answers are.

import { hasToken, signOut } from './api.js';
import { byId, h, update } from './dom.js';
import { current, href, hrefWith } from './route.js';
import { badge, time } from './widgets.js';

/** @import {State} from './live.js' */

const TABS = { topology: 'Topology', findings: 'Findings', pairing: 'Pairing', impact: 'Impact', changes: 'Changes' };
const LINKS = {
  connecting: ['Connecting', 'info'], watching: ['Live', 'good'], polling: ['Live (polling)', 'good'],
  files: ['From files', 'info'], offline: ['Reconnecting', 'warning'],
};
const BEHIND_MS = 5 * 60_000;

/** As a datetime-local input wants it. @param {string} [instant] */
function localTime(instant = '') {
  const date = new Date(instant);
  return Number.isNaN(date.getTime()) ? '' : new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}

export function timePicker() {
  const input = h('input', { type: 'datetime-local', step: 1, required: true, value: localTime(current().query.at) });
  const form = h('form', { class: 'controls when' }, h('label', {}, h('span', {}, 'As of'), input), h('button', {}, 'Show'));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    location.hash = hrefWith({ at: new Date(input.value).toISOString() });
  });
  return form;
}

/** @param {State | null} state Null while the page waits for a token. */
export function drawHeader(state) {
  const { view, query: { at } } = current();
  const [text, tone] = at ? ['In the past', 'warning'] : LINKS[state?.link ?? 'connecting'];
  const leave = () => {
    signOut();
    location.reload();
  };
  document.body.classList.toggle('files', state?.link === 'files');
  update(byId('views'), h('div', {}, state && Object.entries(TABS).map(([name, title]) =>
    h('a', { href: href(name), 'aria-current': name === view && 'page' }, title))));
  update(byId('session'), h('div', { class: 'row' }, state && [badge(text, tone), hasToken() && h('button', { onclick: leave }, 'Sign out')]));

  const collectedAt = state?.collectedAt;
  update(byId('notices'), h('div', {},
    state && at && h('p', {}, 'This is the fleet as of ', time(at), '. ', h('a', { href: hrefWith({ at: '' }) }, 'Back to now')),
    !at && state?.link === 'offline' && h('p', {}, 'The service does not answer. What is shown may be out of date.'),
    !at && collectedAt && Date.now() - Date.parse(collectedAt) > BEHIND_MS
      && h('p', {}, 'The service was last synced with the hub at ', time(collectedAt), '.')));
}
