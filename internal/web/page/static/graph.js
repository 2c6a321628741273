// Draws one connected part. Shape, line and words carry each meaning; colour only repeats it.

import { h, svg } from './dom.js';
import { layOut } from './layout.js';
import { isProvider, nameOf, troublesOf } from './parts.js';
import { href } from './route.js';

/** @import {Edge, Graph, GraphNode} from './types.js' */
/** @import {Place} from './layout.js' */

const WIDTH = 222, HEIGHT = 44, ROW = 54, INDENT = 26, GAP = 156, MARGIN = 3;
const NAME_FONT = '600 13px system-ui, sans-serif';
const ruler = document.createElement('canvas').getContext('2d');
const ICONS = {
  provider: 'M1 3.5c0-3.3 14-3.3 14 0s-14 3.3-14 0v9c0 3.3 14 3.3 14 0v-9M1 8c0 3.3 14 3.3 14 0',
  client: 'M8 1l6.5 3.5v7L8 15l-6.5-3.5v-7zM1.5 4.5L8 8l6.5-3.5M8 8v7',
  trouble: 'M8 1.5L15 14H1zM8 6v4M8 11.5v1',
};

/** The right column is the left one's mirror, so links never cross a site's branches. @param {Place} place */
function boxOf({ column, row, under }) {
  const indent = under ? INDENT : 0;
  const x = column ? WIDTH + GAP : indent;
  return { x, y: row * ROW, width: WIDTH - indent, middle: row * ROW + HEIGHT / 2, port: column ? x : WIDTH };
}

/** Cuts from the middle, since names in a fleet differ most at their ends. @param {string} name @param {number} room */
function shorten(name, room) {
  if (!ruler) return name;
  ruler.font = NAME_FONT;
  let text = name;
  for (let kept = Math.min(name.length >> 1, 14); kept > 1 && ruler.measureText(text).width > room; kept--) text = `${name.slice(0, kept)}…${name.slice(-kept)}`;
  return text;
}

/** @param {Place} place @param {boolean} marked */
function drawNode(place, marked) {
  const { node } = place;
  const { x, y, width } = boxOf(place);
  const troubles = troublesOf(node);
  const role = isProvider(node) ? 'provider' : node.roles[0] ?? (node.state === 'NoStorage' ? 'no storage' : 'cluster');
  const isCluster = node.kind === 'Cluster' && node.name !== null;
  const label = `${nameOf(node)}: ${[role, ...troubles].join(', ')}`;
  const classes = ['node', isProvider(node) && 'provider', troubles.length && 'troubled', !isCluster && 'outside', marked && 'marked'];
  return svg(isCluster ? 'a' : 'g', {
    class: classes.filter(Boolean).join(' '), 'aria-label': label, role: isCluster ? 'link' : 'img', href: isCluster && href('cluster', { name: node.id }),
  },
  svg('title', {}, label),
  svg('rect', { x, y, width, height: HEIGHT, rx: isProvider(node) ? 6 : HEIGHT / 2 }),
  svg('path', { class: 'icon', transform: `translate(${x + 13} ${y + 14})`, d: ICONS[troubles.length ? 'trouble' : isProvider(node) ? 'provider' : 'client'] }),
  svg('text', { class: 'name', x: x + 38, y: y + 19 }, shorten(nameOf(node), width - 48)),
  svg('text', { class: 'role', x: x + 38, y: y + 35 }, [role, ...troubles].join(' · ')));
}

/** @param {Place} place */
function drawBranch(place) {
  if (!place.under) return null;
  const box = boxOf(place);
  const [trunk, end] = place.column ? [box.x + WIDTH - INDENT / 2, box.x + box.width] : [INDENT / 2, box.x];
  return svg('path', { class: 'branch', d: `M${trunk} ${boxOf(place.under).y + HEIGHT}V${box.middle}H${end}` });
}

/** @param {string} style @param {string} d */
const drawLine = (style, d) => svg('g', { class: `link ${style}` }, svg('path', { d }), style === 'MDR' && svg('path', { class: 'core', d }));

/** @param {Edge} edge @param {Place} from @param {Place} to */
function drawLink(edge, from, to) {
  const [a, b] = [boxOf(from), boxOf(to)];
  const bend = WIDTH + GAP / 2;
  const style = edge.kind === 'Pair' ? edge.mode ?? 'RDR' : edge.kind;
  const words = { Pair: `${edge.mode}${edge.ready === false ? ' · not ready' : ''}`, ProviderLink: 'mirroring', Client: `client: ${to.column ? '→' : '←'}` }[edge.kind];
  const [x, y, width] = [(a.port + b.port + 6 * bend) / 8, (a.middle + b.middle) / 2, words.length * 6.5 + 18];
  return svg('g', { role: 'img', 'aria-label': `${nameOf(from.node)} and ${nameOf(to.node)}: ${words}` },
    drawLine(style, `M${a.port} ${a.middle}C${bend} ${a.middle} ${bend} ${b.middle} ${b.port} ${b.middle}`),
    svg('g', { class: `tag ${edge.ready === false ? 'unready' : style}` },
      svg('rect', { x: x - width / 2, y: y - 10, width, height: 20, rx: style === 'MDR' ? 2 : 10 }), svg('text', { x, y: y + 4 }, words)));
}

/** @param {Graph} part @param {(node: GraphNode) => boolean} marked */
export function drawPart(part, marked) {
  const { places, links, columns, rows } = layOut(part);
  const [width, height] = [columns * (WIDTH + GAP) - GAP + 2 * MARGIN, (rows - 1) * ROW + HEIGHT + 2 * MARGIN];
  /** @param {Edge} edge */
  const ends = (edge) => [edge.from, edge.to].sort().join(' ');
  // Providers that are a pair themselves need no second line to say that they mirror.
  const paired = new Set(links.filter((edge) => edge.kind === 'Pair').map(ends));
  return svg('svg', { class: 'graph', width, height, viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}` },
    [...places.values()].map(drawBranch),
    links.map((edge) => {
      const [from, to] = [places.get(edge.from), places.get(edge.to)];
      return from && to && !(edge.kind === 'ProviderLink' && paired.has(ends(edge))) && drawLink(edge, from, to);
    }),
    [...places.values()].map((place) => drawNode(place, marked(place.node))));
}

export function legend() {
  /** @param {Node} sample @param {string} meaning */
  const entry = (sample, meaning) => h('li', {}, svg('svg', { class: 'graph', width: 38, height: 18, 'aria-hidden': 'true' }, sample), meaning);
  /** @param {string} style @param {number} rx */
  const box = (style, rx) => svg('g', { class: `node ${style}` }, svg('rect', { x: 2, y: 2, width: 34, height: 14, rx }));
  return h('ul', { class: 'row legend', 'aria-label': 'Legend' },
    entry(box('provider', 3), 'Provider'), entry(box('', 7), 'Client'),
    entry(box('troubled', 7), 'Stale or down'), entry(box('troubled outside', 7), 'Unmanaged'),
    entry(drawLine('RDR', 'M0 9H38'), 'Regional-DR'), entry(drawLine('MDR', 'M0 9H38'), 'Metro-DR'),
    entry(drawLine('ProviderLink', 'M2 9H38'), 'Providers mirror for their clients'));
}
