package agent

import (
	"github.com/odf-topology/odf-topology/internal/agent/spoke"
	"github.com/odf-topology/odf-topology/internal/odf"
)

// planClaim returns the change that makes the claim name odf-info, or nil. Another writer's claim is never changed.
func planClaim(s *spoke.Snapshot, info *spoke.ConfigMap) *change {
	claim := s.Claim
	switch {
	case !s.ClaimsServed, claim == nil && info == nil, claim != nil && !isOurs(claim.Shared):
		return nil
	case info == nil:
		return &change{kind: spoke.ClaimKind, target: claim.Shared, action: remove}
	}
	content := map[string]any{"spec": map[string]any{"value": info.Path()}}
	switch {
	case claim == nil:
		target := spoke.Shared{Object: spoke.Object{Name: odf.ClaimName}}
		return &change{kind: spoke.ClaimKind, target: target, action: create, content: content}
	case claim.Value != info.Path() || !claim.Labelled:
		return &change{kind: spoke.ClaimKind, target: claim.Shared, action: update, content: content}
	default:
		return nil
	}
}
