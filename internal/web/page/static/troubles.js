// Lays the findings and Ceph's health over the fleet's graph.

import { get, getAll } from './api.js';
import { count } from './widgets.js';

/** @import {Edge, Finding, Graph, GraphNode, Provider, Schemas} from './types.js' */

/** @type {Record<string, string>} */
const KIND_TROUBLES = { UnmanagedClient: 'unmanaged', AmbiguousClient: 'ambiguous', MissingCluster: 'not on the hub' };
/** @type {Record<string, string>} */
const STATE_TROUBLES = { Unparsable: 'unparsable', ConfigMapMissing: 'no odf-info', AwaitingReport: 'no report yet' };
/** @type {Partial<Record<Finding['code'], string>>} */
const LINK_TROUBLES = { MirroringUnhealthy: 'mirroring fails', NetworkDegraded: 'network fails', SyncBehind: 'behind' };

const AT_RISK = 'at risk';

/** @param {Finding} finding */
const hitsApplications = (finding) => finding.applications > 0;

/** @param {Finding} finding */
const isError = (finding) => finding.severity === 'error';

/** @param {Schemas['Node']} node @param {Finding[]} findings @param {Provider[]} providers @returns {GraphNode} */
function judgeNode(node, findings, providers) {
  const health = providers.find((provider) => provider.health === 'HEALTH_ERR')?.health ?? providers.find((provider) => provider.health === 'HEALTH_WARN')?.health;
  const hasFailed = findings.some((finding) => finding.code === 'StorageUnhealthy');
  const troubles = [
    KIND_TROUBLES[node.kind], STATE_TROUBLES[node.state ?? ''], node.available === false && 'down', node.stale && 'stale',
    hasFailed && health !== 'HEALTH_ERR' ? 'storage failed' : health,
  ].filter((trouble) => typeof trouble === 'string');
  const errors = findings.filter(isError).length;
  if (errors && !troubles.length) troubles.push(count(errors, 'error'));
  if (!troubles.length && findings.some(hitsApplications)) troubles.push(AT_RISK);
  return { ...node, troubles, isBroken: errors > 0 || hasFailed || health === 'HEALTH_ERR' };
}

/** @param {Schemas['Edge']} edge @param {Finding[]} findings The worst first. @returns {Edge} */
function judgeEdge(edge, findings) {
  if (edge.kind !== 'Pair') return { ...edge, trouble: '', isBroken: false };
  const errors = findings.filter(isError).length;
  const named = findings.map((finding) => LINK_TROUBLES[finding.code]).find(Boolean);
  const trouble = [edge.ready === false && 'not ready', named, errors > 0 && count(errors, 'error'), findings.some(hitsApplications) && AT_RISK, edge.ready === null && 'not known'].find(Boolean);
  return { ...edge, trouble: trouble || '', isBroken: errors > 0 };
}

/**
 * A finding about both sides of a pair, or about replication, marks their link. Any other marks its clusters.
 * @param {Schemas['Topology']} graph @param {Finding[]} findings @param {Provider[]} providers @returns {Graph}
 */
function judge({ nodes, edges }, findings, providers) {
  const pairsOf = Map.groupBy(edges.filter((edge) => edge.kind === 'Pair').flatMap((edge) => [{ end: edge.from, edge }, { end: edge.to, edge }]), ({ end }) => end);
  /** @type {Map<string | Schemas['Edge'], Finding[]>} */
  const marks = new Map();
  for (const finding of findings) {
    const touched = new Set(finding.clusters);
    const links = finding.clusters.flatMap((name) => pairsOf.get(name) ?? []).map(({ edge }) => edge)
      .filter((edge) => joins(edge, touched) || (finding.code in LINK_TROUBLES && touched.size === 1));
    for (const subject of links.length && finding.code !== 'StorageUnhealthy' ? new Set(links) : touched) marks.set(subject, [...marks.get(subject) ?? [], finding]);
  }
  const providersOn = Map.groupBy(providers, (provider) => provider.cluster);
  return {
    nodes: nodes.map((node) => judgeNode(node, marks.get(node.id) ?? [], providersOn.get(node.id) ?? [])),
    edges: edges.map((edge) => judgeEdge(edge, marks.get(edge) ?? [])),
  };
}

/** @param {Schemas['Edge']} edge @param {Set<string>} clusters */
const joins = (edge, clusters) => clusters.has(edge.from) && clusters.has(edge.to);

/** Gives the whole fleet or one cluster's part, and the errors that are about no cluster. @param {string | undefined} cluster @param {string | undefined} at */
export async function loadGraph(cluster, at) {
  const [graph, errors, warnings, providers] = await Promise.all([
    get('/topology', { cluster, at }), getAll('/findings', { severity: 'error', at }), getAll('/findings', { severity: 'warning', at }), getAll('/providers', { at }),
  ]);
  return { graph: judge(graph, [...errors.items, ...warnings.items], providers.items), fleetErrors: errors.items.filter((finding) => !finding.clusters.length) };
}
