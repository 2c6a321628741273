// Names for the types that `make generate` makes from the contract.

/** @import {components} from '../../../../api/openapi.js' */

/**
 * @typedef {components['schemas']} Schemas
 * @typedef {Schemas['Candidate']} Candidate
 * @typedef {Schemas['Change']} Change
 * @typedef {Schemas['Client']} Client
 * @typedef {Schemas['Cluster']} Cluster
 * @typedef {Schemas['Edge']} Edge
 * @typedef {Schemas['Finding']} Finding
 * @typedef {Schemas['Impact']} Impact
 * @typedef {Schemas['Node']} GraphNode
 * @typedef {Schemas['Pair']} Pair
 * @typedef {Schemas['Pairing']} Pairing
 * @typedef {Schemas['Provider']} Provider
 * @typedef {Schemas['Reason']} Reason
 * @typedef {Pick<Schemas['Topology'], 'nodes' | 'edges'>} Graph
 */

/**
 * A view's controls are built once, so that an update never disturbs typing. Its content is loaded on each change.
 * @typedef {{title: string, controls?: Node, load: () => Promise<Node>}} View
 */

export {};
