// What got worse, and what got better, between two times.

import { get } from '../api.js';
import { h } from '../dom.js';
import { questionForm, timeField } from '../forms.js';
import { applicationLink, protectionBadge } from '../protection.js';
import { current } from '../route.js';
import { now } from '../session.js';
import { exactTime } from '../times.js';
import { badge, issues, muted, section, table } from '../widgets.js';

/** @import {Finding, Schemas, View} from '../types.js' */

const DAY_MS = 86_400_000;

/** Unless one is chosen, it is a day before the end. It goes no further back than the history. @param {string | undefined} chosen @param {string | undefined} to */
async function startOf(chosen, to) {
  const { historyStart } = await get('/status', {});
  const wanted = chosen ?? new Date(Math.floor(((to ? Date.parse(to) : now()) - DAY_MS) / 60_000) * 60_000).toISOString();
  return historyStart && Date.parse(historyStart) >= Date.parse(wanted) ? historyStart : wanted;
}

/** @returns {View} */
export const diffView = () => ({
  title: 'Compare two times',
  hasOwnTimes: true,
  controls: questionForm('Compare', [timeField('From', 'from'), timeField('To, or empty for now', 'at')]),
  async load() {
    const { at: to, from: chosen } = current().query;
    const from = await startOf(chosen, to);
    const { appeared, cleared, applications } = await get('/diff', { from, to });
    const trends = Map.groupBy(applications, trendOf);
    return h('div', { class: 'stack' },
      h('p', {}, 'From ', exactTime(from), ' to ', to ? exactTime(to) : 'now', '. ', chosen && from !== chosen && 'The history begins there. ', 'A fault that came and went in between is not shown.'),
      trendSection('Worse', trends.get('Worse'), appeared.length > 0 && issues(appeared)), trendSection('Better', trends.get('Better'), cleared.length > 0 && clearedList(cleared)),
      trends.has('Other') && trendSection('Moved or new', trends.get('Other'), false));
  },
});

/** To lose its protection altogether, or to come without any, is no neutral change. @param {Schemas['ApplicationDiff']} application */
function trendOf({ trend, after }) {
  if (trend === 'Removed' || (trend === 'Added' && after?.protection !== 'Protected')) return 'Worse';
  return trend === 'Worse' || trend === 'Better' ? trend : 'Other';
}

/** @param {Schemas['ApplicationState'] | null} state */
const standing = (state) => (state ? [protectionBadge(state.protection), state.cluster && ` on ${state.cluster}`] : muted('not enrolled'));

/** @param {Finding[]} findings */
const clearedList = (findings) => h('ul', { class: 'issues' }, findings.map(({ code, message }) =>
  h('li', {}, h('div', { class: 'row' }, badge('cleared'), h('strong', {}, code)), h('p', { class: 'muted' }, `It was: ${message}`))));

/** @param {string} title @param {Schemas['ApplicationDiff'][] | undefined} applications @param {Node | false} findings */
const trendSection = (title, applications, findings) => section(title,
  applications && table(['Application', 'Before', 'After'], applications.map((application) => [applicationLink(application), standing(application.before), standing(application.after)])),
  findings, !applications && !findings && muted('Nothing that you may see.'));
