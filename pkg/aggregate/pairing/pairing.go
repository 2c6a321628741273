// Package pairing says whether two clusters can pair for DR, and what to apply if they can.
package pairing

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// Verdict is what the rules say of two sides, which are in the order of their names.
type Verdict struct {
	A, B inventory.Side
	// Mode is empty if a side has no single FSID.
	Mode    api.Mode
	Reasons codes.Reasons

	fleet *inventory.Fleet
	// code is that of the running rule.
	code *codes.Code
}

// pairingRule is one code with its test, which is of each side, or else of both.
type pairingRule struct {
	code *codes.Code
	each func(c *Verdict, s inventory.Side)
	both func(c *Verdict)
}

var pairingRules = slices.Concat(blockerRules, warningRules)

// Of gives a verdict with its mode. Judge adds the reasons.
func Of(f *inventory.Fleet, a, b inventory.Side) *Verdict {
	if b.Name < a.Name {
		a, b = b, a
	}
	a, b = a.Confirmed(), b.Confirmed()
	return &Verdict{fleet: f, A: a, B: b, Mode: modeByFSID(a, b)}
}

func modeByFSID(a, b inventory.Side) api.Mode {
	switch first, second := a.FSID(), b.FSID(); {
	case first == "" || second == "":
		return ""
	case first == second:
		return api.ModeMDR
	}
	return api.ModeRDR
}

// Judge runs the rules.
func (c *Verdict) Judge(untilBlocked bool) {
	for _, rule := range pairingRules {
		c.code = rule.code
		if rule.each != nil {
			rule.each(c, c.A)
			rule.each(c, c.B)
		} else {
			rule.both(c)
		}
		if untilBlocked && c.Reasons.IsBlocked() {
			return
		}
	}
}

// block takes an empty cluster for a reason that is about both sides.
func (c *Verdict) block(cluster string, message phrase.Phrase) {
	c.Reasons = append(c.Reasons, c.code.Blocker(codes.InPairing, cluster, message))
}

func (c *Verdict) warn(cluster string, message phrase.Phrase) {
	c.Reasons = append(c.Reasons, c.code.Warning(codes.InPairing, cluster, message))
}

func (c *Verdict) other(s inventory.Side) inventory.Side {
	if s.Cluster == c.A.Cluster {
		return c.B
	}
	return c.A
}

func (c *Verdict) bothHaveStorage() bool { return c.A.HasStorage() && c.B.HasStorage() }
func (c *Verdict) bothExternal() bool    { return c.A.IsExternal() && c.B.IsExternal() }
func (c *Verdict) bothNames() phrase.Phrase {
	return phrase.Clusters("clusters", []string{c.A.Name, c.B.Name})
}

func (c *Verdict) DescribeFSIDs() phrase.Phrase {
	if c.Mode == api.ModeMDR {
		return phrase.Say("%s share one Ceph cluster, which makes them Metro-DR", c.bothNames()).Because("EqualFSIDs")
	}
	return phrase.Say("%s have different Ceph clusters, which makes them Regional-DR", c.bothNames()).
		Because("DifferentFSIDs")
}
