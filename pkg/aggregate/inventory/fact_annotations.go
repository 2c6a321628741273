package inventory

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
)

// AnnotationPrefix comes before the name of each annotation that an owner gives us.
const AnnotationPrefix = "odftopology.open-cluster-management.io/"

// Annotations are what the owner of an application, a policy or a cluster has stated. Nil means nothing.
type Annotations struct {
	Wave int `json:"wave"`
	// RPOSeconds and RTOSeconds are the objectives, or zero.
	RPOSeconds int `json:"rpoSeconds"`
	RTOSeconds int `json:"rtoSeconds"`
	// Accepted has none that has ended.
	Accepted []Acceptance `json:"accepted"`
	// Unreadable has each value that could not be read, as NAME=VALUE.
	Unreadable []string `json:"unreadable"`
}

// Acceptance is a warning that is meant, up to a time or for good.
type Acceptance struct {
	Code  string     `json:"code"`
	Until *time.Time `json:"until"`
}

func (a *Annotations) orNone() *Annotations { return cmp.Or(a, &Annotations{}) }

func (a *Annotations) Accepts(code string) bool {
	return a != nil && slices.ContainsFunc(a.Accepted, func(one Acceptance) bool {
		return strings.EqualFold(one.Code, code)
	})
}

func (a *Annotations) CannotRead(name string) bool {
	return a != nil && slices.ContainsFunc(a.Unreadable, func(one string) bool {
		return strings.HasPrefix(one, name+"=")
	})
}

// At leaves out the acceptances that have ended at a moment, and gives the end of the next, or nil.
func (a *Annotations) At(moment time.Time) (current *Annotations, next *time.Time) {
	if a == nil {
		return nil, nil
	}
	current = new(*a)
	current.Accepted = nil
	for _, one := range a.Accepted {
		if !hasPassed(one.Until, moment) {
			current.Accepted, next = append(current.Accepted, one), generic.Earliest(next, one.Until)
		}
	}
	return current, next
}

func (a *Application) Wave() int { return a.Annotations.orNone().Wave }

// Objectives gives its own, or else those of its policy, which may be nil. One that is not stated is zero.
func (a *Application) Objectives(policy *DRPolicy) (rpo, rto time.Duration) {
	own, shared := a.Annotations.orNone(), cmp.Or(policy, &DRPolicy{}).Annotations.orNone()
	return time.Duration(cmp.Or(own.RPOSeconds, shared.RPOSeconds)) * time.Second,
		time.Duration(cmp.Or(own.RTOSeconds, shared.RTOSeconds)) * time.Second
}

// IsAcceptedOn reports whether the owner of one of these clusters accepts a warning.
func (f *Fleet) IsAcceptedOn(code string, clusters ...string) bool {
	return slices.ContainsFunc(clusters, func(name string) bool {
		return f.Cluster(name) != nil && f.Cluster(name).Annotations.Accepts(code)
	})
}

// At is as an application's.
func (c *Cluster) At(moment time.Time) (timed *Cluster, next *time.Time) {
	if c.Annotations == nil {
		return c, nil
	}
	timed = new(*c)
	timed.Annotations, next = c.Annotations.At(moment)
	return timed, next
}
