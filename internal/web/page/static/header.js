// The bar at the top: the views, the time picker, and how fresh the answers are.

import { hasToken, signOut } from './api.js';
import { byId, h, update } from './dom.js';
import { questionForm, timeField } from './forms.js';
import { current, href, hrefWith } from './route.js';
import { causeOf, condition, isFromFiles, now, session, whyNotCurrent } from './session.js';
import { exactTime, span, time } from './times.js';
import { badge } from './widgets.js';

/** @type {[string, string, (keyof session['rights'])?][]} Each view's name, its title, and the right that it needs. */
const TABS = [
  ['summary', 'Summary'], ['applications', 'Applications', 'applications'], ['topology', 'Topology'], ['findings', 'Findings'],
  ['impact', 'Impact'], ['coverage', 'Coverage', 'applications'], ['pairing', 'Pairing'], ['changes', 'Changes', 'changes'], ['diff', 'Compare', 'past'],
  ['audit', 'Audit', 'audit'],
];

export function timePicker() {
  const form = questionForm('Show', [timeField('As of', 'at')], (values) => (location.hash = hrefWith(values)));
  form.classList.add('when');
  return form;
}

/** @param {boolean} isOutdated */
function freshnessBadge(isOutdated) {
  if (current().query.at) return badge('In the past', 'warning');
  if (!session.status && !session.silence) return badge('Connecting');
  if (isFromFiles() && !session.silence) return badge('From files', condition('Degraded') ? 'warning' : 'info');
  return isOutdated ? badge('Not current', 'error') : badge('Live', 'good');
}

function age() {
  const collectedAt = session.status?.collectedAt;
  if (!collectedAt) return ['How old this data is, is not known.'];
  return [`This data is ${span((now() - Date.parse(collectedAt)) / 1000)} old: it was last current at `, time(collectedAt), '.'];
}

function notices() {
  const { at } = current().query;
  const degraded = session.silence ? undefined : condition('Degraded');
  const stopped = (session.status || session.silence) && whyNotCurrent();
  const cause = stopped || (degraded && causeOf(degraded.reason));
  return [
    !at && session.futureTime && h('p', { class: 'info' }, exactTime(session.futureTime), ' is in the future, so this is the present.'),
    at && h('p', { class: 'warning past' }, 'This is the fleet as of ', exactTime(at), '. ', session.isInGap && h('b', {}, 'Nothing was being collected then, so these facts are older. '), h('a', { href: hrefWith({ at: '' }) }, 'Back to now')),
    cause && h('p', { class: stopped ? 'error' : 'warning' }, h('b', {}, cause), ' ',
      // A screen reader would otherwise announce each new age.
      stopped && !at && !isFromFiles() && h('span', { 'aria-live': 'off' }, age()), degraded?.message && h('small', {}, degraded.message)),
    isFromFiles() && h('p', { class: 'info' }, h('small', {}, condition('Available')?.message)),
  ];
}

/** @param {boolean} isSignedIn @param {boolean} isViewBehind The view's answer is old, or it failed to load again, or takes long to. */
export function drawHeader(isSignedIn, isViewBehind = false) {
  const { view, query: { at } } = current();
  const isOutdated = !at && (whyNotCurrent() !== null || isViewBehind);
  const leave = () => {
    signOut();
    location.reload();
  };
  document.body.classList.toggle('no-past', !session.rights.past);
  document.body.classList.toggle('outdated', isOutdated);
  update(byId('views'), h('div', {}, isSignedIn && TABS.map(([name, title, right]) =>
    (!right || session.rights[right]) && h('a', { href: href(name), 'aria-current': name === view && 'page' }, title))));
  update(byId('session'), h('div', { class: 'row' }, isSignedIn && [freshnessBadge(isOutdated), session.status?.user && h('small', { class: 'user' }, session.status.user), hasToken() && h('button', { onclick: leave }, 'Sign out')]));
  update(byId('notices'), h('div', {}, isSignedIn && notices()));
}

// The notices stay in view, and must not cover what gets the focus.
new ResizeObserver(() => (document.documentElement.style.scrollPaddingTop = `${byId('notices').offsetHeight + 8}px`)).observe(byId('notices'));
