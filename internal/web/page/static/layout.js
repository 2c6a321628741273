// Places a connected part in two columns. A site is a provider with its clients below it. Linked sites face each other,
// and a client takes its partner's row, so most links are straight and none crosses a cluster.

import { isProvider, neighboursIn } from './parts.js';

/** @import {Edge, Graph, GraphNode} from './types.js' */
/** @typedef {{node: GraphNode, column: number, row: number, under?: Place}} Place */

const SITE_GAP = 0.3;

/** @param {Graph} part @returns {{places: Map<string, Place>, links: Edge[], columns: number, rows: number}} */
export function layOut(part) {
  const nodes = new Map(part.nodes.map((node) => [node.id, node]));
  /** @type {Map<string, string>} */
  const siteOf = new Map();
  /** @type {Map<string, GraphNode[]>} */
  const clientsOf = new Map(part.nodes.map((node) => [node.id, []]));
  // What is not drawn as a branch of a site is a link, such as the one to a client's second provider.
  const links = part.edges.filter((edge) => {
    const client = nodes.get(edge.to);
    if (edge.kind !== 'Client' || !client || isProvider(client) || siteOf.has(edge.to)) return true;
    siteOf.set(edge.to, edge.from);
    clientsOf.get(edge.from)?.push(client);
    return false;
  });
  const partners = neighboursIn({ nodes: part.nodes, edges: links });

  /** @type {Map<string, Place>} */
  const places = new Map();
  const nextRow = [0, 0];
  /** @param {GraphNode} node @param {number} column */
  const facingRow = (node, column) => partners.get(node.id)?.map((id) => places.get(id)).find((other) => other && other.column !== column)?.row;
  /** @param {GraphNode} node @param {number} column @param {Place} [under] */
  function put(node, column, under) {
    const place = { node, column, under, row: Math.max(nextRow[column], facingRow(node, column) ?? 0) };
    places.set(node.id, place);
    nextRow[column] = place.row + 1;
    return place;
  }

  for (const first of part.nodes) {
    if (siteOf.has(first.id) || places.has(first.id)) continue;
    const queue = new Map([[first.id, 0]]);
    for (const [id, column] of queue) {
      const site = put(/** @type {GraphNode} */ (nodes.get(id)), column);
      /** @param {GraphNode} node */
      const order = (node) => facingRow(node, column) ?? part.nodes.length * (partners.get(node.id)?.length ? 2 : 3);
      const clients = (clientsOf.get(id) ?? []).toSorted((a, b) => order(a) - order(b));
      for (const client of clients) put(client, column, site);
      nextRow[column] += SITE_GAP;
      for (const partner of [site.node, ...clients].flatMap((member) => partners.get(member.id) ?? [])) {
        const next = siteOf.get(partner) ?? partner;
        if (!queue.has(next)) queue.set(next, 1 - column);
      }
    }
  }
  return { places, links, columns: links.length ? 2 : 1, rows: Math.max(...nextRow) - SITE_GAP };
}
