// Shows the view that the URL names, and keeps it up to date.

import { PartialAnswer, Problem, answers, get, hasToken, signOut, statusOf } from './api.js';
import { byId, h, update } from './dom.js';
import { onPhone } from './graph.js';
import { drawHeader, timePicker } from './header.js';
import { follow } from './live.js';
import { leavePlace, returnToPlace } from './place.js';
import { current, hrefWith } from './route.js';
import { forgetSession, isFromFiles, isTooOld, now, session, whyNotCurrent } from './session.js';
import { applicationView } from './views/application.js';
import { applicationsView } from './views/applications.js';
import { auditView } from './views/audit.js';
import { changesView } from './views/changes.js';
import { clusterView } from './views/cluster.js';
import { coverageView } from './views/coverage.js';
import { diffView } from './views/diff.js';
import { findingsView } from './views/findings.js';
import { impactView } from './views/impact.js';
import { pairingView } from './views/pairing.js';
import { signInForm } from './views/signin.js';
import { summaryView } from './views/summary.js';
import { topologyView } from './views/topology.js';
import { empty, sentence } from './widgets.js';

/** @import {View} from './types.js' */

const VIEWS = new Map(Object.entries({
  summary: summaryView, applications: applicationsView, application: applicationView, topology: topologyView, cluster: clusterView,
  findings: findingsView, pairing: pairingView, impact: impactView, changes: changesView, diff: diffView,
  coverage: coverageView, audit: auditView,
}));
/** @type {() => View} */
const noSuchView = () => ({ title: 'Not found', load: async () => empty('There is no such view', 'Choose one above.') });
/** @type {Record<number, string>} */
const FAILURES = {
  0: 'The service does not answer', 400: 'That cannot be asked', 403: 'You may not see this', 404: 'Not found', 410: 'That time is no longer kept',
};
// A busy fleet changes more often than anyone can read.
const SETTLE_MS = 500;
const SLOW_LOAD_MS = 4_000;
const CLOCK_ERROR_MS = 5_000;
const LAG_REFRESH_MS = 15_000;

/**
 * @typedef {object} Shown
 * @property {View} view
 * @property {HTMLElement} content
 * @property {HTMLElement} failure
 * @property {string | null} answered The fragment that the content is the answer to.
 * @property {number} retryAt When to load again though no change was announced.
 * @property {number} dueAt When it counts as behind, unless an answer has come.
 * @property {number} age That of its oldest answer, when it came.
 * @property {boolean} loading
 * @property {boolean} outdated
 */

/** @type {Shown | null} Null while the page waits for a token. */
let shown = null;
let following = new AbortController();
let settling = 0;

// The replica that answered the view may be behind the one that gave the status.
const hasOldAnswer = () => shown !== null && !shown.view.hasOwnTimes && !current().query.at && isTooOld(shown.age);

const drawStatus = () => drawHeader(true, hasOldAnswer() || Date.now() > (shown?.dueAt ?? Infinity));

function showView() {
  leavePlace();
  const view = (VIEWS.get(current().view) ?? noSuchView)();
  const content = h('div', { id: 'content' }, h('p', { class: 'empty muted' }, 'Loading…'));
  shown = { view, content, failure: h('div'), answered: null, retryAt: Infinity, dueAt: Infinity, age: -Infinity, loading: false, outdated: false };
  document.title = `${view.title} · ODF topology`;
  byId('main').replaceChildren(
    h('h1', { tabindex: -1 }, view.title), h('div', { class: 'toolbar' }, view.controls, !view.hasOwnTimes && timePicker()), shown.failure, content);
  drawStatus();
  void load();
}

// One load runs at a time, so an old answer never lands on top of a newer one.
async function load() {
  const mine = shown;
  if (!mine) return;
  mine.outdated = true;
  if (mine.loading) return;
  mine.loading = true;
  mine.retryAt = Infinity;
  mine.content.setAttribute('aria-busy', 'true');
  while (mine.outdated && mine === shown) {
    mine.outdated = false;
    mine.dueAt = Math.min(mine.dueAt, Date.now() + SLOW_LOAD_MS);
    const asked = location.hash;
    answers.age = -Infinity;
    await loadView(mine.view).then((answer) => showAnswer(mine, asked, answer), (error) => showFailure(mine, asked, error));
    if (mine !== shown) break;
    drawStatus();
    returnToPlace();
  }
  mine.loading = false;
  mine.content.removeAttribute('aria-busy');
}

