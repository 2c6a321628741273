// Splits the fleet's graph into connected parts, and cuts a large part down to what matters most.

/** @import {Graph, GraphNode} from './types.js' */

/** @param {GraphNode} node */
export const isProvider = (node) => node.roles.includes('provider');

/** @param {GraphNode} node */
export const nameOf = (node) => node.name ?? (node.hidden ? 'hidden' : 'unnamed');

/** @param {Graph} graph @returns {Map<string, string[]>} */
export function neighboursIn({ nodes, edges }) {
  const neighbours = new Map(nodes.map((node) => [node.id, /** @type {string[]} */ ([])]));
  for (const { from, to } of edges) {
    neighbours.get(from)?.push(to);
    neighbours.get(to)?.push(from);
  }
  return neighbours;
}

/** The largest come first. @param {Graph} graph @returns {Graph[]} */
export function splitIntoParts(graph) {
  const neighbours = neighboursIn(graph);
  /** @type {Map<string, Graph>} */
  const partOf = new Map();
  for (const node of graph.nodes) {
    if (!partOf.has(node.id)) {
      const part = { nodes: [], edges: [] };
      const reached = new Set([node.id]);
      for (const id of reached) {
        partOf.set(id, part);
        neighbours.get(id)?.forEach((next) => reached.add(next));
      }
    }
    partOf.get(node.id)?.nodes.push(node);
  }
  for (const edge of graph.edges) partOf.get(edge.from)?.edges.push(edge);
  return [...new Set(partOf.values())].sort((a, b) => b.nodes.length - a.nodes.length);
}

/**
 * Keeps about limit nodes: those that are wanted, then those in trouble, each with its partners and their providers.
 * @param {Graph} part @param {number} limit @param {(node: GraphNode) => boolean} wanted @returns {Graph}
 */
export function excerpt(part, limit, wanted) {
  if (part.nodes.length <= limit) return part;
  const paired = new Set(part.edges.filter((edge) => edge.kind !== 'Client').flatMap((edge) => [edge.from, edge.to]));
  const unready = new Set(part.edges.filter((edge) => edge.trouble).map((edge) => edge.from));
  /** @param {GraphNode} node */
  const rank = (node) => [wanted(node), node.troubles.length > 0 || unready.has(node.id), paired.has(node.id), true].findIndex(Boolean);
  return around(part, part.nodes.toSorted((a, b) => rank(a) - rank(b)), limit);
}

/** Keeps these nodes, each with its partners and their providers. @param {Graph} part @param {GraphNode[]} nodes @returns {Graph} */
export function around(part, nodes, limit = Infinity) {
  const partners = neighboursIn({ nodes: part.nodes, edges: part.edges.filter((edge) => edge.kind !== 'Client') });
  const providersOf = Map.groupBy(part.edges.filter((edge) => edge.kind === 'Client'), (edge) => edge.to);
  const kept = new Set();
  for (const node of nodes) {
    if (kept.size >= limit) break;
    // With a limit, the card says how many are left out.
    for (const id of [node.id, ...(partners.get(node.id) ?? []).slice(0, limit < Infinity ? 2 : Infinity)]) {
      kept.add(id);
      providersOf.get(id)?.forEach((edge) => kept.add(edge.from));
    }
  }
  return { nodes: part.nodes.filter((node) => kept.has(node.id)), edges: part.edges.filter((edge) => kept.has(edge.from) && kept.has(edge.to)) };
}
