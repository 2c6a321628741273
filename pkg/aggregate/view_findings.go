package aggregate

import (
	"slices"
	"strconv"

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
	if v.seesEveryCluster() && v.access.ApplicationNamespace == "" {
		all = v.fleet.allFindings.get(strconv.FormatBool(v.access.HideApplications), v.audit)
	} else {
		all = v.audit()
	}
	behind := v.auditSyncs()
	all = append(append(findingList{}, all...), behind...)
	if len(behind) > 0 {
		slices.SortFunc(all, compareFindings)
	}
	return slices.DeleteFunc(all, func(f api.Finding) bool {
		return !passes(filter.Code, f.Code) || !passes(filter.Severity, f.Severity) || !v.touches(f, filter.Cluster)
	})
}

// touches lets a finding about the whole fleet pass for each of its clusters.
func (v View) touches(finding api.Finding, cluster *string) bool {
	switch {
	case cluster == nil:
		return true
	case finding.Code == api.FindingCodeKindNotListed:
		_, err := v.find(*cluster)
		return err == nil
	}
	return slices.Contains(finding.Clusters, *cluster)
}
