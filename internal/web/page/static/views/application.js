// One application, and each link between it and its copy.

import { get, getAll } from '../api.js';
import { h } from '../dom.js';
import { PROTECTIONS, actionTable, failoverTarget, lag, spanOr, stepOf } from '../protection.js';
import { current, href } from '../route.js';
import { session } from '../session.js';
import { time } from '../times.js';
import { MODES, badge, clusterLink, facts, issues, muted, section, table, verdictCard } from '../widgets.js';

/** @import {Application, Cluster, Finding, Schemas, View} from '../types.js' */

const TONES = { Failed: 'error', Warning: 'warning', Unknown: 'warning unknown', NotApplicable: 'info', Passed: 'good' };

/** @returns {View} */
export function applicationView() {
  const { namespace = '', name = '', at } = current().query;
  /** @type {{state: string, items: Schemas['RecordedAction'][] | null}} They are costly, and change only with the state. */
  let past = { state: '', items: null };
  return {
    title: `${namespace}/${name}`,
    showsLag: true,
    async load() {
      const application = await get('/applications/{namespace}/{name}', { namespace, name, at });
      const cluster = application.cluster ?? undefined;
      const [homes, findings] = cluster ? await Promise.all([getAll('/clusters', { q: cluster, view: 'lean', at }), getAll('/findings', { cluster, at })]) : [];
      const own = findings?.items.filter((finding) => isAbout(finding, application)) ?? [];
      if (session.rights.past && past.state !== application.state) {
        const items = await getAll('/actions', { namespace, q: name, until: at }).then((list) => list.items.filter((action) => action.name === name), () => null);
        past = { state: items ? application.state : '', items };
      }
      return h('div', { class: 'stack' },
        verdict(application, homes?.items.find((home) => home.name === cluster)),
        application.failover.reasons.length > 0 && section('Reasons', issues(application.failover.reasons)),
        section('The chain', application.unchecked.length > 0 && h('p', { class: 'muted' }, 'A link that is Unknown could not be seen, and its line says what is missing. It may be broken.'),
          h('ol', { class: 'chain' }, (application.checks ?? []).map(({ link, result, message }) =>
          h('li', { class: TONES[result] }, h('b', {}, link), ' ', badge(result, TONES[result]), ' ', h('span', {}, message))))),
        own.length > 0 && section('Other findings', issues(own)),
        application.volumes && volumes(application.volumes), details(application),
        session.rights.past && section('Past actions', past.items?.length ? actionTable(past.items) : muted(past.items ? 'There is none on record.' : 'The history cannot be read now.')));
    },
  };
}

/** Leaves out what the reasons say already. @param {Finding} finding @param {Application} application */
const isAbout = (finding, { namespace, name, failover }) => !failover.reasons.some((reason) => reason.code === finding.code)
  && finding.objects.some((object) => object.kind === 'DRPlacementControl' && object.namespace === namespace && object.name === name);

/** @param {Schemas['Volume'][]} all */
const volumes = (all) => section('Volumes', table(['PVC', 'Class', 'Last sync', 'Problem'], all.map((volume) => [
  `${volume.namespace}/${volume.name}`, volume.storageClass, volume.lastSyncTime && time(volume.lastSyncTime), volume.problem ?? muted('none'),
])));

/** @param {Application} application @param {Cluster | undefined} home */
function verdict({ protection, description }, home) {
  const [name, tone] = PROTECTIONS[protection];
  const isDown = home && !home.available && !home.availabilityUnknown;
  return verdictCard(tone, name, description, isDown ? `Its cluster ${home.name} is down.` : home?.stale && `The facts about its cluster ${home.name} are stale.`);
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
  ['Last capture', application.lastCaptureTime ? time(application.lastCaptureTime) : muted('none recorded')],
  ['RPO objective', spanOr(application.objectives.rpoSeconds, 'none')],
  ['RTO objective', spanOr(application.objectives.rtoSeconds, 'none')],
  ['Last test', application.lastTestedAt ? time(application.lastTestedAt) : muted('none recorded')],
  ['State', [application.state, ' ', ...stepOf(application.action) || []]],
  ['Phase', [application.phase, application.progression].filter(Boolean).join(', ') || null],
  ['Workload in', application.workloadNamespaces.join(', ') || null],
]));
