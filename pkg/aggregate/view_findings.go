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
	var chosen []*finding
	choose := func(findings []*finding) {
		for _, f := range findings {
			if passes(filter.Code, f.Code) && passes(filter.Severity, f.Severity) && v.touches(f, filter.Cluster) {
				chosen = append(chosen, f)
			}
		}
	}
	choose(v.auditFleet())
	for s := range v.scopes() {
		choose(s.findings())
	}
	slices.SortFunc(chosen, compareFindings)
	return v.describeFindings(chosen)
}

func (s scope) findings() []*finding {
	return s.kept.findings.get(func() []*finding { return s.audit(s.members()) })
}

func (v View) describeFindings(findings []*finding) []api.Finding {
	answers := make([]api.Finding, len(findings))
	for i, f := range findings {
		answers[i] = *v.withLag(f)
	}
	return answers
}

// touches lets a finding about the whole fleet pass for each of its clusters.
func (v View) touches(f *finding, cluster *string) bool {
	switch {
	case cluster == nil:
		return true
	case f.Code == api.FindingCodeKindNotListed:
		_, err := v.find(*cluster)
		return err == nil
	}
	return slices.Contains(f.Clusters, *cluster)
}
