// Shows the view that the URL names, and keeps it up to date.

import { hasToken, signOut, statusOf } from './api.js';
import { byId, h, update } from './dom.js';
import { drawHeader, timePicker } from './header.js';
import { follow } from './live.js';
import { current } from './route.js';
import { changesView } from './views/changes.js';
import { clusterView } from './views/cluster.js';
import { findingsView } from './views/findings.js';
import { impactView } from './views/impact.js';
import { pairingView } from './views/pairing.js';
import { signInForm } from './views/signin.js';
import { topologyView } from './views/topology.js';
import { empty } from './widgets.js';

/** @import {View} from './types.js' */

const VIEWS = new Map(Object.entries({
  topology: topologyView, cluster: clusterView, findings: findingsView, pairing: pairingView, impact: impactView, changes: changesView,
}));
/** @type {() => View} */
const noSuchView = () => ({ title: 'Not found', load: async () => empty('There is no such view', 'Choose one above.') });
/** @type {Record<number, string>} */
const FAILURES = { 0: 'The service does not answer', 403: 'You may not see this', 404: 'Not found', 410: 'That time is no longer kept' };
// A busy fleet changes more often than anyone can read.
const SETTLE_MS = 500;

/** @type {import('./live.js').State} */
let state = { link: 'connecting', collectedAt: null };
/** @type {{view: View, content: HTMLElement, loading: boolean, outdated: boolean} | null} Null while the page waits for a token. */
let shown = null;
let following = new AbortController();
let settling = 0;

function showView() {
  const view = (VIEWS.get(current().view) ?? noSuchView)();
  const content = h('div', { id: 'content' }, h('p', { class: 'empty muted' }, 'Loading…'));
  shown = { view, content, loading: false, outdated: false };
  document.title = `${view.title} · ODF topology`;
  byId('main').replaceChildren(h('h1', { tabindex: -1 }, view.title), h('div', { class: 'toolbar' }, view.controls, timePicker()), content);
  drawHeader(state);
  void load();
}

// One load runs at a time, so an old answer never lands on top of a newer one.
async function load() {
  const mine = shown;
  if (!mine) return;
  mine.outdated = true;
  if (mine.loading) return;
  mine.loading = true;
  mine.content.setAttribute('aria-busy', 'true');
  while (mine.outdated && mine === shown) {
    mine.outdated = false;
    try {
      update(mine.content, await mine.view.load());
    } catch (error) {
      if (statusOf(error) === 401 && mine === shown) askForToken();
      update(mine.content, failure(error));
    }
  }
  mine.loading = false;
  mine.content.removeAttribute('aria-busy');
}

/** @param {unknown} error */
function failure(error) {
  const detail = error instanceof Error ? error.message : String(error);
  return h('div', { class: 'empty', role: 'alert' },
    h('h2', {}, FAILURES[statusOf(error)] ?? 'There is no answer'),
    h('p', {}, detail.charAt(0).toUpperCase(), detail.slice(1)),
    h('button', { onclick: () => void load() }, 'Try again'));
}

function askForToken() {
  const refused = hasToken();
  shown = null;
  following.abort();
  signOut();
  drawHeader(null);
  byId('main').replaceChildren(signInForm(refused, start));
  byId('main').querySelector('input')?.focus();
}

// A hidden tab gives up its stream: a browser has only six connections for a host.
function followWhileVisible() {
  following.abort();
  if (document.hidden || !shown) return;
  following = new AbortController();
  const onChange = () => {
    settling ||= setTimeout(() => {
      settling = 0;
      if (!current().query.at) void load();
    }, SETTLE_MS);
  };
  follow(following.signal, onChange, (news) => drawHeader((state = news)));
}

function start() {
  showView();
  followWhileVisible();
}

addEventListener('hashchange', () => {
  if (!shown) return;
  showView();
  byId('main').querySelector('h1')?.focus({ preventScroll: true });
  scrollTo(0, 0);
});
addEventListener('refine', () => void load());
addEventListener('keydown', (event) => {
  const first = byId('main').querySelector('input');
  if (event.key !== '/' || !first || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  first.focus();
});
document.addEventListener('visibilitychange', followWhileVisible);
start();
