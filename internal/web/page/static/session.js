// What is known of the service and of the caller, and what follows from it for the age of every answer.

import { current } from './route.js';

/** @import {Status} from './types.js' */

/**
 * @typedef {object} Session
 * @property {Status | null} status The last that the service gave.
 * @property {string | null} silence Why the service does not answer now, if it does not.
 * @property {number} skew How far the service's clock is ahead of this one, in milliseconds.
 * @property {string | null} futureTime One that was asked for, and was taken as now.
 * @property {boolean} isInGap Nothing was being collected at the time that is shown.
 * @property {{past?: boolean, changes?: boolean, applications?: boolean, audit?: boolean}} rights One that is not known yet is absent.
 */

/** @returns {Session} */
const blank = () => ({ status: null, silence: null, skew: 0, futureTime: null, isInGap: false, rights: {} });

export const session = blank();

export const forgetSession = () => void Object.assign(session, blank());

// The collector confirms every few seconds that it is synced.
const CURRENT_MS = 20_000;
// These reasons of Degraded leave the answers current. Any other is taken to stop them.
const HARMLESS = ['SettingsNotApplied', 'HistoryNearlyFull', 'CopiesLeftBehind', 'CopiesTooLarge', 'CopiesFailing'];
/** @type {Record<string, string>} */
const CAUSES = {
  DatabaseUnavailable: 'The database does not answer.',
  DatabasePermissionDenied: 'The database refuses the service.',
  HubUnreachable: 'The hub\'s API server does not answer.',
  CollectionFailing: 'Part of the hub cannot be read.',
  CollectionStalled: 'Nothing is being collected from the hub.',
  DatabaseOfAnotherHub: 'These are the facts of another hub.',
  DamagedFiles: 'Some files could not be read.',
  FilesWithWarnings: 'The files gave warnings.',
};

/** @param {string} type */
export const condition = (type) => session.status?.conditions.find((item) => item.type === type && item.status === 'True');

export const isFromFiles = () => condition('Available')?.reason === 'ReadFromFiles';

/** @param {string} reason */
export const causeOf = (reason) => CAUSES[reason] ?? `The service is degraded: ${reason}.`;

export const now = () => Date.now() + session.skew;

/** What lags are measured against, as the service does it. */
export const moment = () => current().query.at ?? session.status?.collectedAt ?? null;

/** @param {number} age In milliseconds, by the browser's clock. */
export const isTooOld = (age) => !isFromFiles() && age + session.skew > CURRENT_MS;

/** Says why the answers may be out of date. It is null only while the service shows that they are not. */
export function whyNotCurrent() {
  const { status, silence } = session;
  const degraded = condition('Degraded');
  if (silence) return silence;
  if (!status) return 'The service has not answered yet.';
  if (degraded && !HARMLESS.includes(degraded.reason)) return causeOf(degraded.reason);
  if (isFromFiles()) return null;
  if (!condition('Available') || !status.collectedAt) return 'The service has not read the hub yet.';
  return isTooOld(Date.now() - Date.parse(status.collectedAt)) ? 'The service has fallen behind the hub.' : null;
}

/** Says why nothing is offered to run or to apply, as drtopo refuses too. @param {string} what */
export function whyWithheld(what) {
  if (current().query.at) return `${what} are offered only for the fleet as it is now.`;
  if (!session.status) return `${what} are offered once the service has given its status.`;
  return condition('Degraded')?.reason === 'DamagedFiles' ? `${what} are not offered while some of the input is missing.` : null;
}
