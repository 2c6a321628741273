// Draws one connected part. Shape, line and words carry each meaning; colour only repeats it.

import { h, svg } from './dom.js';
import { layOut } from './layout.js';
import { isProvider, nameOf } from './parts.js';
import { href } from './route.js';
import { widthOf, wrap } from './wrap.js';

/** @import {Edge, Graph, GraphNode} from './types.js' */
/** @import {Place} from './layout.js' */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {{width: number, gap: number, indent: number, inset: number}} Sizes Of a node, between the columns, of a client, and before a name. */
/** @typedef {Sizes & {height: number}} Geometry */

export const onPhone = matchMedia('(width < 720px)');

const DESK = { width: 222, gap: 156, indent: 26, inset: 38 }, PHONE = { width: 124, gap: 88, indent: 12, inset: 11 };
const LINE = 15, PADDING = 7, ROW_GAP = 10, MARGIN = 3;
const NAME_FONT = '600 13px system-ui, sans-serif', SMALL_FONT = '650 11px system-ui, sans-serif';
// A cluster's name has 63 characters at most. A client's own name may have any number.
const LONGEST_NAME = 80;
// Where along its link a label may stand, best first.
const LABEL_SPOTS = [0.5, 0.4, 0.6, 0.3, 0.7];
const ICONS = {
  provider: 'M1 3.5c0-3.3 14-3.3 14 0s-14 3.3-14 0v9c0 3.3 14 3.3 14 0v-9M1 8c0 3.3 14 3.3 14 0',
  client: 'M8 1l6.5 3.5v7L8 15l-6.5-3.5v-7zM1.5 4.5L8 8l6.5-3.5M8 8v7',
  trouble: 'M8 1.5L15 14H1zM8 6v4M8 11.5v1',
};

/** The right column is the left one's mirror, so links never cross a site's branches. @param {Place} place @param {Geometry} geometry */
function boxOf({ column, row, under }, { width, height, gap, indent }) {
  const x = column ? width + gap : under ? indent : 0;
  const y = row * (height + ROW_GAP);
  return { x, y, width: width - (under ? indent : 0), height, middle: y + height / 2, port: column ? x : width };
}

/** @param {GraphNode} node */
const traitsOf = (node) => [isProvider(node) ? 'provider' : node.roles[0] ?? (node.state === 'NoStorage' ? 'no storage' : 'cluster'), ...node.troubles];

