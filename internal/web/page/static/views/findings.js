// What is wrong in the fleet, worst first.

import { get, getAll } from '../api.js';
import { h } from '../dom.js';
import { choiceField, clusterField, questionForm, searchField } from '../forms.js';
import { current } from '../route.js';
import { count, issues, nothingFound, paged, section } from '../widgets.js';

/** @import {View} from '../types.js' */

const FINDINGS_ON_A_PAGE = 50;

/** @returns {View} */
export const findingsView = () => ({
  title: 'Findings',
  showsLag: true,
  controls: h('div', { class: 'controls' }, searchField('Cluster, code, text or remedy'),
    choiceField('Severity', 'severity', [['', 'All'], ['error', 'Errors'], ['warning', 'Warnings'], ['info', 'Notes']]),
    questionForm('Filter', [clusterField('Only this cluster', 'cluster')])),
  async load() {
    const { q, severity, cluster, at } = current().query;
    const { items: found } = await getAll('/findings', { q, severity, cluster, at });
    if (!found.length) {
      if (cluster) await get('/clusters/{name}', { name: cluster, at }); // A mistyped name must not pass for a healthy cluster.
      return nothingFound('No findings', q || severity ? 'None matches these filters.' : '');
    }
    const { items, pager } = paged(found, FINDINGS_ON_A_PAGE);
    /** @param {string} level @param {string} noun */
    const tally = (level, noun) => count(found.filter((finding) => finding.severity === level).length, noun);
    return section(`${tally('error', 'error')}, ${tally('warning', 'warning')}, ${tally('info', 'note')}`, issues(items), pager);
  },
});
