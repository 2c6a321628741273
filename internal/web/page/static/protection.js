// How an application and its protection are shown, wherever they appear.

import { h } from './dom.js';
import { href } from './route.js';
import { moment } from './session.js';
import { span, time } from './times.js';
import { badge, clusterLink, muted, table, yesNo } from './widgets.js';

/** @import {Application, Schemas} from './types.js' */

/** @type {Record<string, [string, string]>} The name and the tone of each, worst first. */
export const PROTECTIONS = { Unprotected: ['Unprotected', 'error'], Unknown: ['Unknown', 'warning'], AtRisk: ['At risk', 'warning'], Protected: ['Protected', 'good'] };

/** @type {Record<Schemas['Progress'], [string, string]>} The same. */
export const PROGRESS = {
  Stuck: ['Stuck', 'error'], Down: ['Down', 'error'], Unknown: ['Unknown', 'warning'], NotMoved: ['Not moved', 'info'], Requested: ['Asked for', 'info'],
  Moving: ['Moving', 'info'], Serving: ['Serving', 'good'],
};

/** @param {{ready: boolean | null, afterFencing: boolean}} failover */
export const readiness = ({ ready, afterFencing }) => (afterFencing ? 'After fencing' : yesNo(ready));

/** @param {Schemas['ApplicationAction'] | null} action */
export const stepOf = (action) => action?.step
  && [action.step, action.startedAt && muted(` for ${span((Date.parse(moment() ?? '') - Date.parse(action.startedAt)) / 1000)}`)];

/** @param {number | null} seconds @param {string} otherwise */
export const spanOr = (seconds, otherwise) => (seconds === null ? muted(otherwise) : span(seconds));

/** @param {Schemas['RecordedAction'][]} actions */
export const actionTable = (actions) => table(['Application', 'Type', 'From', 'To', 'Started', 'Recovery', 'Data lost', 'Outcome'], actions.map((action) => [
  applicationLink(action), action.type, clusterLink(action.from), clusterLink(action.to), time(action.startedAt),
  [spanOr(action.recoverySeconds, 'unknown'), action.metRto === false && ' ', action.metRto === false && badge('past its RTO', 'error')],
  spanOr(action.dataLossSeconds, 'unknown'), action.outcome,
]));

/** @param {string} protection */
export const protectionBadge = (protection) => badge(...PROTECTIONS[protection]);

/** @param {{namespace: string, name: string}} application */
export const applicationLink = ({ namespace, name }) => h('a', { href: href('application', { namespace, name }) }, `${namespace}/${name}`);

/** @param {string | null} target @param {boolean} hidden @param {boolean | null} ready */
export function failoverTarget(target, hidden, ready) {
  if (target || hidden) return clusterLink(target);
  return ready === null ? badge('unknown', 'warning') : badge('nowhere', 'error');
}

/** @param {Application} application */
export function lag({ rpo, lastSyncTime }) {
  if (rpo === 'NotApplicable') return muted('does not apply');
  const until = moment();
  const text = lastSyncTime && until ? span((Date.parse(until) - Date.parse(lastSyncTime)) / 1000) : null;
  if (rpo === 'Met') return text ?? 'on time';
  return badge(rpo === 'Unknown' ? 'unknown' : `${text ?? ''} behind`, rpo === 'Critical' ? 'error' : 'warning');
}
