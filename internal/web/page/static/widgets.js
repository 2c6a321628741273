// The pieces that several views share.

import { get } from './api.js';
import { h } from './dom.js';
import { current, href, hrefWith, refine } from './route.js';

/** @import {Child} from './dom.js' */
/** @import {Graph} from './types.js' */

export const MODES = { RDR: 'Regional-DR (asynchronous)', MDR: 'Metro-DR (synchronous)', Unknown: 'Not known' };

/** @param {number} n @param {string} noun */
export const count = (n, noun) => `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

/** @param {string} text @param {string} [tone] */
export const badge = (text, tone = 'info') => h('span', { class: `badge ${tone}` }, text);

/** @param {string} text */
export const muted = (text) => h('span', { class: 'muted' }, text);

/** @param {boolean | null} value */
export const yesNo = (value) => (value === null ? muted('unknown') : badge(value ? 'yes' : 'no', value ? 'good' : 'warning'));

/** @param {string} instant */
export const time = (instant) => h('time', { datetime: instant, title: instant },
  new Date(instant).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'long' }));

/** The API gives no name for a cluster that the caller may not see. @param {string | null} name */
export const clusterLink = (name) => (name === null ? muted('hidden') : h('a', { href: href('cluster', { name }) }, name));

/** @param {string} title @param {...(Child | Child[])} content */
export const section = (title, ...content) => h('section', { class: 'card' }, h('h2', {}, title), ...content);

/** @param {string} title @param {...Child} advice */
export const empty = (title, ...advice) => h('div', { class: 'empty' }, h('h2', {}, title), h('p', {}, ...advice));

/** @param {string[]} headings @param {(Child | Child[])[][]} rows */
export const table = (headings, rows) => h('div', { class: 'scroll' }, h('table', {},
  h('thead', {}, h('tr', {}, headings.map((heading) => h('th', { scope: 'col' }, heading)))),
  h('tbody', {}, rows.map((row) => h('tr', {}, row.map((cell) => h('td', {}, cell ?? muted('unknown'))))))));

/** @param {[string, Child | Child[]][]} entries */
export const facts = (entries) => h('dl', {}, entries.flatMap(([term, value]) => [h('dt', {}, term), h('dd', {}, value ?? muted('unknown'))]));

/**
 * Lists findings or reasons, each with its remedy.
 * @param {{code: string, severity: string, message: string, remedy: string, clusters?: string[]}[]} items
 */
export const issues = (items) => h('ul', { class: 'issues' }, items.map((item) => h('li', {},
  h('div', { class: 'row' }, badge(item.severity, item.severity), h('strong', {}, item.code), item.clusters?.map(clusterLink)),
  h('p', {}, item.message),
  h('p', { class: 'muted' }, h('b', {}, 'Remedy: '), item.remedy))));

/** Cuts out the page that the URL names. @template T @param {T[]} all @param {number} size */
export function paged(all, size) {
  const pages = Math.ceil(all.length / size);
  const page = Math.max(1, Math.min(pages, Math.trunc(Number(current().query.page)) || 1));
  const pager = pages > 1 && h('nav', { class: 'row pager', 'aria-label': 'Pages' },
    page > 1 && h('a', { class: 'button', href: hrefWith({ page: String(page - 1) }) }, 'Previous'),
    muted(`Page ${page} of ${pages}`),
    page < pages && h('a', { class: 'button', href: hrefWith({ page: String(page + 1) }) }, 'Next'));
  return { items: all.slice((page - 1) * size, page * size), pager };
}

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h('label', {}, h('span', {}, label), control);

/** @param {string} placeholder */
export function searchField(placeholder) {
  const input = h('input', { type: 'search', placeholder, value: current().query.q, 'aria-keyshortcuts': '/', oninput: () => refine({ q: input.value.trim() }) });
  return field('Search', input);
}

/** @param {string} label @param {string} parameter @param {[string, string][]} choices Values and their names, the default first. */
export function choiceField(label, parameter, choices) {
  const select = h('select', { onchange: () => refine({ [parameter]: select.value }) },
    choices.map(([value, name]) => h('option', { value, selected: value === current().query[parameter] }, name)));
  return field(label, select);
}

/** @param {string} label @param {string} name */
export const clusterField = (label, name) =>
  field(label, h('input', { name, list: 'cluster-names', value: current().query[name], autocomplete: 'off', autocapitalize: 'none', spellcheck: 'false' }));

/** A form whose fields become the view's parameters. @param {string} action @param {...Node} fields */
export function questionForm(action, ...fields) {
  const names = h('datalist', { id: 'cluster-names' });
  get('/topology', { at: current().query.at }).then(
    (/** @type {Graph} */ graph) => names.append(...graph.nodes.flatMap((node) => (node.kind === 'Cluster' && node.name ? h('option', { value: node.name }) : []))),
    () => {}, // Names can still be typed, and the answer says what is wrong.
  );
  const form = h('form', { class: 'controls' }, ...fields, h('button', { class: 'primary' }, action), names);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    refine(Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value).trim().toLowerCase()])));
  });
  return form;
}
