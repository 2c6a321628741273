// Would my applications come back?

import { get } from '../api.js';
import { h } from '../dom.js';
import { questionForm, textField } from '../forms.js';
import { PROTECTIONS, applicationLink, protectionBadge } from '../protection.js';
import { current, href } from '../route.js';
import { session } from '../session.js';
import { clusterLink, count, facts, issues, muted, reasonCodes, section, tile, unknownKindsNote, verdictCard } from '../widgets.js';

/** @import {Schemas, View} from '../types.js' */

const APPLICATIONS_NAMED = 8;

/** @returns {View} */
export const summaryView = () => ({
  title: 'Would my applications come back?',
  showsLag: true,
  async load() {
    const { at } = current().query;
    const summary = await get('/summary', { at });
    const worst = summary.listsApplications ? await get('/applications', { sort: 'protection', limit: String(APPLICATIONS_NAMED), at }).catch(() => null) : null;
    return h('div', { class: 'stack' }, verdict(summary), protectionTiles(summary), worstApplications(worst?.items ?? []),
      h('div', { class: 'split narrow-first' }, h('div', { class: 'stack' }, clustersDown(summary), fleet(summary), namespaceQuestion()), causes(summary)));
  },
});

/** @param {Schemas['Summary']} summary */
function verdict({ applications, clusters, findings, unknownKinds }) {
  const { AtRisk: atRisk, Unknown: unknown, Unprotected: unprotected } = applications;
  const total = applications.Protected + atRisk + unknown + unprotected;
  const errors = findings.error > 0 && `The fleet has ${count(findings.error, 'error')}.`;
  /** @param {number} n */
  const some = (n) => `${n.toLocaleString('en')} of ${count(total, 'application')} ${n === 1 ? 'is' : 'are'}`;
  /** @type {[unknown, string, string][]} */
  const verdicts = [
    [!clusters.total, 'warning', 'You may see no cluster, so nothing is known of any application'],
    [unprotected, 'error', `${some(unprotected)} not protected`],
    [unknownKinds.includes('DRPlacementControl'), 'warning', 'The applications are not known'],
    [unknown, 'warning', `${some(unknown)} not known to be protected`],
    [atRisk, 'warning', `${some(atRisk)} at risk`],
    [!total, errors ? 'warning' : 'info', 'No application that you may see is enrolled in DR'],
  ];
  const [, tone, title] = verdicts.find(([holds]) => holds) ?? [true, errors || unknownKinds.length ? 'warning' : 'good', `${some(total)} protected`];
  return verdictCard(tone, title, errors, unknownKindsNote(unknownKinds));
}

/** @param {Schemas['Summary']} summary */
function protectionTiles({ applications, unknownKinds }) {
  const isKnown = !unknownKinds.includes('DRPlacementControl');
  return h('div', { class: 'tiles' }, Object.entries(PROTECTIONS).map(([protection, [name, tone]]) => {
    const n = applications[/** @type {Schemas['Protection']} */ (protection)];
    return tile(n || isKnown ? n : '?', name, session.rights.applications && href('applications', { protection }), n ? tone : '');
  }));
}

/** @param {Schemas['Application'][]} first The worst first. */
function worstApplications(first) {
  const named = first.filter((application) => application.protection !== 'Protected');
  return named.length > 0 && section('The applications to look at first', h('ul', { class: 'issues' }, named.map((application) =>
    h('li', {}, h('div', { class: 'row' }, applicationLink(application), protectionBadge(application.protection), reasonCodes(application.failover.reasons))))));
}

/** @param {Schemas['Summary']} summary */
const causes = ({ worstFindings, findings }) => section('The worst causes',
  worstFindings.length ? issues(worstFindings) : muted('No error or warning was found.'),
  h('a', { class: 'more', href: href('findings') }, `${count(findings.error, 'error')}, ${count(findings.warning, 'warning')} and ${count(findings.info, 'note')} in all`));

/** @param {Schemas['Summary']} summary */
const clustersDown = ({ clusters, clustersDown: names }) => section(clusters.down ? `${count(clusters.down, 'cluster')} down` : 'No cluster is known to be down',
  h('ul', { class: 'row' }, names.map((name) => h('li', { class: 'chip' }, clusterLink(name))), clusters.down > names.length && h('li', {}, muted(`and ${clusters.down - names.length} more`))),
  clusters.unknown > 0 && h('p', {}, `The availability of ${count(clusters.unknown, 'cluster')} is not known.`),
  clusters.down > 0 && h('a', { class: 'more', href: href('impact', { down: 'true' }) }, 'What is hit, and what to run'));

/** @param {Schemas['Summary']} summary */
const fleet = ({ clusters, pairs, coverage, hub }) => section('The fleet', facts([
  ['Clusters', h('a', { href: href('topology') }, `${clusters.total.toLocaleString('en')}, with ${clusters.stale} stale`)],
  ['DR pairs', h('a', { href: href('topology', { show: pairs.notReady + pairs.unknown ? 'trouble' : '' }) }, `${pairs.ready} ready, ${pairs.notReady} not ready, ${pairs.unknown} unknown`)],
  ['PVCs', coverage && h('a', { href: href('coverage') }, `${coverage.unprotected} with no DR, and ${count(coverage.unknownClusters, 'cluster')} not counted`)],
  ['Hub', hub],
]));

// A tenant may have the right to list applications in a namespace that only it knows.
const namespaceQuestion = () => session.rights.applications === false && section('Your own applications',
  questionForm('List', [textField('Namespace of their DRPlacementControls', 'namespace', { required: true })], (values) => (location.hash = href('applications', values))));
