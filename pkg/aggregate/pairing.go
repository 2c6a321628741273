package aggregate

import (
	"cmp"
	"errors"
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// ErrSameCluster is the answer to pairing a cluster with itself.
var ErrSameCluster = errors.New("a cluster cannot pair with itself")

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
		if c.rule = &pairingRules[i]; c.rule.each != nil {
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
func (c *check) block(cluster, message string) {
	c.blocked = true
	c.record(api.ReasonSeverityBlocker, cluster, message)
}

func (c *check) warn(cluster, message string) { c.record(api.ReasonSeverityWarning, cluster, message) }

func (c *check) record(severity api.ReasonSeverity, cluster, message string) {
	c.reasons = append(c.reasons, api.Reason{Code: c.rule.code, Severity: severity, Cluster: known(cluster), Message: message, Remedy: c.rule.remedy})
}

func (c *check) other(s side) side {
	if s.Cluster == c.a.Cluster {
		return c.b
	}
	return c.a
}

func (c *check) bothHaveStorage() bool { return c.a.hasStorage() && c.b.hasStorage() }
func (c *check) bothExternal() bool    { return c.a.isExternal() && c.b.isExternal() }
func (c *check) bothNames() string     { return c.a.Name + " and " + c.b.Name }

// Pairing says whether two clusters can pair. The interval is that of a Regional-DR policy; empty means 5m.
func (v View) Pairing(name, peer, interval string) (api.Pairing, error) {
	a, errA := v.find(name)
	b, errB := v.find(peer)
	if err := cmp.Or(errA, errB); err != nil {
		return api.Pairing{}, err
	}
	if a == b {
		return api.Pairing{}, ErrSameCluster
	}
	c := v.newCheck(v.fleet.side(a), v.fleet.side(b))
	c.run(false)
	answer := api.Pairing{Clusters: []string{c.a.Name, c.b.Name}, Eligible: !c.blocked, Reasons: c.reasons}
	if c.mode != "" {
		answer.Mode = &c.mode
	}
	if answer.Eligible {
		pairName := c.pairName()
		answer.DRPolicy = c.drPolicy(pairName, interval)
		if len(v.fleet.pairOf(a.Name, b.Name).mirrorPeers) == 0 {
			answer.MirrorPeer = c.mirrorPeer(pairName)
		}
	}
	return answer, nil
}

// Candidates lists the clusters that one could pair with, those with the fewest warnings first.
func (v View) Candidates(name string, mode *api.Mode) ([]api.Candidate, error) {
	cluster, err := v.find(name)
	if err != nil {
		return nil, err
	}
	own := v.fleet.side(cluster)
	candidates := []api.Candidate{}
	for other := range v.fleet.clusters.all() {
		if other == cluster || !v.sees(other.Name) {
			continue
		}
		if c := v.newCheck(own, v.fleet.side(other)); passes(mode, c.mode) {
			if c.run(true); !c.blocked {
				candidates = append(candidates, api.Candidate{Cluster: other.Name, Mode: c.mode, Reasons: c.reasons})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b api.Candidate) int { return len(a.Reasons) - len(b.Reasons) })
	return candidates, nil
}
