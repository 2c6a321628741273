// Package api has the types of the REST API, generated from its contract.
package api

// ModeUnknown is the mode of a candidate that is not eligible, if a side has no single FSID.
const ModeUnknown Mode = "Unknown"
