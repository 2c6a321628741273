package aggregate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/findings"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// maxObjects bounds the objects that a finding lists.
const maxObjects = 100

var severityOrder = []api.FindingSeverity{api.FindingSeverityError, api.FindingSeverityWarning, api.FindingSeverityInfo}

// FindingFilter narrows Findings.
type FindingFilter struct {
	Cluster  *string
	Code     *api.FindingCode
	Severity *api.FindingSeverity
}

// finding is one cause, worded for a caller and for no moment.
type finding struct {
	api.Finding
	// rank is the place of its severity. order is that, its code and its clusters, as one text that is quick to sort.
	rank  int
	order string
	// affected are the visible clusters that suffer from it.
	affected []string
	// ticking is its message, if that holds a lag.
	ticking phrase.Phrase
}

// Findings lists what is wrong, by severity, code and clusters.
func (v View) Findings(filter FindingFilter) []api.Finding {
	var chosen []*finding
	choose := func(list []*finding) {
		for _, f := range list {
			if passes(filter.Code, f.Code) && passes(filter.Severity, f.Severity) && v.touches(f, filter.Cluster) {
				chosen = append(chosen, f)
			}
		}
	}
	choose(v.fleetFindings())
	for part := range v.fleet.Parts() {
		choose(v.findingsIn(part))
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
	if v.sees(*cluster) && (v.fleet.IsPaired(*cluster) || len(v.fleet.ApplicationsOn(*cluster)) > 0) {
		return nil
	}
	return err
}

func (v View) fleetFindings() []*finding {
	found := findings.AboutKinds(v.fleet)
	for site, lost := range v.lostSites() {
		found = append(found, findings.OfSite(v.fleet, site, lost))
	}
	return v.merge(found)
}

func (v View) findingsIn(part *inventory.Part) []*finding {
	return shared(v, &part.Memo, part.Mentions, func(v View) []*finding { return v.merge(findings.In(v.fleet, part)) })
}

// merge makes one of the findings that read the same to the caller.
func (v View) merge(found []*findings.Finding) []*finding {
	type cause struct {
		code, clusters, message string
		isAccepted              bool
	}
	var merged []*finding
	reports, byCause := map[*finding][]*findings.Finding{}, map[cause]*finding{}
	for _, f := range found {
		clusters, isTold := v.placeOf(f)
		if !isTold {
			continue
		}
		key := cause{f.Code.Name, strings.Join(clusters, "/"), v.word(f.Message).Text, f.IsAccepted}
		if byCause[key] == nil {
			byCause[key] = &finding{
				Finding: api.Finding{Code: api.FindingCode(f.Code.Name), Clusters: clusters, Accepted: f.IsAccepted},
			}
			merged = append(merged, byCause[key])
		}
		reports[byCause[key]] = append(reports[byCause[key]], f)
	}
	counts := map[*inventory.DRPolicy]int{}
	for _, f := range merged {
		v.fillIn(f, reports[f], counts)
	}
	return merged
}

// fillIn takes counts to remember the number of applications under each policy.
func (v View) fillIn(f *finding, reports []*findings.Finding, counts map[*inventory.DRPolicy]int) {
	var apps []*inventory.Application
	var objects []inventory.Fact
	policies := map[*inventory.DRPolicy]bool{}
	f.rank = len(severityOrder)
	for _, report := range reports {
		f.rank, f.Hidden = min(f.rank, slices.Index(severityOrder, report.Severity)), f.Hidden ||
			!v.seesAll(report.Clusters...)
		f.affected = append(f.affected, report.Affected...)
		apps, objects = append(apps, report.Applications...), append(objects, report.Objects...)
		for _, policy := range report.Policies {
			policies[policy] = true
		}
	}
	apps = v.counted(apps)
	f.Applications = len(apps)
	for policy := range policies {
		if _, ok := counts[policy]; !ok {
			counts[policy] = len(v.counted(v.fleet.ApplicationsUnder(policy.Name)))
		}
		f.Applications += counts[policy]
	}
	first := reports[0]
	message := first.Message
	if first.NamesApplications {
		message = phrase.Say("%s: %s", phrase.Applications(apps), message)
	}
	if first.Ticks {
		f.ticking = message
	}
	worded := v.word(message)
	f.Severity, f.Message, f.Params, f.Remedy = severityOrder[f.rank], worded.Text, worded.Params(),
		v.word(first.Remedy).Text
	f.Objects, f.affected = v.objectRefs(objects, f.Clusters), v.visible(generic.Distinct(f.affected...))
	f.order = strings.Join(append([]string{strconv.Itoa(f.rank), string(f.Code)}, f.Clusters...), "\x00")
}

func (v View) objectRefs(objects []inventory.Fact, clusters []string) []api.ObjectRef {
	refs, isListed := []api.ObjectRef{}, map[inventory.Fact]bool{}
	for _, object := range objects {
		if ref, isVisible := v.objectRef(object); isVisible && !isListed[object] && len(refs) < maxObjects {
			refs, isListed[object] = append(refs, ref), true
		}
	}
	if len(objects) == 0 {
		for _, name := range generic.FirstOf(clusters, maxObjects) {
			refs = append(refs, api.ObjectRef{Kind: inventory.KindCluster, Name: name})
		}
	}
	return refs
}

func compareFindings(a, b *finding) int {
	if order := strings.Compare(a.order, b.order); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Message, b.Message), a.Applications-b.Applications)
}

// describeFindings adds the lags. They are left out of the order, so that it holds for all pages.
func (v View) describeFindings(list []*finding) []api.Finding {
	answers := make([]api.Finding, len(list))
	for i, f := range list {
		answers[i] = f.Finding
		if !f.ticking.IsEmpty() {
			worded := v.word(f.ticking)
			answers[i].Message, answers[i].Params = worded.Text, worded.Params()
		}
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
	return slices.Contains(f.Clusters, *cluster) || slices.Contains(f.affected, *cluster)
}
