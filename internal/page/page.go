// Package page serves the embedded topology page. It imports nothing else of this project.
package page

import "net/http"

// Handler serves the page's files.
func Handler() http.Handler { return http.RedirectHandler("openapi.yaml", http.StatusFound) }
