// Follows the service: its status by polling, and changes by a stream.

import { request, statusOf } from './api.js';
import { isFromFiles, session } from './session.js';

const POLL_MS = 2_000;
const RIGHTS_MS = 15_000;
const STATUS_TIMEOUT_MS = 4_000;
// The service sends a keep-alive every 10 seconds.
const STREAM_SILENCE_MS = 25_000;
const FAR_FUTURE = '2999-01-01T00:00:00Z';

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {AbortSignal} signal */
const briefly = (signal) => ({ signal: AbortSignal.any([signal, AbortSignal.timeout(STATUS_TIMEOUT_MS)]), cache: /** @type {const} */ ('no-store') });

let rightsFoundAt = 0;

/** Asks now and then for each right, so that no view is offered that can only refuse. @param {AbortSignal} signal @param {() => void} onRights */
async function findRights(signal, onRights) {
  const probes = {
    past: () => request('/clusters', { limit: '1', at: FAR_FUTURE }, briefly(signal)),
    changes: () => request('/changes', { limit: '1', since: FAR_FUTURE }, briefly(signal)),
    applications: () => request('/applications', { limit: '1' }, briefly(signal)),
  };
  const before = JSON.stringify(session.rights);
  const isDue = Date.now() - rightsFoundAt > RIGHTS_MS;
  if (isDue) rightsFoundAt = Date.now();
  const asked = /** @type {(keyof probes)[]} */ (Object.keys(probes)).filter((right) => isDue || !(right in session.rights));
  await Promise.all(asked.map(async (right) => {
    const status = await probes[right]().then(() => 200, statusOf);
    if (!signal.aborted && [200, 400, 403].includes(status)) session.rights[right] = status === 200;
  }));
  if (signal.aborted) return;
  session.rights.audit = session.rights.past && session.rights.applications;
  if (JSON.stringify(session.rights) !== before) onRights();
}

/** @param {AbortSignal} signal */
async function readStatus(signal) {
  const response = await request('/status', {}, briefly(signal));
  const status = await response.json();
  Object.assign(session, { status, silence: null, skew: Date.parse(response.headers.get('Date') ?? '') - Date.now() || 0 });
}

/** @typedef {{onChange: () => void, onStatus: () => void, onRights: () => void, onRefusal: () => void}} Listener */

/** @param {AbortSignal} signal @param {Listener} listener */
async function poll(signal, { onChange, onStatus, onRights, onRefusal }) {
  while (!signal.aborted) {
    const revision = session.status?.revision;
    try {
      await readStatus(signal);
      void findRights(signal, onRights);
    } catch (error) {
      if (signal.aborted) return;
      if (statusOf(error) === 401) return onRefusal();
      session.silence = statusOf(error) ? `The service does not answer: ${/** @type {Error} */ (error).message}.` : 'The service does not answer.';
    }
    if (session.status?.revision !== revision) onChange(); // A proxy may hold the stream back.
    onStatus();
    await pause(POLL_MS);
  }
}

/** @param {'/watch' | '/watch/view'} route @param {AbortSignal} signal @param {() => void} onChange */
async function readStream(route, signal, onChange) {
  const silent = new AbortController();
  const expectNews = () => setTimeout(() => silent.abort(), STREAM_SILENCE_MS);
  let deadline = expectNews();
  // EventSource cannot send a token.
  const { body } = await request(route, {}, { signal: AbortSignal.any([signal, silent.signal]), cache: 'no-store' });
  onChange(); // For what happened before the stream began.
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    clearTimeout(deadline);
    deadline = expectNews();
    const lines = (unfinished + chunk.value).split('\n');
    unfinished = lines.pop() ?? '';
    if (lines.some((line) => line.startsWith('data:'))) onChange();
  }
}

/** Watches the whole fleet, or else the caller's own view. @param {AbortSignal} signal @param {() => void} onChange */
async function watch(signal, onChange) {
  /** @type {'/watch' | '/watch/view'} */
  let route = '/watch';
  while (!signal.aborted && !isFromFiles()) {
    const status = await readStream(route, signal, onChange).then(() => 0, statusOf);
    if (status === 403 && route === '/watch') route = '/watch/view';
    else await pause(POLL_MS);
  }
}

/** Keeps the session up to date until the signal is aborted. @param {AbortSignal} signal @param {Listener} listener */
export function follow(signal, listener) {
  void watch(signal, listener.onChange);
  void poll(signal, listener);
}
