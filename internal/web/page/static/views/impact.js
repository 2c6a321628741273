// What is hit if a site is lost, and how far its recovery has come.

import { PartialAnswer, get } from '../api.js';
import { h } from '../dom.js';
import { clusterField, questionForm, textField } from '../forms.js';
import { PROGRESS, applicationLink, failoverTarget, readiness, stepOf } from '../protection.js';
import { ask, current, href, hrefWith } from '../route.js';
import { spanUp } from '../times.js';
import { badge, clusterLink, count, empty, issues, muted, paged, reasonCodes, section, table, tile, unknownKindsNote, verdictCard } from '../widgets.js';
import { loadRunbook } from './runbook.js';

/** @import {Impact, Schemas, View} from '../types.js' */
/** @typedef {Schemas['HitApplication']} Hit */

const APPLICATIONS_ON_A_PAGE = 50;
const NAMES_SHOWN = 3;
/** @type {Record<string, string>} */
const CAUSES = { Self: 'lost', Client: 'client', Hosted: 'hosted control plane' };
const TONES = { Error: 'error', Warning: 'warning', None: 'good' };

/** @param {string | undefined} names */
const split = (names) => names?.split(/[\s,]+/).filter(Boolean) ?? [];

/** @returns {View} */
export function impactView() {
  /** @type {{question: string, draw: () => Node | null}} The steps stay in sight while only they cannot be loaded. */
  let last = { question: '', draw: () => null };
  return {
    title: 'Impact',
    showsLag: true,
    controls: h('div', { class: 'controls' },
      questionForm('Assess', [
        clusterField('Lost clusters, with commas', 'cluster'), textField('Or by label', 'selector', { placeholder: 'region=east' }),
        textField('Only applications with', 'apps', { class: 'short', placeholder: 'tier=1' }),
      ], (values) => ask({ ...values, down: '', was: '', direction: '' })),
      h('a', { class: 'button', href: href('impact', { down: 'true' }) }, 'Whatever is down')),
    async load() {
      const { cluster, selector, down, namespace, apps, direction, at } = current().query;
      if (!cluster && !selector && !down) return empty('What if a site is lost?', 'Name its clusters to see who loses storage, and where each protected application could go.');
      const chosen = { clusters: split(cluster).join(','), labelSelector: selector, down, namespace, applicationSelector: apps };
      const [impact, { unknownKinds }] = await Promise.all([get('/impact', { ...chosen, at }), get('/summary', { at })]);
      const lost = down ? rememberLost(impact) : impact.lost;
      if (!impact.lost.length) return nothingLost(impact, Boolean(selector), lost);
      const parts = [verdict(impact, unknownKinds), progress(impact), hitClusters(impact), ...applications(impact), exposed(impact)];
      const question = JSON.stringify([chosen, direction]);
      try {
        last = { question, draw: await loadRunbook({ clusters: lost.join(','), namespace, applicationSelector: apps }, down ? chosen : null) };
      } catch (error) {
        throw new PartialAnswer(error, h('div', { class: 'stack' }, parts, last.question === question && last.draw()));
      }
      return h('div', { class: 'stack' }, parts, last.draw());
    },
  };
}

/** Keeps in the URL what has been down, since the way back is for clusters that no longer are. @param {Impact} impact */
function rememberLost({ lost }) {
  const all = [...new Set([...split(current().query.was), ...lost])];
  if (all.join(',') !== (current().query.was ?? '')) history.replaceState(history.state, '', hrefWith({ was: all.join(',') }));
  return all;
}

/** @param {Impact} impact @param {boolean} byLabel @param {string[]} wasLost */
const nothingLost = ({ description }, byLabel, wasLost) => empty(byLabel ? 'No cluster has that label' : 'No cluster is known to be down', description, ' ',
  wasLost.length > 0 && h('a', { href: href('impact', { cluster: wasLost.join(','), direction: 'back' }) }, `The way back to ${wasLost.join(', ')}`));

