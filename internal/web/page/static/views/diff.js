// What got worse, and what got better, between two times.

import { get } from '../api.js';
import { h } from '../dom.js';
import { questionForm, timeField } from '../forms.js';
import { applicationLink, protectionBadge } from '../protection.js';
import { current } from '../route.js';
import { exactTime } from '../times.js';
import { issues, muted, section, table } from '../widgets.js';

/** @import {Finding, Schemas, View} from '../types.js' */

const DAY_MS = 86_400_000;

/** A day before the end, or as far as the history goes. @param {string | undefined} to */
async function usualStart(to) {
  const { historyStart } = await get('/status', {});
  const dayBefore = Math.floor(((to ? Date.parse(to) : Date.now()) - DAY_MS) / 60_000) * 60_000;
  return historyStart && Date.parse(historyStart) >= dayBefore ? historyStart : new Date(dayBefore).toISOString();
}

/** @returns {View} */
export const diffView = () => ({
  title: 'Compare two times',
  hasOwnTimes: true,
  controls: questionForm('Compare', [timeField('From', 'from'), timeField('To, or empty for now', 'at')]),
  async load() {
    const { at: to, from = await usualStart(to) } = current().query;
    const { appeared, cleared, applications } = await get('/diff', { from, to });
    const trends = Map.groupBy(applications, trendOf);
    return h('div', { class: 'stack' },
      h('p', {}, 'From ', exactTime(from), ' to ', to ? exactTime(to) : 'now', '. A fault that came and went in between is not shown.'),
      trendSection('Worse', trends.get('Worse'), appeared), trendSection('Better', trends.get('Better'), cleared),
      trends.has('Other') && trendSection('Moved or new', trends.get('Other'), []));
  },
});

/** To lose its protection altogether, or to come without any, is no neutral change. @param {Schemas['ApplicationDiff']} application */
function trendOf({ trend, after }) {
  if (trend === 'Removed' || (trend === 'Added' && after?.protection !== 'Protected')) return 'Worse';
  return trend === 'Worse' || trend === 'Better' ? trend : 'Other';
}

/** @param {Schemas['ApplicationState'] | null} state */
const standing = (state) => (state ? [protectionBadge(state.protection), state.cluster && ` on ${state.cluster}`] : muted('not enrolled'));

/** @param {string} title @param {Schemas['ApplicationDiff'][] | undefined} applications @param {Finding[]} findings */
const trendSection = (title, applications, findings) => section(title,
  applications && table(['Application', 'Before', 'After'], applications.map((application) => [applicationLink(application), standing(application.before), standing(application.after)])),
  findings.length > 0 && issues(findings), !applications && !findings.length && muted('Nothing that you may see.'));
