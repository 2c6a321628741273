// The fleet as a picture, one card for each connected part.

import { getAll } from '../api.js';
import { h } from '../dom.js';
import { choiceField, searchField } from '../forms.js';
import { drawPart, legend } from '../graph.js';
import { around, excerpt, isProvider, nameOf, splitIntoParts } from '../parts.js';
import { current, href } from '../route.js';
import { loadGraph } from '../troubles.js';
import { count, empty, issues, paged, plural, section, tile } from '../widgets.js';

/** @import {Graph, GraphNode, View} from '../types.js' */

const PARTS_ON_A_PAGE = 24;
const NODES_ON_A_CARD = 10;

/** @param {Graph} graph @param {string} mode */
const pairsIn = (graph, mode) => graph.edges.filter((edge) => edge.kind === 'Pair' && edge.mode === mode).length;
/** @param {GraphNode} node */
const isCluster = (node) => node.kind === 'Cluster' && !node.hidden;

/** @type {[string, string, (part: Graph) => boolean][]} */
const FILTERS = [
  ['', 'With storage', (part) => part.nodes.length > 1 || part.nodes[0].state !== 'NoStorage' || part.nodes[0].available === false],
  ['trouble', 'Needing attention', (part) => part.nodes.some((node) => node.troubles.length) || part.edges.some((edge) => edge.trouble)],
  ['stale', 'With stale clusters', (part) => part.nodes.some((node) => node.stale)],
  ['unmanaged', 'With unmanaged clients', (part) => part.nodes.some((node) => node.kind === 'UnmanagedClient')],
  ['RDR', 'With Regional-DR', (part) => pairsIn(part, 'RDR') > 0],
  ['MDR', 'With Metro-DR', (part) => pairsIn(part, 'MDR') > 0],
  ['unpaired', 'With storage and no DR', (part) => part.nodes.some(isProvider) && !part.edges.some((edge) => edge.kind === 'Pair')],
  ['all', 'All', () => true],
];

/** @returns {View} */
export function topologyView() {
  const { part } = current().query;
  return {
    title: part ? `Connected to ${part}` : 'Topology',
    controls: h('div', { class: 'controls' }, searchField('Cluster or client name'), part
      ? h('a', { class: 'button', href: href('topology') }, 'Whole fleet')
      : choiceField('Parts', 'show', FILTERS.map(([value, name]) => [value, name]))),
    async load() {
      const { q = '', show = '', at } = current().query;
      const [{ graph, fleetErrors }, found] = await Promise.all([loadGraph(part, at), search(q, at)]);
      if (!graph.nodes.length) return empty('No clusters to show', 'The hub has no ManagedCluster, or none that you may see.');
      return h('div', { class: 'stack' },
        fleetErrors.length > 0 && section('Errors that no one cluster has', issues(fleetErrors)), !part && totals(graph),
        h('div', {}, legend(), part ? openedPart(graph, q, found) : overview(graph, q, show, found)));
    },
  };
}

/** A cluster is also found by the name that it has as a client. @param {string} text @param {string | undefined} at */
async function search(text, at) {
  /** @param {string | null} name */
  const matches = (name) => text !== '' && name !== null && name.toLowerCase().includes(text.toLowerCase());
  const clients = text ? (await getAll('/clients', { q: text, at })).items : [];
  const clusters = new Set(clients.filter((client) => matches(client.name)).map((client) => client.cluster));
  return (/** @type {GraphNode} */ node) => matches(nameOf(node)) || clusters.has(node.id);
}

const nothingMatches = () => empty('Nothing matches', h('a', { href: href('topology', { show: 'all' }) }, 'Show all clusters'));

/** @param {Graph} part @param {string} text @param {(node: GraphNode) => boolean} found */
function openedPart(part, text, found) {
  const shown = text ? around(part, part.nodes.filter(found)) : part;
  return shown.nodes.length ? h('div', { class: 'card' }, drawPart(shown, found)) : nothingMatches();
}

/** @param {Graph} graph */
function totals(graph) {
  /** @param {number} n @param {string} noun @param {string} show */
  const total = (n, noun, show, tone = '') => tile(n, plural(n, noun), href('topology', { show }), n ? tone : '');
  const clusters = graph.nodes.filter(isCluster);
  return h('div', { class: 'tiles' },
    total(clusters.length, 'Cluster', 'all'), total(clusters.filter(isProvider).length, 'Provider', ''),
    total(pairsIn(graph, 'RDR'), 'Regional-DR pair', 'RDR'), total(pairsIn(graph, 'MDR'), 'Metro-DR pair', 'MDR'),
    total(clusters.filter((node) => node.stale).length, 'Stale cluster', 'stale', 'warning'),
    total(graph.nodes.filter((node) => node.kind === 'UnmanagedClient').length, 'Unmanaged client', 'unmanaged', 'warning'));
}

/** @param {Graph} graph @param {string} text @param {string} show @param {(node: GraphNode) => boolean} found */
function overview(graph, text, show, found) {
  /** @param {GraphNode} node */
  const isExact = (node) => nameOf(node).toLowerCase() === text.toLowerCase();
  // A search finds a cluster with no storage too.
  const [, , passes] = FILTERS.find(([value]) => value === (show || (text && 'all'))) ?? FILTERS[0];
  const parts = splitIntoParts(graph).filter((part) => passes(part) && (!text || part.nodes.some(found)))
    .sort((a, b) => Number(b.nodes.some(isExact)) - Number(a.nodes.some(isExact)));
  if (!parts.length) return nothingMatches();
  const { items, pager } = paged(parts, PARTS_ON_A_PAGE);
  return h('div', {}, h('div', { class: 'parts' }, items.map((part) => partCard(part, part.nodes.some(isExact) ? isExact : found))), pager);
}

/** A large part is cut short, with a link to the whole. @param {Graph} part @param {(node: GraphNode) => boolean} marked */
export function partCard(part, marked) {
  const shown = excerpt(part, NODES_ON_A_CARD, marked);
  const more = part.nodes.length - shown.nodes.length;
  return h('div', { class: 'card' }, drawPart(shown, marked),
    more > 0 && h('a', { class: 'more', href: href('topology', { part: part.nodes.find(isCluster)?.id, q: current().query.q }) }, `Open this part, with ${count(more, 'more cluster')}`));
}
