// Every protected application, and whether it would come back.

import { getAll } from '../api.js';
import { h } from '../dom.js';
import { choiceField, searchField } from '../forms.js';
import { PROTECTIONS, applicationLink, failoverTarget, lag, protectionBadge, readiness } from '../protection.js';
import { current } from '../route.js';
import { clusterLink, count, nothingFound, pageWanted, paged, reasonCodes, section, table } from '../widgets.js';

/** @import {View} from '../types.js' */

const APPLICATIONS_ON_A_PAGE = 50;

/** @returns {View} */
export const applicationsView = () => ({
  title: ['Applications', current().query.namespace && `in ${current().query.namespace}`].filter(Boolean).join(' '),
  showsLag: true,
  controls: h('div', { class: 'controls' }, searchField('Name, cluster or policy'),
    choiceField('Protection', 'protection', [['', 'All'], ...Object.entries(PROTECTIONS).map(([value, [name]]) => /** @type {[string, string]} */ ([value, name]))]),
    choiceField('Sort by', 'sort', [['', 'Protection'], ['lag', 'Lag'], ['name', 'Name'], ['cluster', 'Cluster']])),
  async load() {
    const { q, protection, namespace, sort = 'protection', at } = current().query;
    const list = await getAll('/applications', { q, protection, namespace, sort, at }, pageWanted() * APPLICATIONS_ON_A_PAGE);
    if (!list.total) return nothingFound('No applications found', q || protection ? 'None matches these filters.' : '');
    const { items, pager } = paged(list.items, APPLICATIONS_ON_A_PAGE, list.total);
    return section(count(list.total, 'application'),
      table(['Application', 'Protection', 'Lag', 'Runs on', 'Fails over to', 'Ready', 'Reasons'], items.map((application) => [
        applicationLink(application), protectionBadge(application.protection), lag(application), application.cluster && clusterLink(application.cluster),
        failoverTarget(application.failover.to, application.hidden, application.failover.ready), readiness(application.failover), reasonCodes(application.failover.reasons),
      ])), pager);
  },
});