/** @param {Impact} impact @param {string[]} unknownKinds */
function verdict({ lost, clusters, applications: listed, applicationCount, applicationsKnown, hubLost, severity, description, worstDataLossSeconds }, unknownKinds) {
  const waiting = listed.filter((application) => !application.hasLeft && application.progress !== 'Moving');
  const hit = applicationsKnown ? count(applicationCount, 'protected application') : 'an unknown number of applications';
  return verdictCard(TONES[severity === 'None' && unknownKinds.length ? 'Warning' : severity],
    `Losing ${lost.length > NAMES_SHOWN ? count(lost.length, 'cluster') : lost.join(', ')} hits ${count(clusters.length, 'cluster')} and ${hit}`,
    description, hubLost && 'The hub is hit too. Nothing fails over until it is recovered.',
    waiting.length > 0 && `${waiting.filter((application) => application.ready).length} of ${waiting.length} could fail over now.`,
    waiting.length > 0 && `The worst data loss is ${worstDataLossSeconds === null ? 'not known' : spanUp(worstDataLossSeconds)}.`,
    listed.length < applicationCount && 'You may not list all of these applications.', unknownKindsNote(unknownKinds));
}

/** @param {Impact} impact */
const progress = ({ progress: counts, applicationCount }) => applicationCount > 0 && h('div', { class: 'tiles', 'data-key': 'progress' },
  Object.entries(PROGRESS).map(([value, [name, tone]]) => (counts[value] || !['Unknown', 'NotMoved'].includes(value)) && tile(counts[value] ?? 0, name, false, counts[value] ? tone : '')));

/** @param {Impact} impact */
const hitClusters = ({ clusters, unmanagedClients }) => section('Clusters that are hit', h('ul', { class: 'row' },
  clusters.map(({ name, cause }) => h('li', { class: 'chip' }, clusterLink(name), ' ', muted(CAUSES[cause] ?? cause))),
  unmanagedClients.map(({ name }) => h('li', { class: 'chip' }, name ?? 'hidden', ' ', muted('unmanaged client')))));

/** Its reasons then tell of the action, and of no fault. @param {Hit} application */
const isOnItsWay = ({ hasLeft, progress: state }) => hasLeft || state === 'Moving';

/** @param {Hit} application */
const urgency = (application) => [application.progress === 'Stuck', !isOnItsWay(application) && !application.ready && !application.afterFencing, true].indexOf(true);

/** @param {Hit} application */
const row = (application) => [
  applicationLink(application), clusterLink(application.cluster), badge(...PROGRESS[application.progress]), [application.state, ' ', ...stepOf(application.action) || []],
  ...(isOnItsWay(application) ? ['', ''] : [failoverTarget(application.failoverTo, application.hidden, application.ready), readiness(application)]),
  application.hasLeft ? '' : application.dataLossSeconds === null ? null : `${application.dataLossIsBound ? 'at most ' : ''}${spanUp(application.dataLossSeconds)}`,
  ...(isOnItsWay(application) ? ['', ''] : [reasonCodes(application.reasons), application.unchecked.join(', ') || muted('none')]),
];

/** @param {Impact} impact */
function applications(impact) {
  const { items, pager } = paged(impact.applications.toSorted((a, b) => urgency(a) - urgency(b) || a.wave - b.wave), APPLICATIONS_ON_A_PAGE);
  const reasons = new Map(items.filter((application) => !isOnItsWay(application)).flatMap((application) => application.reasons).map((reason) => [reason.message, reason]));
  return [
    items.length > 0 && section('Applications', table(['Application', 'Runs on', 'Progress', 'State', 'Fails over to', 'Ready', 'Data loss', 'Reasons', 'Not checked'], items.map(row)), pager),
    reasons.size > 0 && section('What blocks or endangers a failover', issues([...reasons.values()].sort((a, b) => a.severity.localeCompare(b.severity)))),
  ];
}

/** @param {Impact} impact */
const exposed = ({ exposed: listed, exposedCount }) => exposedCount > 0 && section(`Left with no target: ${count(exposedCount, 'application')}`,
  h('ul', { class: 'row' }, listed.map((application) => h('li', { class: 'chip' }, applicationLink(application), ' ', muted(`on ${application.cluster}`)))));
