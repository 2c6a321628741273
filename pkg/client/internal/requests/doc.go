// Package requests is generated from api/openapi.yaml, for the routes that pkg/client's own interfaces lack.
package requests
