// What is wrong in the fleet, worst first.

import { getAll } from '../api.js';
import { h } from '../dom.js';
import { current } from '../route.js';
import { choiceField, count, empty, issues, paged, searchField, section } from '../widgets.js';

/** @import {View} from '../types.js' */

const FINDINGS_ON_A_PAGE = 50;

/** @returns {View} */
export const findingsView = () => ({
  title: current().query.cluster ? `Findings for ${current().query.cluster}` : 'Findings',
  controls: h('div', { class: 'controls' }, searchField('Cluster, code or text'),
    choiceField('Severity', 'severity', [['', 'All'], ['error', 'Errors'], ['warning', 'Warnings'], ['info', 'Notes']])),
  async load() {
    const { q = '', severity, cluster, at } = current().query;
    const { items: all } = await getAll('/findings', { severity, cluster, at });
    const found = all.filter((finding) => [finding.code, finding.message, ...finding.clusters].join(' ').toLowerCase().includes(q.toLowerCase()));
    if (!found.length) return empty('No findings', q || severity ? 'None matches these filters.' : 'Nothing is known to be wrong.');
    const { items, pager } = paged(found, FINDINGS_ON_A_PAGE);
    /** @param {string} level @param {string} noun */
    const tally = (level, noun) => count(found.filter((finding) => finding.severity === level).length, noun);
    return section(`${tally('error', 'error')}, ${tally('warning', 'warning')}, ${tally('info', 'note')}`, issues(items), pager);
  },
});
