// Package routes is generated from api/openapi.yaml: the server's interface and its chi routes. Only internal/web may
// import it.
package routes
