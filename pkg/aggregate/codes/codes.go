// Package codes declares each code of a reason or a finding once: where it is given, how severely and on which link,
// what it means, and what to do. The contract's enums and the manual's tables are generated from it.
package codes

import (
	"cmp"
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// Code is compared by its address.
type Code struct {
	Name   string
	Remedy string
	Uses   []Use
}

// Use is one place in which a code is given.
type Use struct {
	In Answer
	// Severity is a reason's, or the usual one of a finding. Varies says in words when a finding has another.
	Severity, Varies string
	// Links are the checks that give a reason of a failover.
	Links []api.Link
	// When may hold Markdown.
	When string
	// Remedy, if it is set, replaces the code's.
	Remedy string
}

// Answer is a kind of answer that has codes.
type Answer string

const (
	InPairing   Answer = "Pairing"
	InManifests Answer = "Manifests"
	InFailover  Answer = "Failover"
	InRunbook   Answer = "Runbook"

	AboutApplications Answer = "Findings about applications"
	AboutPairs        Answer = "Findings about pairs"
	AboutClusters     Answer = "Findings about clusters"
)

const (
	blocker = string(api.ReasonSeverityBlocker)
	warning = string(api.ReasonSeverityWarning)
)

var all []*Code

// All lists the codes by name.
func All() []*Code {
	return slices.SortedFunc(slices.Values(all), func(a, b *Code) int { return cmp.Compare(a.Name, b.Name) })
}

func declare(name, remedy string, uses ...Use) *Code {
	code := &Code{name, remedy, uses}
	all = append(all, code)
	return code
}

func blocks(in Answer, when string, links ...api.Link) Use {
	return Use{In: in, Severity: blocker, When: when, Links: links}
}

func warns(in Answer, when string, links ...api.Link) Use {
	return Use{In: in, Severity: warning, When: when, Links: links}
}

func finding(about Answer, severity api.FindingSeverity, when string) Use {
	return Use{In: about, Severity: string(severity), When: when}
}

func (u Use) varying(words string) Use {
	u.Varies = words
	return u
}

func (u Use) advising(remedy string) Use {
	u.Remedy = remedy
	return u
}

func (u Use) IsFinding() bool {
	return u.In == AboutApplications || u.In == AboutPairs || u.In == AboutClusters
}

// Finding is the zero Use for a code that is only a reason.
func (c *Code) Finding() Use {
	if at := slices.IndexFunc(c.Uses, Use.IsFinding); at >= 0 {
		return c.Uses[at]
	}
	return Use{}
}

// CanBeAccepted is true of a warning that tells of a risk. One that says that evidence is missing, or that Ramen
// does not protect it, does not.
func (c *Code) CanBeAccepted() bool {
	return c.Finding().Severity == warning && c != EvidenceMissing && c != NotProtected && c != UnreadableAnnotation
}

// RemedyIn gives the advice that fits one kind of answer.
func (c *Code) RemedyIn(answer Answer) string {
	for _, use := range c.Uses {
		if use.In == answer && use.Remedy != "" {
			return use.Remedy
		}
	}
	return c.Remedy
}

// Remedies lists all the advice for a code.
func (c *Code) Remedies() (remedies []string) {
	for _, use := range c.Uses {
		if remedy := c.RemedyIn(use.In); !slices.Contains(remedies, remedy) {
			remedies = append(remedies, remedy)
		}
	}
	return remedies
}

// Reason is a code as a rule gives it, before anything is hidden or worded.
type Reason struct {
	Code      *Code
	IsBlocker bool
	// IsAccepted is true of a warning that the owner means. It still shows, and makes no verdict worse.
	IsAccepted bool
	// Cluster is the one at fault, or empty.
	Cluster string
	Message phrase.Phrase
	Remedy  string
}

func (c *Code) Blocker(in Answer, cluster string, message phrase.Phrase) Reason {
	return Reason{Code: c, IsBlocker: true, Cluster: cluster, Message: message, Remedy: c.RemedyIn(in)}
}

func (c *Code) Warning(in Answer, cluster string, message phrase.Phrase) Reason {
	return Reason{Code: c, Cluster: cluster, Message: message, Remedy: c.RemedyIn(in)}
}

// Reasons are those of one verdict.
type Reasons []Reason

// Find gives the first reason with a code.
func (list Reasons) Find(code *Code) (reason Reason, found bool) {
	if at := slices.IndexFunc(list, func(r Reason) bool { return r.Code == code }); at >= 0 {
		return list[at], true
	}
	return reason, false
}

func (list Reasons) Has(code *Code) bool {
	_, found := list.Find(code)
	return found
}

func (list Reasons) HasBlocker(code *Code) bool {
	return slices.ContainsFunc(list, func(r Reason) bool { return r.Code == code && r.IsBlocker })
}

func (list Reasons) IsBlocked() bool {
	return slices.ContainsFunc(list, func(r Reason) bool { return r.IsBlocker })
}

// Without gives a copy.
func (list Reasons) Without(drop func(Reason) bool) Reasons {
	return slices.DeleteFunc(slices.Clone(list), drop)
}

// Sort puts the blockers first, and keeps the order otherwise.
func (list Reasons) Sort() {
	slices.SortStableFunc(list, func(a, b Reason) int { return generic.CompareBools(b.IsBlocker, a.IsBlocker) })
}
