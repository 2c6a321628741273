// Notices changes by a stream: the whole fleet's, or that of the caller's own view. With no stream, it polls.

import { request, statusOf } from './api.js';

/** @typedef {'connecting' | 'watching' | 'polling' | 'files' | 'offline'} Link */
/** @typedef {{link: Link, collectedAt: string | null}} State */

const POLL_MS = 3_000;
// A watcher polls too: only that brings Collected-At, and it catches a stream that a proxy holds back.
const WATCHER_POLL_MS = 15_000;

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Follows the service until the signal is aborted.
 * @param {AbortSignal} signal @param {() => void} onChange @param {(state: State) => void} onState
 */
export function follow(signal, onChange, onState) {
  /** @type {State} */
  const state = { link: 'connecting', collectedAt: null };
  /** @type {'/watch' | '/watch/view'} */
  let stream = '/watch';
  /** @param {Partial<State>} news */
  const tell = (news) => signal.aborted || onState(Object.assign(state, news));

  async function readStream() {
    // EventSource cannot send a token.
    const { body } = await request(stream, {}, { signal, cache: 'no-store' });
    tell({ link: 'watching' });
    onChange(); // For what happened before the stream began.
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = '';
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      const lines = (unfinished + chunk.value).split('\n');
      unfinished = lines.pop() ?? '';
      if (lines.some((line) => line.startsWith('data:'))) onChange();
    }
  }

  async function watch() {
    while (!signal.aborted) {
      const status = await readStream().then(() => 0, statusOf);
      if (status === 400) return tell({ link: 'files' });
      if (status === 403 && stream === '/watch') {
        stream = '/watch/view';
        continue;
      }
      tell({ link: status === 429 ? 'polling' : 'offline' });
      await pause(POLL_MS);
    }
  }

  async function poll() {
    let etag = '';
    while (!signal.aborted && state.link !== 'files') {
      try {
        // A small answer. For a tenant, its ETag holds while other answers change.
        const { headers } = await request('/clusters', { limit: '1' }, { signal, cache: 'no-store', headers: etag ? { 'If-None-Match': etag } : {} });
        if (headers.get('ETag') !== etag || state.link === 'polling') onChange();
        etag = headers.get('ETag') ?? '';
        tell({ collectedAt: headers.get('Collected-At') });
      } catch (error) {
        etag = '';
        if (statusOf(error) === 401) onChange(); // The view then asks for a token.
        if (state.link === 'polling') tell({ link: 'offline' });
      }
      await pause(state.link === 'watching' ? WATCHER_POLL_MS : POLL_MS);
    }
  }

  void watch();
  void poll();
}
