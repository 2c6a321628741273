package apiserver

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"slices"
)

const auditLog = "audit.log"

const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
- {level: None, users: [` + admin + `, "system:apiserver"]}
- {level: Metadata}
`

// Request is one call that the server has answered.
type Request struct {
	User, Verb, URI           string
	Resource, Namespace, Name string
	Code                      int
}

// IsWrite reports whether the call asked for a change.
func (r Request) IsWrite() bool {
	return slices.Contains([]string{"create", "update", "patch", "delete", "deletecollection"}, r.Verb)
}

// Requests returns, from the audit log, every call so far by anyone but the administrator.
func (s *Server) Requests() ([]Request, error) {
	log, err := os.ReadFile(s.path(auditLog))
	if err != nil {
		return nil, fmt.Errorf("read the audit log: %w", err)
	}
	var requests []Request
	seen := map[string]bool{} // A watch is logged when it starts and again when it ends.
	for line := range bytes.Lines(log) {
		var event struct {
			AuditID, Verb, RequestURI string
			User                      struct{ Username string }
			ObjectRef                 struct{ Resource, Namespace, Name string }
			ResponseStatus            struct{ Code int }
		}
		// The last line may be half written.
		if json.Unmarshal(line, &event) != nil || seen[event.AuditID] {
			continue
		}
		seen[event.AuditID] = true
		requests = append(requests, Request{
			User: event.User.Username, Verb: event.Verb, URI: event.RequestURI, Code: event.ResponseStatus.Code,
			Resource: event.ObjectRef.Resource, Namespace: event.ObjectRef.Namespace, Name: event.ObjectRef.Name,
		})
	}
	return requests, nil
}
