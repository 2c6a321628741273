// How an application and its protection are shown, wherever they appear.

import { h } from './dom.js';
import { href } from './route.js';
import { moment } from './session.js';
import { span } from './times.js';
import { badge, clusterLink, muted, yesNo } from './widgets.js';

/** @import {Application, Reason} from './types.js' */

/** @type {Record<string, [string, string]>} The name and the tone of each, worst first. */
export const PROTECTIONS = { Unprotected: ['Unprotected', 'error'], Unknown: ['Unknown', 'warning'], AtRisk: ['At risk', 'warning'], Protected: ['Protected', 'good'] };

/** Fencing blocks a failover too, but it is a step and no fault. @param {Reason} reason */
export const isFault = ({ severity, code }) => severity === 'blocker' && code !== 'FenceFirst';

/** @param {{ready: boolean | null, reasons: Reason[]}} failover */
export const readiness = ({ ready, reasons }) => (ready === false && !reasons.some(isFault) ? 'After fencing' : yesNo(ready));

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
