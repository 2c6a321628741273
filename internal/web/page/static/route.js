// The URL's fragment holds the whole state of a view, so that every view has a link: #/pairing?a=east&b=west

import { queryString } from './api.js';

/** @import {Query} from './api.js' */

/** @returns {{view: string, query: Query}} */
export function current() {
  const [, view, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { view: view || 'summary', query: Object.fromEntries(new URLSearchParams(query)) };
}

/** A link that stays at the chosen time. @param {string} view @param {Query} [query] */
export const href = (view, query = {}) => `#/${view}${queryString({ at: current().query.at, ...query })}`;

/** A link to this view with some parameters changed. @param {Query} changes */
export const hrefWith = (changes) => href(current().view, { ...current().query, ...changes });

/** Changes a filter: the content is loaded again, and the controls and the history stay. @param {Query} changes */
export function refine(changes) {
  history.replaceState(history.state, '', hrefWith({ page: '', ...changes }));
  dispatchEvent(new Event('refine'));
}

/** Is refine for a new question: Back then returns to the last answer. @param {Query} changes */
export function ask(changes) {
  if (hrefWith({ page: '', ...changes }) !== location.hash) history.pushState(history.state, '', location.href);
  refine(changes);
}
