package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// FindingFilter narrows Findings.
type FindingFilter struct {
	Cluster  *string
	Code     *api.FindingCode
	Severity *api.FindingSeverity
}

// Findings lists what is wrong, by severity, code and clusters.
func (v View) Findings(filter FindingFilter) []api.Finding {
	var all findingList
	if v.access.Sees == nil {
		all = v.fleet.allFindings.get("", v.audit)
	} else {
		all = v.audit()
	}
	return slices.DeleteFunc(append(findingList{}, all...), func(f api.Finding) bool {
		return !passes(filter.Code, f.Code) || !passes(filter.Severity, f.Severity) || !v.touches(f, filter.Cluster)
	})
}

// touches lets a finding about the whole fleet pass for each of its clusters.
func (v View) touches(finding api.Finding, cluster *string) bool {
	switch {
	case cluster == nil:
		return true
	case len(finding.Clusters) == 0:
		_, err := v.find(*cluster)
		return err == nil
	}
	return slices.Contains(finding.Clusters, *cluster)
}
