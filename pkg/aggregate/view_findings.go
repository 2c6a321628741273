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

// CheckNamed fails with a NotFoundError unless the name is a cluster's, or a DR object still has it.
func (v View) CheckNamed(cluster *string) error {
	if cluster == nil {
		return nil
	}
	_, err := v.find(*cluster)
	if v.sees(*cluster) && (v.fleet.isPaired(*cluster) || len(v.fleet.applicationsByCluster.members(*cluster)) > 0) {
		return nil
	}
	return err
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
