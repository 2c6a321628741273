// Whether two clusters can pair, or with one cluster, its candidates.

import { get, getAll } from '../api.js';
import { h } from '../dom.js';
import { clusterField, questionForm, textField, typed } from '../forms.js';
import { current, hrefWith } from '../route.js';
import { whyWithheld } from '../session.js';
import { MODES, clusterLink, empty, issues, listing, muted, paged, reasonCodes, section, table, verdictCard } from '../widgets.js';
import { toYAML } from '../yaml.js';

/** @import {Candidate, Pairing, View} from '../types.js' */

const CANDIDATES_ON_A_PAGE = 50;

/** @returns {View} */
export const pairingView = () => ({
  title: 'Pairing',
  controls: questionForm('Check', [clusterField('Cluster', 'a'), clusterField('Peer', 'b'), textField('RDR interval', 'interval', { class: 'short', placeholder: '5m' })]),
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
    h('a', { href: hrefWith({ a, b: cluster, page: '' }), onclick: (event) => keepInterval(event, a, cluster) }, cluster), MODES[mode], reasonCodes(reasons),
  ])), pager);
}

/** An interval cannot be edited later, so one that was typed counts. @param {Event} event @param {string} a @param {string} b */
function keepInterval(event, a, b) {
  /** @type {Element} */ (event.currentTarget).setAttribute('href', hrefWith({ a, b, interval: typed().interval, page: '' }));
}

/** @param {Pairing} pairing */
function verdict({ clusters, eligible, paired, mode, reasons, mirrorPeer, drPolicy }) {
  const missing = [mirrorPeer, drPolicy].filter(Boolean);
  const names = [clusterLink(clusters[0]), ' and ', clusterLink(clusters[1])];
  const purpose = mode ? ` for ${MODES[mode]}.` : '.';
  return h('div', { class: 'stack' },
    paired
      ? verdictCard(eligible ? 'info' : 'warning', 'Paired already', [...names, ' are paired already', eligible && !missing.length ? ', and there is nothing to apply.' : '.'],
        !eligible && 'As they are now, they could not be paired anew.')
      : verdictCard(eligible ? 'good' : 'error', eligible ? 'Eligible' : 'Not eligible', [...names, eligible ? ' can pair' : ' cannot pair', purpose]),
    h('div', { class: 'split' },
      reasons.length > 0 && section('Reasons', issues(reasons)),
      missing.length > 0 && manifests(toYAML(missing))));
}

/** @param {string} text */
function manifests(text) {
  const withheld = whyWithheld('Manifests');
  return section('Manifests', muted(withheld ?? 'Apply them on the hub with kubectl apply -f -'), !withheld && listing(text));
}
