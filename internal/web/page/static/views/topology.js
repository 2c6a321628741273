// The fleet as a picture, one card for each connected part.

import { get } from '../api.js';
import { h } from '../dom.js';
import { drawPart, legend } from '../graph.js';
import { excerpt, isProvider, nameOf, splitIntoParts, troublesOf } from '../parts.js';
import { current, href } from '../route.js';
import { choiceField, count, empty, paged, searchField } from '../widgets.js';

/** @import {Graph, GraphNode, View} from '../types.js' */

const PARTS_ON_A_PAGE = 24;
const NODES_ON_A_CARD = 10;

/** @param {Graph} graph @param {string} mode */
const pairsIn = (graph, mode) => graph.edges.filter((edge) => edge.kind === 'Pair' && edge.mode === mode).length;
/** @param {GraphNode} node */
const isCluster = (node) => node.kind === 'Cluster' && !node.hidden;

/** @type {[string, string, (part: Graph) => boolean][]} */
const FILTERS = [
  ['', 'With storage', (part) => part.nodes.length > 1 || part.nodes[0].state !== 'NoStorage'],
  ['trouble', 'Needing attention', (part) => part.nodes.some((node) => troublesOf(node).length) || part.edges.some((edge) => edge.ready === false)],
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
      const graph = await get('/topology', { cluster: part, at: current().query.at });
      if (!graph.nodes.length) return empty('No clusters to show', 'The hub has no ManagedCluster, or none that you may see.');
      const { q = '', show = '' } = current().query;
      /** @param {GraphNode} node */
      const found = (node) => q !== '' && nameOf(node).toLowerCase().includes(q.toLowerCase());
      return h('div', {}, !part && totals(graph), legend(), part ? h('div', { class: 'card' }, drawPart(graph, found)) : overview(graph, q, show, found));
    },
  };
}

/** @param {Graph} graph */
function totals(graph) {
  /** @param {number} n @param {string} name @param {string} show @param {boolean} [alarming] */
  const tile = (n, name, show, alarming) => h('a', { class: alarming && n ? 'card tile warning' : 'card tile', href: href('topology', { show }) },
    h('b', {}, n.toLocaleString('en')), ' ', name);
  const clusters = graph.nodes.filter(isCluster);
  return h('div', { class: 'tiles' },
    tile(clusters.length, 'Clusters', 'all'), tile(clusters.filter(isProvider).length, 'Providers', ''),
    tile(pairsIn(graph, 'RDR'), 'Regional-DR pairs', 'RDR'), tile(pairsIn(graph, 'MDR'), 'Metro-DR pairs', 'MDR'),
    tile(clusters.filter((node) => node.stale).length, 'Stale clusters', 'stale', true),
    tile(graph.nodes.filter((node) => node.kind === 'UnmanagedClient').length, 'Unmanaged clients', 'unmanaged', true));
}

/** @param {Graph} graph @param {string} search @param {string} show @param {(node: GraphNode) => boolean} found */
function overview(graph, search, show, found) {
  // A search finds a cluster with no storage too.
  const [, , passes] = FILTERS.find(([value]) => value === (show || (search && 'all'))) ?? FILTERS[0];
  const parts = splitIntoParts(graph).filter((part) => passes(part) && (!search || part.nodes.some(found)));
  if (!parts.length) return empty('Nothing matches', h('a', { href: href('topology', { show: 'all' }) }, 'Show all clusters'));
  const { items, pager } = paged(parts, PARTS_ON_A_PAGE);
  return h('div', {}, h('div', { class: 'parts' }, items.map((part) => partCard(part, found))), pager);
}

/** A large part is cut short, with a link to the whole. @param {Graph} part @param {(node: GraphNode) => boolean} marked */
export function partCard(part, marked) {
  const shown = excerpt(part, NODES_ON_A_CARD, marked);
  const more = part.nodes.length - shown.nodes.length;
  return h('div', { class: 'card' }, drawPart(shown, marked),
    more > 0 && h('a', { class: 'more', href: href('topology', { part: part.nodes.find(isCluster)?.id }) }, `Open this part, with ${count(more, 'more cluster')}`));
}
