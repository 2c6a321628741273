// Package findings reports what is wrong in a fleet, unasked. Those about applications are read from their checks.
package findings

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// Finding is a fault as a rule reports it, before anything is hidden, worded or merged. It must not be edited later.
type Finding struct {
	Code            *codes.Code
	Severity        api.FindingSeverity
	Message, Remedy phrase.Phrase
	// Clusters are where the fault lies.
	Clusters []string
	// Affected are the clusters whose owners are to be told. With none, everyone is.
	Affected []string
	// CoveredBy are clusters whose owners are told of the cause by another finding.
	CoveredBy []string
	// Objects are those to look at. With none, they are its clusters.
	Objects []inventory.Fact
	// It hits all applications of the Policies, and the Applications.
	Policies     []*inventory.DRPolicy
	Applications []*inventory.Application
	// NamesApplications puts the Applications before the message.
	NamesApplications bool
	// IsAccepted is true of a warning that an owner means.
	IsAccepted bool
	// Ticks is true of a message that holds a lag.
	Ticks bool
}

// rule is one code with its test, which is of each cluster, pair or application.
type rule struct {
	code        *codes.Code
	cluster     func(*audit, inventory.Side)
	pair        func(*audit, inventory.Pair)
	application func(*audit, *failover.Verdict)
	// worseIfPaired makes it an error for a cluster that DR depends on.
	worseIfPaired bool
}

// audit is one run of the rules.
type audit struct {
	fleet *inventory.Fleet
	rule  rule
	// subjects are the clusters that the rules are being run on.
	subjects []string
	behind   map[laggards][]*inventory.Application
	found    []*Finding
}

type partKey struct{}

// In gives the findings about a part's clusters, pairs and applications. They are worked out once.
func In(fleet *inventory.Fleet, part *inventory.Part) []*Finding {
	return inventory.Keep(&part.Memo, partKey{}, func() []*Finding {
		a := &audit{fleet: fleet, behind: map[laggards][]*inventory.Application{}}
		members := fleet.MembersOf(part)
		for _, cluster := range members.Clusters {
			s := fleet.Side(cluster)
			a.run(clusterRules, []string{s.Name}, func() { a.rule.cluster(a, s) })
		}
		for _, p := range members.Pairs {
			a.run(pairRules, p.Names[:], func() { a.rule.pair(a, p) })
		}
		a.acceptWarnings(a.found)
		for _, app := range members.Applications {
			f := failover.Of(fleet, app)
			a.run(actionRules, []string{f.Home}, func() { a.rule.application(a, f) })
			a.reportReasons(f)
		}
		a.reportSyncsBehind()
		return a.found
	})
}

func (a *audit) run(rules []rule, subjects []string, test func()) {
	a.subjects = subjects
	for _, a.rule = range rules {
		test()
	}
}

// report records the running rule. The first cluster is the one that it is about.
func (a *audit) report(message phrase.Phrase, clusters ...string) *Finding {
	code, use := a.rule.code, a.rule.code.Finding()
	d := &Finding{
		Code: code, Severity: api.FindingSeverity(use.Severity), Message: message,
		Remedy: phrase.Say(code.RemedyIn(use.In)), Clusters: generic.Distinct(clusters...), Affected: a.subjects,
	}
	a.found = append(a.found, d)
	return d.errorIf(a.rule.worseIfPaired && a.fleet.IsPaired(clusters[0]))
}

func (d *Finding) errorIf(isError bool) *Finding {
	if isError {
		d.Severity = api.FindingSeverityError
	}
	return d
}

// affects replaces the clusters that the rule is being run on.
func (d *Finding) affects(clusters ...string) *Finding {
	d.Affected = clusters
	return d
}

func (d *Finding) about(objects ...inventory.Fact) *Finding {
	d.Objects = append(d.Objects, objects...)
	return d
}

func (d *Finding) hitsAllOf(policies ...*inventory.DRPolicy) *Finding {
	d.Policies = append(d.Policies, policies...)
	return d
}

func (d *Finding) hits(applications ...*inventory.Application) *Finding {
	d.Applications = append(d.Applications, applications...)
	return d
}
