// One application, and each link between it and its copy.

import { get, getAll } from '../api.js';
import { h } from '../dom.js';
import { PROTECTIONS, failoverTarget, isFault, lag } from '../protection.js';
import { current, href } from '../route.js';
import { time } from '../times.js';
import { MODES, badge, clusterLink, facts, issues, muted, section, verdictCard } from '../widgets.js';

/** @import {Application, Cluster, Finding, View} from '../types.js' */

const TONES = { Failed: 'error', Warning: 'warning', Unknown: 'warning unknown', NotApplicable: 'info', Passed: 'good' };

/** @returns {View} */
export function applicationView() {
  const { namespace = '', name = '', at } = current().query;
  return {
    title: `${namespace}/${name}`,
    showsLag: true,
    async load() {
      const application = await get('/applications/{namespace}/{name}', { namespace, name, at });
      const cluster = application.cluster ?? undefined;
      const [homes, findings] = cluster ? await Promise.all([getAll('/clusters', { q: cluster, view: 'lean', at }), getAll('/findings', { cluster, at })]) : [];
      const own = findings?.items.filter((finding) => isAbout(finding, application)) ?? [];
      return h('div', { class: 'stack' },
        verdict(application, homes?.items.find((home) => home.name === cluster)),
        application.failover.reasons.length > 0 && section('Reasons', issues(application.failover.reasons)),
        section('The chain', h('ol', { class: 'chain' }, (application.checks ?? []).map(({ link, result, message }) =>
          h('li', { class: TONES[result] }, h('b', {}, link), ' ', badge(result, TONES[result]), ' ', h('span', {}, message))))),
        own.length > 0 && section('Other findings', issues(own)),
        details(application));
    },
  };
}

/** Leaves out what the reasons say already. @param {Finding} finding @param {Application} application */
const isAbout = (finding, { namespace, name, failover }) => !failover.reasons.some((reason) => reason.code === finding.code)
  && finding.objects.some((object) => object.kind === 'DRPlacementControl' && object.namespace === namespace && object.name === name);

/** @param {Application['failover']} failover */
function readiness({ ready, reasons }) {
  if (ready === null) return 'Whether it could fail over is not known.';
  if (ready) return 'It could fail over now.';
  return reasons.some(isFault) ? 'It could not fail over now.' : 'A failover would begin with fencing its cluster.';
}

/** @param {Application} application @param {Cluster | undefined} home */
function verdict({ protection, failover }, home) {
  const [name, tone] = PROTECTIONS[protection];
  const isDown = home && !home.available && !home.availabilityUnknown;
  return verdictCard(tone, name, readiness(failover), isDown ? `Its cluster ${home.name} is down.` : home?.stale && `The facts about its cluster ${home.name} are stale.`);
}

/** @param {Application} application */
const details = (application) => section('Details', facts([
  ['Runs on', application.cluster && [clusterLink(application.cluster), ' ', h('a', { href: href('impact', { cluster: application.cluster }) }, '(what if it is lost?)')]],
  ['Fails over to', failoverTarget(application.failover.to, application.hidden, application.failover.ready)],
  ['Policy', application.hidden ? muted('hidden') : application.policy],
  ['Mode', application.mode && MODES[application.mode]],
  ['Interval', application.interval],
  ['Lag', lag(application)],
  ['Last sync', application.lastSyncTime ? time(application.lastSyncTime) : muted('not recorded')],
  ['State', application.state],
  ['Phase', [application.phase, application.progression].filter(Boolean).join(', ') || null],
  ['Workload in', application.workloadNamespaces.join(', ') || null],
]));