/** @param {View} view */
async function loadView(view) {
  const { at, from } = current().query;
  for (const text of [at, from]) {
    if (text && Number.isNaN(Date.parse(text))) throw new Problem(400, `"${text}" is no time. Choose one above, or write it as 2026-03-01T08:30:00Z.`);
  }
  const [content, summary] = await Promise.all([view.load(), at && session.status && !isFromFiles() ? get('/summary', { at }).catch(() => null) : null]);
  session.isInGap = summary?.current === false;
  return content;
}

/** The service answers for a time to come with the present, which must not be shown as the past. */
function leaveTheFuture() {
  const { at } = current().query;
  if (!session.status || isFromFiles() || !(Date.parse(at ?? '') > now() + CLOCK_ERROR_MS)) return;
  history.replaceState(null, '', hrefWith({ at: '' }));
  session.futureTime = at ?? null;
  showView();
}

/** @param {Shown} mine @param {string} asked @param {Node} answer */
function showAnswer(mine, asked, answer) {
  mine.answered = asked;
  mine.age = answers.age;
  mine.dueAt = Infinity;
  mine.retryAt = mine.view.showsLag && !current().query.at ? Date.now() + LAG_REFRESH_MS : Infinity;
  mine.failure.replaceChildren();
  update(mine.content, answer);
}

/** During an outage the last answer stays, since it may be all that there is. @param {Shown} mine @param {string} asked @param {unknown} error */
function showFailure(mine, asked, error) {
  const status = statusOf(error);
  if (status === 401 && mine === shown) return askForToken();
  const isOutage = status === 0 || status === 429 || status >= 500;
  const keepsAnswer = error instanceof PartialAnswer || (isOutage && mine.answered === asked);
  if (error instanceof PartialAnswer) update(mine.content, error.content);
  mine.retryAt = Date.now() + (isOutage ? 0 : LAG_REFRESH_MS);
  mine.dueAt = isOutage ? 0 : Infinity;
  if (!keepsAnswer) {
    mine.answered = null;
    mine.content.replaceChildren();
  }
  update(mine.failure, h('div', { class: keepsAnswer ? 'card verdict error failure' : 'empty', role: 'alert' },
    h('h2', {}, keepsAnswer ? 'This view could not be brought up to date' : FAILURES[status] ?? 'There is no answer'),
    h('p', {}, error instanceof DOMException ? 'No answer came in time.' : sentence(/** @type {Error} */ (error).message))));
}

function askForToken() {
  const refused = hasToken();
  shown = null;
  following.abort();
  leavePlace();
  signOut();
  forgetSession();
  drawHeader(false);
  byId('main').replaceChildren(signInForm(refused, start));
  byId('main').querySelector('input')?.focus();
}

function redraw() {
  drawStatus();
  void load();
}

function onChange() {
  settling ||= setTimeout(() => {
    settling = 0;
    if (!current().query.at && !shown?.view.isCostly) void load();
  }, SETTLE_MS);
}

function onStatus() {
  leaveTheFuture();
  drawStatus();
  if (shown && !session.silence && (Date.now() >= shown.retryAt || (hasOldAnswer() && !whyNotCurrent()))) void load();
}

// A hidden tab gives up its stream: a browser has only six connections for a host.
function followWhileVisible() {
  following.abort();
  if (document.hidden || !shown) return;
  following = new AbortController();
  drawStatus();
  follow(following.signal, { onChange, onStatus, onRights: redraw, onRefusal: askForToken });
}

function start() {
  showView();
  followWhileVisible();
}

addEventListener('hashchange', () => {
  if (!shown) return;
  session.futureTime = null;
  showView();
  leaveTheFuture();
  byId('main').querySelector('h1')?.focus({ preventScroll: true });
  scrollTo(0, 0);
});
addEventListener('refine', redraw);
addEventListener('keydown', (event) => {
  const first = byId('main').querySelector('input');
  if (event.key !== '/' || !first || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  first.focus();
});
onPhone.addEventListener('change', () => void load());
document.addEventListener('visibilitychange', followWhileVisible);
start();
