// Sorts an application's reasons onto the links between it and its copy.

import { isFault } from './protection.js';

/** @import {Application, Reason, Schemas} from './types.js' */
/** @typedef {'broken' | 'at risk' | 'needs a step' | 'not checked' | 'not needed' | 'no fault'} LinkState */
/** @typedef {{title: string, state: LinkState, reasons: Reason[]}} ChainLink */

/** @type {{title: string, codes: Reason['code'][], unchecked: Schemas['Link'][], needsTarget?: true, regionalOnly?: true}[]} */
const LINKS = [
  { title: 'Application', codes: [], unchecked: ['ApplicationStatus', 'RamenRelease'] },
  { title: 'Policy', codes: ['PolicyMissing', 'PolicyDeleting', 'PolicyNotValidated', 'PolicyConflict', 'ClusterNotInPolicy'], unchecked: ['PolicyStatus'] },
  { title: 'DRClusters', codes: ['DRClusterMissing', 'TargetInvalid', 'TargetFenced', 'FenceFirst', 'FenceFailed', 'CannotFence'], unchecked: ['DRClusterStatus'], needsTarget: true },
  { title: 'MirrorPeer', codes: ['MirrorPeerMissing', 'PairNotReady', 'DanglingPeerRef'], unchecked: ['MirrorPeer'], needsTarget: true },
  { title: 'Target', codes: ['TargetDown', 'TargetProviderDown'], unchecked: ['TargetAvailability'], needsTarget: true },
  { title: 'Storage', codes: ['TargetStorageDown', 'StorageUnhealthy'], unchecked: ['CephHealth', 'StorageHealth'], needsTarget: true },
  { title: 'Mirroring', codes: ['MirroringUnhealthy', 'NoReplicationClass'], unchecked: ['MirroringHealth', 'StorageHealth'], needsTarget: true, regionalOnly: true },
  { title: 'Network', codes: ['NetworkDegraded'], unchecked: ['Network'], needsTarget: true, regionalOnly: true },
  { title: 'Last sync', codes: ['SyncBehind', 'NeverSynced'], unchecked: ['LastSync'], regionalOnly: true },
];

/** Some warnings leave an application unprotected too. @param {Application} application @param {Reason} reason */
function breaks({ protection, rpo, failover }, reason) {
  if (reason.code === 'SyncBehind') return rpo === 'Critical';
  const hasOtherCause = rpo === 'Critical' || failover.reasons.some(isFault);
  return isFault(reason) || (reason.code === 'NotProtected' && protection === 'Unprotected' && !hasOtherCause);
}

/** A reason that no link claims is the application's own. @param {Application} application @returns {ChainLink[]} */
export function chainOf(application) {
  const { failover, unchecked, mode } = application;
  // With no other cluster to look at, the service says nothing of the links that lead there.
  const lacksTarget = !failover.to && unchecked.includes('TargetAvailability');
  const reasonsAt = Map.groupBy(failover.reasons, (reason) => LINKS.find((link) => link.codes.includes(reason.code)) ?? LINKS[0]);
  return LINKS.map((link) => {
    const reasons = reasonsAt.get(link) ?? [];
    /** @type {[boolean | undefined, LinkState][]} */
    const states = [
      [reasons.some((reason) => breaks(application, reason)), 'broken'],
      [reasons.some((reason) => reason.severity === 'warning'), 'at risk'],
      [link.regionalOnly && mode === 'MDR', 'not needed'],
      [link.unchecked.some((name) => unchecked.includes(name)) || (link.needsTarget && lacksTarget), 'not checked'],
      [reasons.length > 0, 'needs a step'],
    ];
    return { title: link.title, reasons, state: states.find(([holds]) => holds)?.[1] ?? 'no fault' };
  });
}
