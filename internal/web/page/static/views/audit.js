// How each application stood against its objectives, and the actions of the period.

import { get } from '../api.js';
import { h } from '../dom.js';
import { choiceField } from '../forms.js';
import { actionTable, applicationLink, spanOr } from '../protection.js';
import { current } from '../route.js';
import { span, time } from '../times.js';
import { badge, listing, muted, paged, section, table } from '../widgets.js';

/** @import {View} from '../types.js' */

const ROWS_ON_A_PAGE = 50;

/** @returns {View} */
export const auditView = () => ({
  title: 'Audit',
  hasOwnTimes: true,
  isCostly: true,
  controls: h('div', { class: 'controls' }, choiceField('Period', 'since', [['', '30 days'], ['90d', '90 days'], ['365d', 'A year']])),
  async load() {
    const since = /^\d+d$/.exec(current().query.since ?? '')?.[0] ?? '30d';
    const [audit, actions] = await Promise.all([get('/audit', { since }), get('/actions', { since, limit: String(ROWS_ON_A_PAGE) })]);
    const { items, pager } = paged(audit.applications, ROWS_ON_A_PAGE);
    return h('div', { class: 'stack' },
      section('Objectives, the worst first',
        Date.parse(audit.historyStart) > Date.parse(audit.since)
          && h('p', {}, 'The history begins at ', time(audit.historyStart), '.', audit.historyIsFull && ' Its size limit has cut it short.'),
        table(['Application', 'RPO', 'RTO', 'Within RPO and ready', 'Not recorded', 'Last test', 'Why not'], items.map((one) => [
          applicationLink(one), [spanOr(one.objectives.rpoSeconds, 'none'), one.objectivesSince && h('p', {}, 'only since ', time(one.objectivesSince))], [spanOr(one.objectives.rtoSeconds, 'none'), ' ', one.metRto === false && badge('missed', 'error')],
          `${(100 * one.covered).toFixed(2)}%`, span(one.unrecordedSeconds), one.lastTestedAt ? time(one.lastTestedAt) : 'never tested',
          one.causes.map(({ seconds, message }) => h('p', {}, `For ${span(seconds)}: ${message}`)),
        ])), pager),
      section('The latest failovers, relocations and tests', actions.total ? actionTable(actions.items) : muted('There is none on record.')),
      section('The report', muted('This writes one file for an auditor.'), listing(`drtopo report --since ${since} dr.html\n`)));
  },
});
