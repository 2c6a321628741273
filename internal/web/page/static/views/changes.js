// What has changed, newest first. Each change links to the fleet as it was then.

import { get, getAll, statusOf } from '../api.js';
import { h } from '../dom.js';
import { current, href } from '../route.js';
import { badge, choiceField, count, empty, muted, paged, searchField, section, table, time } from '../widgets.js';

/** @import {Change, View} from '../types.js' */

const CHANGES_ON_A_PAGE = 50;
const LONGEST_VALUE = 80;
/** @type {Record<string, string>} */
const TONES = { Added: 'good', Removed: 'error', Modified: 'info' };

/** The feed begins at a revision, so a time is turned into one. @param {number} hours */
async function revisionBefore(hours) {
  try {
    return (await get('/clusters', { limit: '1', at: new Date(Date.now() - hours * 3_600_000).toISOString() })).revision;
  } catch (error) {
    if (statusOf(error) === 410) return undefined; // All that is kept is newer.
    throw error;
  }
}

/** @returns {View} */
export function changesView() {
  /** @type {{hours: number, since?: string, changes: Change[]}} Later loads ask only for what is new. */
  let feed = { hours: 0, changes: [] };
  return {
    title: 'Changes',
    controls: h('div', { class: 'controls' }, searchField('Cluster or kind'),
      choiceField('Period', 'hours', [['', 'Last 24 hours'], ['1', 'Last hour'], ['168', 'Last 7 days'], ['720', 'Last 30 days']])),
    async load() {
      const hours = Number(current().query.hours) || 24;
      if (hours !== feed.hours) feed = { hours, since: await revisionBefore(hours), changes: [] };
      const news = await getAll('/changes', { since: feed.since }).catch((error) => {
        feed.hours = 0; // The revision may be gone, so the next try starts afresh.
        throw error;
      });
      feed = { hours, since: news.revision, changes: news.items.reverse().concat(feed.changes) };

      const search = (current().query.q ?? '').toLowerCase();
      const found = feed.changes.filter((change) => `${change.kind} ${change.key}`.toLowerCase().includes(search));
      if (!found.length) return empty('No changes', 'Try a longer period, or another search.');
      const { items, pager } = paged(found, CHANGES_ON_A_PAGE);
      return section(count(found.length, 'change'), table(['Fleet as of', 'Action', 'Kind', 'Key', 'What changed'], items.map((change) => [
        h('a', { href: href('topology', { at: change.time }) }, time(change.time)), badge(change.action, TONES[change.action]), change.kind, change.key,
        differences(change.before, change.after),
      ])), pager);
    },
  };
}

/** @param {unknown} value */
function brief(value) {
  const text = value === undefined || value === null ? 'none' : JSON.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

/** @param {unknown} value @returns {value is Record<string, unknown>} */
const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** Names each field that differs, down to a single label. @param {unknown} before @param {unknown} after @param {string[]} path @returns {Node[]} */
function differences(before, after, path = []) {
  if (isRecord(before) && isRecord(after)) return Object.keys({ ...before, ...after }).flatMap((name) => differences(before[name], after[name], [...path, name]));
  if (!path.length || JSON.stringify(before) === JSON.stringify(after)) return [];
  return [h('div', {}, muted(`${path.join('.')}: `), `${brief(before)} → ${brief(after)}`)];
}
