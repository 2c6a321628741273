// What has changed, newest first. Each change links to the fleet just before it, and just after.

import { getAll, statusOf } from '../api.js';
import { h } from '../dom.js';
import { choiceField, searchField } from '../forms.js';
import { current, href } from '../route.js';
import { exactTime, justBefore, time } from '../times.js';
import { badge, count, empty, muted, paged, section, table } from '../widgets.js';

/** @import {Change, Schemas, View} from '../types.js' */

const CHANGES_ON_A_PAGE = 50;
const GAPS_SHOWN = 10;
/** @type {Record<string, string>} */
const TONES = { Added: 'info', Removed: 'warning', Modified: 'info' };

/** @param {number} hours @param {string | undefined} until */
async function changesIn(hours, until) {
  // A span is counted back by the service's clock.
  const since = until ? new Date(Date.parse(until) - hours * 3_600_000).toISOString() : `${hours}h`;
  try {
    return await getAll('/changes', { since, until });
  } catch (error) {
    if (statusOf(error) === 410) return getAll('/changes', { until }); // All that is kept is newer.
    throw error;
  }
}

/** @returns {View} */
export function changesView() {
  /** @type {{hours: number, since?: string, changes: Change[], gaps: Schemas['Gap'][]}} Later loads ask only for what is new. */
  let feed = { hours: 0, changes: [], gaps: [] };
  return {
    title: 'Changes',
    controls: h('div', { class: 'controls' }, searchField('Cluster, kind or text'),
      choiceField('Period', 'hours', [['', '24 hours'], ['1', '1 hour'], ['168', '7 days'], ['720', '30 days']])),
    async load() {
      const { at, q = '' } = current().query;
      const hours = Number(current().query.hours) || 24;
      const known = feed;
      feed = { hours: 0, changes: [], gaps: [] }; // After a failure the revision may be gone, so the next try starts afresh.
      const goesOn = hours === known.hours;
      const news = await (goesOn ? getAll('/changes', { since: known.since, until: at }) : changesIn(hours, at));
      feed = { hours, since: news.revision, changes: news.items.reverse().concat(goesOn ? known.changes : []),
        gaps: [...new Map([...goesOn ? known.gaps.filter((gap) => gap.to) : [], ...news.gaps].map((gap) => [gap.from, gap])).values()] };

      const found = feed.changes.filter(({ kind, key, summary, clusters }) => [kind, key, summary, summary.includes('→ not available') && 'down', ...clusters].filter(Boolean).join(' ').toLowerCase().includes(q.toLowerCase()));
      const { items, pager } = paged(found, CHANGES_ON_A_PAGE);
      return h('div', { class: 'stack' }, feed.gaps.length > 0 && gapSection(feed.gaps), found.length
        ? section(count(found.length, 'change'), table(['Time', 'Action', 'Kind', 'What changed', 'The fleet'], items.map(row)), pager)
        : empty('No changes', 'Try a longer period, or another search.'));
    },
  };
}

/** @param {Schemas['Gap'][]} gaps Oldest first. */
const gapSection = (gaps) => section(`${count(gaps.length, 'gap')} in the record`, muted('Nothing was collected. What changed meanwhile is dated at the end, or is lost.'),
  gaps.slice(-GAPS_SHOWN).reverse().map(({ from, to }) => h('p', {}, 'From ', time(from), ...to ? [' to ', time(to)] : [' on'])));

/** @param {Change} change */
const row = ({ time: at, action, kind, summary, before, after }) => [
  exactTime(at), badge(action, TONES[action]), kind, [h('div', {}, summary), ...differences(before, after)],
  [h('a', { href: href('summary', { at: justBefore(at) }) }, 'before'), ' · ', h('a', { href: href('summary', { at }) }, 'after')],
];

/** @param {unknown} value */
const spell = (value) => (value === undefined || value === null ? 'none' : JSON.stringify(value));

/** @param {unknown} value @returns {Record<string, unknown> | null} The items of a list go by their names, if they all have one of their own. */
function fieldsOf(value) {
  if (typeof value !== 'object' || value === null) return null;
  if (!Array.isArray(value)) return { ...value };
  const named = Object.fromEntries(value.map((item) => [item?.name, item]));
  return Object.keys(named).length === value.length && !('undefined' in named) ? named : { ...value };
}

/** Names each value that differs, down to a single label. @param {unknown} before @param {unknown} after @param {string[]} path @returns {Node[]} */
function differences(before, after, path = []) {
  const [was, is] = [fieldsOf(before), fieldsOf(after)];
  if (was && is) return Object.keys({ ...was, ...is }).flatMap((name) => differences(was[name], is[name], [...path, name]));
  if (!path.length || spell(before) === spell(after)) return [];
  return [h('div', { class: 'difference' }, muted(`${path.join('.')}: `), `${spell(before)} → ${spell(after)}`)];
}
