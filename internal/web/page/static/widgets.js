// The pieces that several views share.

import { get } from './api.js';
import { h } from './dom.js';
import { ask, current, href, hrefWith } from './route.js';

/** @import {Child} from './dom.js' */

export const MODES = { RDR: 'Regional-DR (asynchronous)', MDR: 'Metro-DR (synchronous)', Unknown: 'Not known' };

/** @param {number} n @param {string} noun */
export const plural = (n, noun) => `${noun}${n === 1 ? '' : 's'}`;

/** @param {number} n @param {string} noun */
export const count = (n, noun) => `${n.toLocaleString('en')} ${plural(n, noun)}`;

/** @param {string} text @param {string} [tone] */
export const badge = (text, tone = 'info') => h('span', { class: `badge ${tone}` }, text);

/** @param {string} text */
export const muted = (text) => h('span', { class: 'muted' }, text);

/** @param {boolean | null} value */
export const yesNo = (value) => (value === null ? muted('unknown') : badge(value ? 'yes' : 'no', value ? 'good' : 'warning'));

/** The API's messages begin in lower case. @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The API gives no name for a cluster that the caller may not see. @param {string | null} name */
export const clusterLink = (name) => (name === null ? muted('hidden') : h('a', { href: href('cluster', { name }) }, name));

/** @param {{code: string}[]} reasons */
export const reasonCodes = (reasons) => [...new Set(reasons.map((reason) => reason.code))].join(', ') || muted('none');

/** @param {string} title @param {...(Child | Child[])} content */
export const section = (title, ...content) => h('section', { class: 'card', 'data-key': title.replace(/[\d,]+/g, '') }, h('h2', {}, title), ...content);

/** @param {string} title @param {...Child} advice */
export const empty = (title, ...advice) => h('div', { class: 'empty' }, h('h2', {}, title), h('p', {}, ...advice));

/** @param {string[]} headings @param {(Child | Child[])[][]} rows */
export const table = (headings, rows) => h('div', { class: 'scroll' }, h('table', {},
  h('thead', {}, h('tr', {}, headings.map((heading) => h('th', { scope: 'col' }, heading)))),
  h('tbody', {}, rows.map((row) => h('tr', {}, row.map((cell, i) => h('td', { 'data-heading': headings[i] }, h('div', {}, cell ?? muted('unknown')))))))));

/** @param {[string, Child | Child[]][]} entries */
export const facts = (entries) => h('dl', {}, entries.flatMap(([term, value]) => [h('dt', {}, term), h('dd', {}, value ?? muted('unknown'))]));

/**
 * Lists findings or reasons, each with its remedy.
 * @param {{code: string, severity: string, message: string, remedy: string, clusters?: string[], applications?: number, accepted?: boolean}[]} items
 */
export const issues = (items) => h('ul', { class: 'issues' }, items.map((item) => h('li', {},
  h('div', { class: 'row' }, badge(item.severity, item.severity), h('strong', {}, item.code), item.accepted && badge('accepted'), item.clusters?.map(clusterLink),
    item.applications ? muted(`hits ${count(item.applications, 'application')}`) : null),
  h('p', {}, item.message),
  h('p', { class: 'muted' }, h('b', {}, 'Remedy: '), item.remedy))));

export const pageWanted = () => Math.max(1, Math.trunc(Number(current().query.page)) || 1);

/** A link that changes the content, and leaves the scroll position. @param {string} text @param {number} page */
const pageLink = (text, page) => h('a', {
  class: 'button', href: hrefWith({ page: String(page) }), rel: text === 'Next' ? 'next' : 'prev',
  onclick(event) {
    event.preventDefault();
    /** @type {Element} */ (event.currentTarget).closest('section, #content')?.scrollIntoView();
    ask({ page: String(page) });
  },
}, text);

/** Cuts out the page that the URL names. @template T @param {T[]} first At least those up to that page. @param {number} size */
export function paged(first, size, total = first.length) {
  const pages = Math.ceil(total / size);
  const page = Math.max(1, Math.min(pages, pageWanted()));
  const pager = pages > 1 && h('nav', { class: 'row pager', 'aria-label': 'Pages' },
    page > 1 && pageLink('Previous', page - 1),
    muted(`Page ${page} of ${pages}`),
    page < pages && pageLink('Next', page + 1));
  return { items: first.slice((page - 1) * size, page * size), pager };
}

/** @param {string} tone @param {string} title @param {...(Child | Child[])} lines */
export const verdictCard = (tone, title, ...lines) => h('div', { class: `card verdict ${tone}`, role: 'status' },
  h('h2', {}, title), lines.map((line) => line && h('p', {}, line)));

/** @param {number | string} n @param {string} name @param {string | false | undefined} link @param {string} tone */
export const tile = (n, name, link, tone) => h(link ? 'a' : 'div', { class: `card tile ${tone}`, href: link }, h('b', {}, n.toLocaleString('en')), ' ', name);

/** @param {string[]} kinds */
export const unknownKindsNote = (kinds) => kinds.length > 0 && `These kinds could not be seen, so their checks did not run: ${kinds.join(', ')}.`;

/** An empty list proves nothing about the kinds that could not be seen. @param {string} title @param {string} advice */
export async function nothingFound(title, advice) {
  const { unknownKinds } = await get('/summary', { at: current().query.at });
  return empty(title, advice, ' ', unknownKindsNote(unknownKinds));
}

// Kept outside the content, so that a live update does not take back the word "Copied".
let copied = '';

/** Text to copy. @param {string} text */
export function listing(text) {
  const button = h('button', {}, text === copied ? 'Copied' : 'Copy');
  button.addEventListener('click', () => {
    const shown = /** @type {HTMLElement} */ (button.nextElementSibling); // An update may have changed it.
    navigator.clipboard.writeText(shown.textContent ?? '').then(
      () => {
        copied = shown.textContent ?? '';
        button.textContent = 'Copied';
      },
      () => getSelection()?.selectAllChildren(shown), // The browser refused, so it is left to the user.
    );
  });
  return h('div', { class: 'listing' }, button, h('pre', { tabindex: 0 }, text));
}
