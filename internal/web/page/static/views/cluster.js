// All that is known of one cluster.

import { get, getAll } from '../api.js';
import { h } from '../dom.js';
import { searchField } from '../forms.js';
import { current, href } from '../route.js';
import { time } from '../times.js';
import { loadGraph } from '../troubles.js';
import { badge, clusterLink, facts, issues, muted, paged, section, table, yesNo } from '../widgets.js';
import { partCard } from './topology.js';

/** @import {Client, Cluster, Pair, Provider, View} from '../types.js' */

const CLIENTS_ON_A_PAGE = 50;
const FINDINGS_SHOWN = 5;
/** @type {Record<string, string>} Ceph's, and those of its mirroring. */
const HEALTH_TONES = { HEALTH_OK: 'good', OK: 'good', HEALTH_ERR: 'error', ERROR: 'error' };

/** @returns {View} */
export function clusterView() {
  const { name = '', at } = current().query;
  const about = { cluster: name, at };
  return {
    title: name,
    controls: h('div', { class: 'controls' },
      h('a', { class: 'button', href: href('pairing', { a: name }) }, 'Find a DR partner'),
      h('a', { class: 'button', href: href('impact', { cluster: name }) }, 'What if it is lost?'), searchField('One of its clients')),
    async load() {
      const { q } = current().query;
      const [cluster, { graph }, providers, served, own, pairs, findings] = await Promise.all([
        get('/clusters/{name}', { name, at }), loadGraph(name, at), getAll('/providers', about), getAll('/clients', { provider: name, q, at }),
        getAll('/clients', about), getAll('/pairs', { ...about, linkPairs: '0' }), get('/findings', { ...about, limit: String(FINDINGS_SHOWN) }),
      ]);
      const remote = own.items.filter((client) => !client.local);
      return h('div', { class: 'stack' },
        h('div', { class: 'split' }, summary(cluster), partCard(graph, (node) => node.id === name)),
        findings.total > 0 && section('Findings', issues(findings.items),
          findings.total > FINDINGS_SHOWN && h('a', { class: 'more', href: href('findings', { cluster: name }) }, `All ${findings.total} findings`)),
        providers.items.map(providerSection),
        remote.length > 0 && clientSection('Gets storage from', remote),
        (served.total > 0 || q) && clientSection('Clients', served.items.toSorted((a, b) => Number(b.cluster === q) - Number(a.cluster === q))),
        pairs.total > 0 && pairSection(pairs.items),
        detailSections(cluster));
    },
  };
}

/** @param {Cluster} cluster */
const summary = (cluster) => section('Cluster', facts([
  ['Available', yesNo(cluster.availabilityUnknown ? null : cluster.available)],
  ['Roles', cluster.roles.join(', ') || muted('none')],
  ['State', [cluster.state, cluster.explanation && h('p', { class: 'muted' }, cluster.explanation)]],
  ['Source', cluster.source],
  ['Facts', cluster.stale ? [badge('stale', 'warning'), cluster.staleSince && ' since ', cluster.staleSince && time(cluster.staleSince)] : cluster.availabilityUnknown ? null : badge('current', 'good')],
  ['Last changed', cluster.observedAt && time(cluster.observedAt)],
  ['ID', cluster.id],
]));

/** What a stale cluster last said is no evidence of its state now. @param {string} value */
const lastReported = (value) => [badge('unknown', 'warning'), ' ', muted(`last reported ${value}`)];

/** @param {string | null} health @param {boolean} stale */
function healthBadge(health, stale) {
  if (!health) return muted('unknown');
  const tone = HEALTH_TONES[health] ?? 'warning';
  return stale ? lastReported(health) : badge(health, tone);
}

/** @param {Provider} provider */
const providerSection = (provider) => section(`Storage: ${provider.name}`, facts([
  ['Version', provider.version], ['Type', provider.deploymentType], ['Phase', provider.stale && provider.phase ? lastReported(provider.phase) : provider.phase],
  ['Ceph health', healthBadge(provider.health, provider.stale)],
  ['Ceph FSID', provider.fsid], ['Endpoint', provider.endpoint ?? muted('none')], ['Public endpoint', provider.publicEndpoint ?? muted('none')],
  ['Pools', provider.pools.length ? provider.pools.map((pool) => h('div', {}, pool.name, ' ',
    muted(pool.mirrorEnabled ? 'mirrored: ' : 'not mirrored'), pool.mirrorEnabled && healthBadge(pool.mirroringHealth, provider.stale))) : muted('none')],
]));

/** @param {string} title @param {Client[]} clients */
function clientSection(title, clients) {
  const { items, pager } = paged(clients, CLIENTS_ON_A_PAGE);
  return section(title, table(['Client', 'Cluster', 'Provider', 'State', 'Confirmed'], items.map((client) => [
    client.name ?? muted(client.hidden ? 'hidden' : 'unnamed'),
    client.resolution === 'Managed'
      ? [clusterLink(client.cluster), client.local && muted(' (local)')]
      : [badge(client.resolution.toLowerCase(), 'warning'), ' ', muted(client.clusterId ?? '')],
    clusterLink(client.provider.cluster), client.state, yesNo(client.stale ? null : client.confirmed),
  ])), pager);
}

/** @param {Pair[]} pairs */
const pairSection = (pairs) => section('DR pairs', table(['Clusters', 'Mode', 'Ready', 'MirrorPeers', 'Policies', 'Applications'], pairs.map((pair) => [
  pair.sides.flatMap((side, i) => [i > 0 && ' and ', clusterLink(side.cluster)]), pair.mode, yesNo(pair.ready),
  pair.mirrorPeers.join(', ') || muted('none'), pair.policies.join(', ') || muted('none'), pair.applications,
])));

/** @param {Cluster} cluster */
const detailSections = ({ storageClasses, labels, claims }) => [
  storageClasses.length > 0 && section('Storage classes',
    table(['Name', 'Provisioner', 'Storage ID'], storageClasses.map((item) => [item.name, item.provisioner, item.storageId]))),
  h('div', { class: 'split' }, Object.entries({ Labels: labels, Claims: claims }).map(([title, values]) =>
    section(title, Object.keys(values).length ? facts(Object.entries(values)) : muted('none')))),
];
