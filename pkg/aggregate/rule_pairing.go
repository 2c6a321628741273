package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// check is one run of the rules over two sides, which are in the order of their names.
type check struct {
	View
	a, b side
	// mode is empty if a side has no single FSID.
	mode    api.Mode
	reasons []api.Reason
	blocked bool
	rule    *pairingRule
}

// pairingRule is one reason code with its test, which is of each side, or else of both.
type pairingRule struct {
	code   api.ReasonCode
	remedy string
	each   func(c *check, s side)
	both   func(c *check)
}

var pairingRules = slices.Concat(blockerRules, warningRules)

func (v View) newCheck(a, b side) *check {
	if b.Name < a.Name {
		a, b = b, a
	}
	a, b = a.confirmed(), b.confirmed()
	return &check{View: v, a: a, b: b, mode: modeByFSID(a, b), reasons: []api.Reason{}}
}

func modeByFSID(a, b side) api.Mode {
	switch first, second := a.fsid(), b.fsid(); {
	case first == "" || second == "":
		return ""
	case first == second:
		return api.ModeMDR
	}
	return api.ModeRDR
}

func (c *check) run(untilBlocked bool) {
	for i := range pairingRules {
		c.rule = &pairingRules[i]
		if c.rule.each != nil {
			c.rule.each(c, c.a)
			c.rule.each(c, c.b)
		} else {
			c.rule.both(c)
		}
		if untilBlocked && c.blocked {
			return
		}
	}
}

// block records the running rule as a blocker. The cluster is empty if the reason is about both sides.
func (c *check) block(cluster string, message phrase) {
	c.blocked = true
	c.record(api.ReasonSeverityBlocker, cluster, message)
}

func (c *check) warn(cluster string, message phrase) {
	c.record(api.ReasonSeverityWarning, cluster, message)
}

func (c *check) record(severity api.ReasonSeverity, cluster string, message phrase) {
	c.reasons = append(c.reasons, newReason(c.rule.code, severity, cluster, message, c.rule.remedy))
}

func (c *check) other(s side) side {
	if s.Cluster == c.a.Cluster {
		return c.b
	}
	return c.a
}

func (c *check) bothHaveStorage() bool { return c.a.hasStorage() && c.b.hasStorage() }
func (c *check) bothExternal() bool    { return c.a.isExternal() && c.b.isExternal() }
func (c *check) bothNames() phrase     { return c.names("clusters", []string{c.a.Name, c.b.Name}) }
