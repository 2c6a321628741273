// The controls of a view. Each keeps its value in the URL.

import { get } from './api.js';
import { h } from './dom.js';
import { ask, current, refine } from './route.js';
import { fieldTime } from './times.js';

/** @import {Query} from './api.js' */

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => h('label', {}, h('span', {}, label), control);

/** @param {string} placeholder */
export function searchField(placeholder) {
  const input = h('input', {
    type: 'search', name: 'q', placeholder, maxlength: 253, value: current().query.q, 'aria-keyshortcuts': '/', oninput: () => refine({ ...typed(), q: input.value.trim() }),
  });
  return field('Search', input);
}

/** @param {string} label @param {string} name @param {[string, string][]} choices Values and their names, the default first. */
export function choiceField(label, name, choices) {
  const select = h('select', { name, onchange: () => refine({ ...typed(), [name]: select.value }) },
    choices.map(([value, text]) => h('option', { value, selected: value === current().query[name] }, text)));
  return field(label, select);
}

/** @param {string} label @param {string} name @param {import('./dom.js').Attributes} [attributes] */
export const textField = (label, name, attributes) =>
  field(label, h('input', { name, value: current().query[name], autocomplete: 'off', autocapitalize: 'none', spellcheck: 'false', ...attributes }));

/** @param {string} label @param {string} name */
export const clusterField = (label, name) => textField(label, name, { list: 'cluster-names' });

/** @param {string} label @param {string} name */
export const timeField = (label, name) => textField(`${label} (UTC)`, name, { type: 'datetime-local', step: 'any', value: fieldTime(current().query[name]) });

/** @param {HTMLInputElement} input */
function valueOf(input) {
  if (input.type !== 'datetime-local') return ['selector', 'apps'].includes(input.name) ? input.value.trim() : input.value.trim().toLowerCase();
  // The control holds milliseconds at most, so a time that was left alone keeps its other digits.
  const before = current().query[input.name];
  return input.value && (Date.parse(`${input.value}Z`) === Date.parse(before ?? '') ? before : new Date(`${input.value}Z`).toISOString());
}

/** What the view's text fields hold, sent or not, so that no answer disagrees with them. @returns {Query} */
export const typed = () => Object.fromEntries([.../** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll('.toolbar form:not(.when) input'))]
  .map((input) => [input.name, valueOf(input)]));

function clusterNames() {
  const names = h('datalist', { id: 'cluster-names' });
  get('/topology', { at: current().query.at }).then(
    (graph) => names.append(...graph.nodes.flatMap((node) => (node.kind === 'Cluster' && node.name ? h('option', { value: node.name }) : []))),
    () => {}, // Names can still be typed, and the answer says what is wrong.
  );
  return names;
}

/** A form whose fields become the view's parameters. @param {string} action @param {Node[]} fields @param {(values: Query) => void} [submit] */
export function questionForm(action, fields, submit = ask) {
  const form = h('form', { class: 'controls' }, fields, h('button', {}, action));
  if (form.querySelector('[list]')) form.append(clusterNames());
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    submit(Object.fromEntries([...form.querySelectorAll('input')].map((input) => [input.name, valueOf(input)])));
  });
  return form;
}
