package findings

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// faultsOf gives the annotations that have no effect, as NAME=VALUE.
func faultsOf(annotations *inventory.Annotations) (faults []phrase.Phrase) {
	if annotations == nil {
		return nil
	}
	values := slices.Clone(annotations.Unreadable)
	for _, one := range annotations.Accepted {
		if !slices.ContainsFunc(codes.All(), func(code *codes.Code) bool {
			return strings.EqualFold(code.Name, one.Code) && code.CanBeAccepted()
		}) {
			values = append(values, "accept="+one.Code)
		}
	}
	for _, value := range values {
		faults = append(faults, phrase.Quoted("annotations", value))
	}
	return faults
}

func unreadable(faults []phrase.Phrase, owner phrase.Phrase) phrase.Phrase {
	return phrase.Say("These annotations of %s have no effect: %s.", owner, phrase.List(faults))
}

func findBadClusterAnnotations(a *audit, s inventory.Side) {
	if faults := faultsOf(s.Annotations); len(faults) > 0 {
		a.report(unreadable(faults, phrase.Subject(s.Name)), s.Name)
	}
}

func findBadPolicyAnnotations(a *audit, p inventory.Pair) {
	for _, policy := range p.Policies {
		if faults := faultsOf(policy.Annotations); len(faults) > 0 {
			message := phrase.Naming(phrase.ClustersRef(p.Names[:]), unreadable(faults, phrase.Object(policy)),
				phrase.Say("Some annotations of a DRPolicy have no effect.").Because("HiddenPolicy"))
			a.report(message, p.Names[:]...).about(policy).hitsAllOf(policy)
		}
	}
}

func findBadApplicationAnnotations(a *audit, f *failover.Verdict) {
	if faults := faultsOf(f.App.Annotations); len(faults) > 0 {
		a.reportOwn(f, phrase.Naming(phrase.ApplicationRef{Application: f.App},
			unreadable(faults, phrase.Say("its DRPlacementControl")),
			phrase.Say("Some annotations have no effect.").Because("HiddenApplication")))
	}
}

// acceptWarnings marks those about clusters and pairs that the owner of one of their clusters means.
func (a *audit) acceptWarnings(found []*Finding) {
	for _, d := range found {
		if d.Severity == api.FindingSeverityWarning && d.Code.CanBeAccepted() && a.fleet.IsAcceptedOn(d.Code.Name,
			d.Clusters...) {
			d.accept()
		}
	}
}

func (d *Finding) accept() { d.Severity, d.IsAccepted = api.FindingSeverityInfo, true }
