// What is hit if a site is lost.

import { get } from '../api.js';
import { h } from '../dom.js';
import { clusterField, questionForm, textField } from '../forms.js';
import { applicationLink, failoverTarget, isFault, readiness } from '../protection.js';
import { ask, current, href } from '../route.js';
import { spanUp } from '../times.js';
import { clusterLink, count, empty, issues, muted, paged, reasonCodes, section, table, unknownKindsNote, verdictCard } from '../widgets.js';
import { runbookSection } from './runbook.js';

/** @import {Impact, View} from '../types.js' */

const APPLICATIONS_ON_A_PAGE = 50;
const NAMES_SHOWN = 3;
/** @type {Record<string, string>} */
const CAUSES = { Self: 'lost', Client: 'client', Hosted: 'hosted control plane' };
/** @type {Record<string, string>} */
const LOSS_STATES = { Happened: 'This loss has happened.', Partial: 'This loss has happened in part.', Supposed: 'This loss is supposed: all are still available.' };

/** @returns {View} */
export const impactView = () => ({
  title: 'Impact',
  showsLag: true,
  controls: h('div', { class: 'controls' },
    questionForm('Assess', [clusterField('Lost clusters, with commas', 'cluster'), textField('Or by label', 'selector', { placeholder: 'region=east' })], (values) => ask({ ...values, down: '' })),
    h('a', { class: 'button', href: href('impact', { down: 'true' }) }, 'Whatever is down')),
  async load() {
    const { cluster, selector, down, namespace, at } = current().query;
    if (!cluster && !selector && !down) return empty('What if a site is lost?', 'Name its clusters to see who loses storage, and where each protected application could go.');
    const site = { clusters: cluster?.split(/[\s,]+/).filter(Boolean).join(','), labelSelector: selector, down, namespace };
    const [impact, { unknownKinds }] = await Promise.all([get('/impact', { ...site, at }), get('/summary', { at })]);
    if (!impact.lost.length) return nothingLost(impact, Boolean(selector));
    return h('div', { class: 'stack' }, verdict(impact, unknownKinds), hitClusters(impact), applications(impact), exposed(impact), await runbookSection(site));
  },
});

/** @param {Impact} impact */
const doubt = ({ mayBeDown }) => mayBeDown.length > 0 && `Of unknown availability, and left out: ${mayBeDown.join(', ')}.`;

/** @param {Impact} impact @param {boolean} byLabel */
const nothingLost = (impact, byLabel) => empty(byLabel ? 'No cluster has that label' : 'No cluster is known to be down', doubt(impact));

/** @param {Impact} impact @param {string[]} unknownKinds */
function verdict(impact, unknownKinds) {
  const { lost, lostState, clusters, applicationCount, hubLost } = impact;
  const listed = impact.applications.filter((application) => !application.hasLeft);
  const left = impact.applications.length - listed.length;
  const ready = listed.filter((application) => application.ready).length;
  const hit = unknownKinds.includes('DRPlacementControl') ? 'an unknown number of applications' : count(applicationCount, 'protected application');
  const isBlocked = hubLost || listed.some((application) => application.reasons.some(isFault));
  const isClear = applicationCount > 0 && ready + left === applicationCount && !unknownKinds.length && !listed.some((application) => application.reasons.length);
  return verdictCard(isBlocked ? 'error' : isClear ? 'good' : 'warning',
    `Losing ${lost.length > NAMES_SHOWN ? count(lost.length, 'cluster') : lost.join(', ')} hits ${count(clusters.length, 'cluster')} and ${hit}`,
    LOSS_STATES[lostState ?? ''] ?? 'Whether this loss has happened is not known.', doubt(impact),
    hubLost && 'The hub is hit too. Nothing fails over until it is recovered.',
    listed.length > 0 && `${ready} of ${listed.length} could fail over now.`, left > 0 && `${left} already left.`,
    impact.applications.length < applicationCount && 'You may not list all of these applications.', unknownKindsNote(unknownKinds));
}

/** @param {Impact} impact */
const hitClusters = ({ clusters, unmanagedClients }) => section('Clusters that are hit', h('ul', { class: 'row' },
  clusters.map(({ name, cause }) => h('li', { class: 'chip' }, clusterLink(name), ' ', muted(CAUSES[cause] ?? cause))),
  unmanagedClients.map(({ name }) => h('li', { class: 'chip' }, name ?? 'hidden', ' ', muted('unmanaged client')))));

/** @param {Impact} impact */
function applications(impact) {
  const { items, pager } = paged(impact.applications, APPLICATIONS_ON_A_PAGE);
  const reasons = new Map(items.flatMap((application) => application.reasons).map((reason) => [reason.message, reason]));
  return [
    items.length > 0 && section('Applications', table(['Application', 'Runs on', 'State', 'Fails over to', 'Ready', 'Data loss', 'Reasons', 'Not checked'], items.map((application) => [
      applicationLink(application), clusterLink(application.cluster), application.state,
      ...(application.hasLeft ? [null, null] : [failoverTarget(application.failoverTo, application.hidden, application.ready), readiness(application)]),
      application.dataLossSeconds === null ? null : spanUp(application.dataLossSeconds), reasonCodes(application.reasons), application.unchecked.join(', ') || muted('none'),
    ])), pager),
    reasons.size > 0 && section('What blocks or endangers a failover', issues([...reasons.values()].sort((a, b) => a.severity.localeCompare(b.severity)))),
  ];
}

/** @param {Impact} impact */
const exposed = ({ exposed: listed, exposedCount }) => exposedCount > 0 && section(`Left with no target: ${count(exposedCount, 'application')}`,
  h('ul', { class: 'row' }, listed.map((application) => h('li', { class: 'chip' }, applicationLink(application), ' ', muted(`on ${application.cluster}`)))));