/** A name is wrapped and not cut, since names in a fleet may differ anywhere. @param {Place} place @param {Sizes} sizes */
function linesOf({ node, under }, { width, indent, inset }) {
  const room = width - (under ? indent : 0) - inset - 10;
  const name = nameOf(node);
  const shown = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME / 2)}…${name.slice(-LONGEST_NAME / 2)}` : name;
  return [
    ...wrap(shown, NAME_FONT, room).map((text) => ({ text, style: 'name' })),
    ...wrap(traitsOf(node).join(' · '), SMALL_FONT, room).map((text) => ({ text, style: 'role' })),
  ];
}

/** @param {Place} place @param {Geometry} geometry @param {boolean} marked */
function drawNode(place, geometry, marked) {
  const { node } = place;
  const { x, y, width, height, middle } = boxOf(place, geometry);
  const lines = linesOf(place, geometry);
  const isCluster = node.kind === 'Cluster' && node.name !== null;
  const label = `${nameOf(node)}: ${traitsOf(node).join(', ')}`;
  const classes = ['node', isProvider(node) && 'provider', node.troubles.length && 'troubled', node.isBroken && 'broken', !isCluster && 'outside', marked && 'marked'];
  const icon = node.troubles.length ? 'trouble' : isProvider(node) ? 'provider' : 'client';
  return svg(isCluster ? 'a' : 'g', {
    class: classes.filter(Boolean).join(' '), 'aria-label': label, role: isCluster ? 'link' : 'img', href: isCluster && href('cluster', { name: node.id }),
  },
  svg('title', {}, label),
  svg('rect', { x, y, width, height, rx: isProvider(node) ? 6 : 20 }),
  !onPhone.matches && svg('path', { class: 'icon', transform: `translate(${x + 13} ${middle - 8})`, d: ICONS[icon] }),
  lines.map(({ text, style }, i) => svg('text', { class: style, x: x + geometry.inset, y: middle + (i + 1 - lines.length / 2) * LINE - 3.5 }, text)));
}

/** @param {Place} place @param {Geometry} geometry */
function drawBranch(place, geometry) {
  if (!place.under) return null;
  const box = boxOf(place, geometry);
  const [trunk, end] = place.column ? [box.x + geometry.width - geometry.indent / 2, box.x + box.width] : [geometry.indent / 2, box.x];
  return svg('path', { class: 'branch', d: `M${trunk} ${boxOf(place.under, geometry).y + box.height}V${box.middle}H${end}` });
}

/** @param {string} style @param {string} d */
const drawLine = (style, d) => svg('g', { class: `link ${style}` }, svg('path', { d }), style.startsWith('MDR') && svg('path', { class: 'core', d }));

/** @param {Box} a @param {Box} b */
const overlap = (a, b) => a.x < b.x + b.width + 2 && b.x < a.x + a.width + 2 && a.y < b.y + b.height + 2 && b.y < a.y + a.height + 2;

/** Takes the first spot that is free, or else the first free one below. @param {Box[]} spots @param {Box[]} taken */
function claim(spots, taken) {
  /** @param {Box} spot */
  const isFree = (spot) => !taken.some((other) => overlap(spot, other));
  let spot = spots.find(isFree) ?? spots[0];
  while (!isFree(spot)) spot = { ...spot, y: spot.y + PADDING };
  taken.push(spot);
  return spot;
}

/** @param {Edge} edge @param {Place} from @param {Place} to @param {Geometry} geometry @param {Box[]} labels Those that are placed already.
 * @param {boolean} isCrowded Lines cross, so a label may lie on another's. */
function drawLink(edge, from, to, geometry, labels, isCrowded) {
  const [a, b] = [boxOf(from, geometry), boxOf(to, geometry)];
  const bend = geometry.width + geometry.gap / 2;
  const style = [edge.kind === 'Pair' ? edge.mode ?? 'RDR' : edge.kind, edge.trouble && 'unready', edge.isBroken && 'broken'].filter(Boolean).join(' ');
  const words = { Pair: [edge.mode, edge.trouble].filter(Boolean).join(' · '), ProviderLink: 'mirroring', Client: `client: ${to.column ? '→' : '←'}` }[edge.kind];
  const lines = wrap(isCrowded && edge.trouble ? `${nameOf(from.node)} and ${nameOf(to.node)}: ${words}` : words, SMALL_FONT, geometry.gap - 3 * PADDING);
  const [width, height] = [Math.max(...lines.map((line) => widthOf(line.trimEnd(), SMALL_FONT))) + 2 * PADDING, lines.length * LINE + 5];
  const spots = LABEL_SPOTS.map((t) => ({ x: bend - width / 2, y: a.middle + (b.middle - a.middle) * t * t * (3 - 2 * t) - height / 2, width, height }));
  const box = claim(spots, labels);
  return {
    line: drawLine(style, `M${a.port} ${a.middle}C${bend} ${a.middle} ${bend} ${b.middle} ${b.port} ${b.middle}`),
    label: svg('g', { class: `tag ${style}`, role: 'img', 'aria-label': `${nameOf(from.node)} and ${nameOf(to.node)}: ${words}` },
      svg('rect', { ...box, rx: edge.mode === 'MDR' ? 2 : 10 }), lines.map((line, i) => svg('text', { x: bend, y: box.y + (i + 1) * LINE - 1 }, line))),
  };
}

/** @param {Graph} part @param {(node: GraphNode) => boolean} marked */
export function drawPart(part, marked) {
  const { places, links, columns, rows } = layOut(part);
  const all = [...places.values()];
  const sizes = onPhone.matches && columns > 1 ? PHONE : { ...DESK, inset: onPhone.matches ? PHONE.inset : DESK.inset };
  const geometry = { ...sizes, height: all.reduce((most, place) => Math.max(most, linesOf(place, sizes).length), 0) * LINE + 2 * PADDING };
  /** @param {Edge} edge */
  const ends = (edge) => [edge.from, edge.to].sort().join(' ');
  // Providers that are a pair themselves need no second line to say that they mirror.
  const paired = new Set(links.filter((edge) => edge.kind === 'Pair').map(ends));
  /** @type {Box[]} */
  const labels = [];
  const drawn = links.flatMap((edge) => {
    const [from, to] = [places.get(edge.from), places.get(edge.to)];
    return from && to && !(edge.kind === 'ProviderLink' && paired.has(ends(edge))) ? drawLink(edge, from, to, geometry, labels, paired.size > 1) : [];
  });
  const bottom = labels.reduce((lowest, box) => Math.max(lowest, box.y + box.height), rows * (geometry.height + ROW_GAP) - ROW_GAP);
  const [width, height] = [columns * (sizes.width + sizes.gap) - sizes.gap + 2 * MARGIN, bottom + 2 * MARGIN];
  return svg('svg', { class: 'graph', width, height, viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}` },
    all.map((place) => drawBranch(place, geometry)), drawn.map(({ line }) => line), drawn.map(({ label }) => label),
    all.map((place) => drawNode(place, geometry, marked(place.node))));
}

export function legend() {
  /** @param {Node} sample @param {string} meaning */
  const entry = (sample, meaning) => h('li', {}, svg('svg', { class: 'graph', width: 38, height: 18, 'aria-hidden': 'true' }, sample), meaning);
  /** @param {string} style @param {number} rx */
  const box = (style, rx) => svg('g', { class: `node ${style}` }, svg('rect', { x: 2, y: 2, width: 34, height: 14, rx }));
  return h('ul', { class: 'row legend', 'aria-label': 'Legend' },
    entry(box('provider', 3), 'Provider'), entry(box('', 7), 'Client'), entry(box('troubled broken', 7), 'Error'),
    entry(box('troubled', 7), 'Stale, down or degraded'), entry(box('troubled outside', 7), 'Unmanaged'),
    entry(drawLine('RDR', 'M0 9H38'), 'Regional-DR'), entry(drawLine('MDR', 'M0 9H38'), 'Metro-DR'),
    entry(drawLine('ProviderLink', 'M2 9H38'), 'Providers mirror for their clients'));
}
