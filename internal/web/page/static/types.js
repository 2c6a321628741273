// The parts of api/openapi.yaml that the page reads.

/**
 * @typedef {'RDR' | 'MDR'} Mode
 *
 * @typedef {{name: string, id: string | null, labels: Record<string, string>, claims: Record<string, string>,
 *   available: boolean, availabilityUnknown: boolean, roles: string[], state: string, explanation: string | null,
 *   source: string, stale: boolean, staleSince: string | null, observedAt: string | null,
 *   storageClasses: {name: string, provisioner: string, storageId: string | null}[]}} Cluster
 *
 * @typedef {{name: string, version: string | null, deploymentType: string | null, fsid: string | null,
 *   endpoint: string | null, publicEndpoint: string | null, phase: string | null, health: string | null,
 *   pools: {name: string, mirrorEnabled: boolean, mirroringHealth: string | null}[]}} Provider
 *
 * @typedef {{name: string | null, clusterId: string | null, cluster: string | null, resolution: string, local: boolean,
 *   confirmed: boolean | null, state: string | null, hidden: boolean, provider: {cluster: string | null}}} Client
 *
 * @typedef {{sides: {cluster: string | null}[], mode: Mode, ready: boolean | null, mirrorPeers: string[],
 *   policies: string[], applications: number}} Pair
 *
 * @typedef {{code: string, severity: string, cluster: string | null, message: string, remedy: string}} Reason
 *
 * @typedef {{clusters: string[], eligible: boolean, paired: boolean, mode: Mode | null, reasons: Reason[],
 *   mirrorPeer: object | null, drPolicy: object | null}} Pairing
 *
 * @typedef {{cluster: string, mode: Mode, reasons: Reason[]}} Candidate
 *
 * @typedef {{namespace: string, name: string, cluster: string, failoverTo: string | null, hidden: boolean,
 *   ready: boolean | null, reasons: Reason[]}} Application
 *
 * @typedef {{clusters: {name: string | null, cause: string}[], applications: Application[], applicationCount: number}} Impact
 *
 * @typedef {{id: string, kind: string, name: string | null, roles: string[], state: string | null,
 *   available: boolean | null, stale: boolean, hidden: boolean}} GraphNode
 *
 * @typedef {{kind: 'Client' | 'Pair' | 'ProviderLink', from: string, to: string, mode: Mode | null, ready: boolean | null}} Edge
 *
 * @typedef {{nodes: GraphNode[], edges: Edge[]}} Graph
 *
 * @typedef {{code: string, severity: string, clusters: string[], message: string, remedy: string}} Finding
 *
 * @typedef {{time: string, kind: string, key: string, action: string, before: Record<string, unknown> | null,
 *   after: Record<string, unknown> | null}} Change
 */

/**
 * @template T
 * @typedef {{revision: string, total: number, items: T[], continue: string | null}} List
 */

/**
 * A view's controls are built once, so that an update never disturbs typing. Its content is loaded on each change.
 * @typedef {{title: string, controls?: Node, load: () => Promise<Node>}} View
 */

export {};
