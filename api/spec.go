// Package api is the REST contract: the OpenAPI document, and the types generated from it that the rules,
// the server and the client share. It imports nothing else of this project.
package api

import _ "embed"

// OpenAPI is the contract, as YAML.
//
//go:embed openapi.yaml
var OpenAPI string

// ModeUnknown is the mode of a candidate that is not eligible, if a side has no single FSID.
const ModeUnknown Mode = "Unknown"

// Error makes a problem document usable as an error.
func (p *Problem) Error() string { return p.Detail }
