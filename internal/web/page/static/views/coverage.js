// What has no DR at all.

import { getAll } from '../api.js';
import { h } from '../dom.js';
import { searchField } from '../forms.js';
import { applicationLink } from '../protection.js';
import { current } from '../route.js';
import { badge, clusterLink, count, empty, paged, section, table } from '../widgets.js';

/** @import {View} from '../types.js' */

const NAMESPACES_ON_A_PAGE = 50;

/** @returns {View} */
export const coverageView = () => ({
  title: 'What has no DR?',
  controls: h('div', { class: 'controls' }, searchField('Cluster, namespace or application')),
  async load() {
    const { q, at } = current().query;
    const all = (await getAll('/coverage', { q, at })).items.sort((a, b) => (b.unprotected ?? 0.5) - (a.unprotected ?? 0.5));
    if (!all.length) return empty('No PVCs found', q ? 'None matches this search.' : 'No agent sees one outside the platform\'s namespaces.');
    const unknown = all.filter((one) => one.unprotected === null).length;
    const { items, pager } = paged(all, NAMESPACES_ON_A_PAGE);
    return section(`${count(all.reduce((sum, one) => sum + (one.unprotected ?? 0), 0), 'PVC')} with no DR, and ${count(unknown, 'cluster')} with no agent to count them`,
      table(['Cluster', 'Namespace', 'Protected', 'Unprotected', 'Such as', 'Applications'], items.map((one) => [
        [clusterLink(one.cluster), ' ', one.stale && badge('stale', 'warning')], one.namespace, one.protected, one.unprotected, one.examples.join(', '),
        one.applications.flatMap((key) => [applicationLink({ namespace: key.split('/')[0], name: key.split('/')[1] }), ' ']),
      ])), pager);
  },
});
