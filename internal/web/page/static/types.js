// Names for the types that `make generate` makes from the contract.

/** @import {components} from '../../../../api/openapi.js' */

/**
 * @typedef {components['schemas']} Schemas
 * @typedef {Schemas['Application']} Application
 * @typedef {Schemas['Candidate']} Candidate
 * @typedef {Schemas['Change']} Change
 * @typedef {Schemas['Client']} Client
 * @typedef {Schemas['Cluster']} Cluster
 * @typedef {Schemas['Finding']} Finding
 * @typedef {Schemas['Impact']} Impact
 * @typedef {Schemas['Pair']} Pair
 * @typedef {Schemas['Pairing']} Pairing
 * @typedef {Schemas['Provider']} Provider
 * @typedef {Schemas['Reason']} Reason
 * @typedef {Schemas['Status']} Status
 */

/**
 * The graph, with what a reader must not miss about each node and link.
 * @typedef {Schemas['Node'] & {troubles: string[], isBroken: boolean}} GraphNode
 * @typedef {Schemas['Edge'] & {trouble: string, isBroken: boolean}} Edge
 * @typedef {{nodes: GraphNode[], edges: Edge[]}} Graph
 */

/**
 * A view's controls are built once, so that an update never disturbs typing. Its content is loaded on each change.
 * @typedef {object} View
 * @property {string} title
 * @property {Node} [controls]
 * @property {() => Promise<Node>} load
 * @property {true} [showsLag] Lags change with no event, so it is also loaded now and then.
 * @property {true} [isCostly] It is not loaded again on each change.
 * @property {true} [hasOwnTimes] Its controls take the place of "As of".
 */

export {};
