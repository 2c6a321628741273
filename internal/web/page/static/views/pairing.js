// Whether two clusters can pair, or with one cluster, its candidates.

import { get, getAll } from '../api.js';
import { h } from '../dom.js';
import { current, hrefWith } from '../route.js';
import { MODES, clusterField, clusterLink, empty, field, issues, muted, paged, questionForm, section, table } from '../widgets.js';
import { toYAML } from '../yaml.js';

/** @import {Candidate, Pairing, View} from '../types.js' */

const CANDIDATES_ON_A_PAGE = 50;

/** @returns {View} */
export const pairingView = () => ({
  title: 'Pairing',
  controls: questionForm('Check', clusterField('Cluster', 'a'), clusterField('Peer', 'b'),
    field('RDR interval', h('input', { name: 'interval', class: 'short', placeholder: '5m', value: current().query.interval }))),
  async load() {
    const { a, b, interval, at } = current().query;
    const first = a || b;
    if (!first) return empty('Can two clusters pair for disaster recovery?', 'Name both for a verdict, or one to see its candidates.');
    if (a && b) return verdict(await get('/clusters/{name}/pairing/{peer}', { name: a, peer: b, interval, at }));
    return candidates(first, (await getAll('/clusters/{name}/candidates', { name: first, at })).items);
  },
});

/** @param {string} a @param {Candidate[]} all */
function candidates(a, all) {
  if (!all.length) return empty(`No cluster can pair with ${a}`, 'Name a peer to see what stands in the way.');
  const { items, pager } = paged(all, CANDIDATES_ON_A_PAGE);
  return section(`Candidates for ${a}`, table(['Cluster', 'Mode', 'Warnings'], items.map(({ cluster, mode, reasons }) => [
    h('a', { href: hrefWith({ a, b: cluster, page: '' }) }, cluster), MODES[mode], [...new Set(reasons.map((reason) => reason.code))].join(', ') || muted('none'),
  ])), pager);
}

/** @param {Pairing} pairing */
function verdict({ clusters, eligible, paired, mode, reasons, mirrorPeer, drPolicy }) {
  const missing = [mirrorPeer, drPolicy].filter(Boolean);
  return h('div', { class: 'stack' },
    h('div', { class: `card verdict ${eligible ? 'good' : 'error'}`, role: 'status' },
      h('h2', {}, eligible ? 'Eligible' : 'Not eligible'),
      h('p', {}, clusterLink(clusters[0]), ' and ', clusterLink(clusters[1]), eligible ? ' can pair' : ' cannot pair', mode && ` for ${MODES[mode]}`, '.'),
      paired && h('p', {}, eligible && !missing.length ? 'They are paired already, and there is nothing to apply.' : 'They are paired already.')),
    h('div', { class: 'split' },
      reasons.length > 0 && section('Reasons', issues(reasons)),
      missing.length > 0 && manifests(toYAML(missing))));
}

// Kept outside the content, so that a live update does not take back the word "Copied".
let copied = '';

/** @param {string} text */
function manifests(text) {
  const listing = h('pre', {}, text);
  const button = h('button', {}, text === copied ? 'Copied' : 'Copy');
  button.addEventListener('click', () => navigator.clipboard.writeText(text).then(
    () => {
      copied = text;
      button.textContent = 'Copied';
    },
    () => getSelection()?.selectAllChildren(listing), // The browser refused, so it is left to the user.
  ));
  return section('Manifests', h('div', { class: 'row' }, button, muted('Apply them on the hub with kubectl apply -f -')), listing);
}
