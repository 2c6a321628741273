// What is hit if a cluster is lost.

import { get } from '../api.js';
import { h } from '../dom.js';
import { current } from '../route.js';
import { badge, clusterField, clusterLink, count, empty, issues, muted, paged, questionForm, section, table, yesNo } from '../widgets.js';

/** @import {Impact, View} from '../types.js' */

const APPLICATIONS_ON_A_PAGE = 50;
/** @type {Record<string, string>} */
const CAUSES = { Self: 'lost', Client: 'client', Hosted: 'hosted control plane' };

/** @returns {View} */
export const impactView = () => ({
  title: 'Impact',
  controls: questionForm('Assess', clusterField('Lost cluster', 'cluster')),
  async load() {
    const { cluster, at } = current().query;
    if (!cluster) return empty('What if a cluster is lost?', 'Name it to see who loses storage, and where each protected application could go.');
    return assessment(cluster, await get('/clusters/{name}/impact', { name: cluster, at }));
  },
});

/** @param {string} lost @param {Impact} impact */
function assessment(lost, { clusters, applications, applicationCount }) {
  const { items, pager } = paged(applications, APPLICATIONS_ON_A_PAGE);
  const ready = applications.filter((application) => application.ready).length;
  const reasons = new Map(items.flatMap((application) => application.reasons).map((reason) => [reason.message, reason]));
  return h('div', { class: 'stack' },
    h('div', { class: `card verdict ${applicationCount > 0 && ready === applicationCount ? 'good' : 'warning'}`, role: 'status' },
      h('h2', {}, `Losing ${lost} hits ${count(clusters.length, 'cluster')} and ${count(applicationCount, 'protected application')}`),
      applications.length > 0 && h('p', {}, `${ready} of ${applications.length} could fail over now.`),
      applications.length < applicationCount && h('p', {}, 'You may not list all of these applications.')),
    section('Clusters that are hit', h('ul', { class: 'row' }, clusters.map(({ name, cause }) =>
      h('li', { class: 'chip' }, clusterLink(name), ' ', muted(CAUSES[cause] ?? cause))))),
    items.length > 0 && section('Applications', table(['Application', 'Runs on', 'Fails over to', 'Ready', 'Reasons'], items.map((application) => [
      `${application.namespace}/${application.name}`, clusterLink(application.cluster),
      application.failoverTo || application.hidden ? clusterLink(application.failoverTo) : badge(application.ready === null ? 'unknown' : 'nowhere', application.ready === null ? 'warning' : 'error'),
      yesNo(application.ready), application.reasons.map((reason) => reason.code).join(', ') || muted('none'),
    ])), pager),
    reasons.size > 0 && section('What blocks or endangers a failover', issues([...reasons.values()])));
}
