package failover

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// Check is what one link of the chain shows. It is unknown until its rule has found a state that it knows to be good.
type Check struct {
	Link    api.Link
	Reasons codes.Reasons
	// Evidence says what it passed on, why it does not apply, or what is missing.
	Evidence phrase.Phrase

	outcome outcome
	need    need
	// isBroken is true of a warning that leaves the application without protection, though a failover would start.
	isBroken bool
}

type outcome int

const (
	undecided outcome = iota
	passed
	notApplicable
	unknown
)

// need is what cannot be said while a check is unknown.
type need int

const (
	// optional checks need an agent, or a kind that files may lack.
	optional need = iota
	forProtection
	// forReadiness is for an action under way, which a runbook can carry on.
	forReadiness
	forRunbook
)

// isFault leaves out the fence and the hub's recovery, which are steps of a failover.
func isFault(r codes.Reason) bool {
	return r.IsBlocker && r.Code != codes.FenceFirst && r.Code != codes.HubDown
}

func (c *Check) hasFailed() bool { return c.isBroken || slices.ContainsFunc(c.Reasons, isFault) }

func (c *Check) hasWarning() bool {
	return slices.ContainsFunc(c.Reasons, func(r codes.Reason) bool { return !r.IsBlocker })
}

// isAtRisk leaves out the warnings that are accepted.
func (c *Check) isAtRisk() bool {
	return slices.ContainsFunc(c.Reasons, func(r codes.Reason) bool { return !r.IsBlocker && !r.IsAccepted })
}

// accept marks the warnings that the owner of the application or of a cluster means. One that ends the protection
// cannot be meant.
func (c *checker) accept() {
	for i, reason := range c.Reasons {
		if !reason.IsBlocker && !c.isBroken && reason.Code.CanBeAccepted() &&
			c.isAccepted(reason.Code, reason.Cluster) {
			c.Reasons = slices.Clone(c.Reasons) // Those of a direction are shared.
			c.Reasons[i].IsAccepted = true
		}
	}
}

func (c *checker) isAccepted(code *codes.Code, cluster string) bool {
	if cluster == "" {
		return c.app.Annotations.Accepts(code.Name) || c.fleet.IsAcceptedOn(code.Name, c.Home, c.Target)
	}
	return c.app.Annotations.Accepts(code.Name) || c.fleet.IsAcceptedOn(code.Name, cluster)
}

// isUnknown takes a fault for evidence too.
func (c *Check) isUnknown() bool {
	return c.outcome == unknown || c.outcome == undecided && !c.hasFailed() && !c.hasWarning()
}

func (c *Check) Result() api.CheckResult {
	switch {
	case c.hasFailed():
		return api.CheckResultFailed
	case c.isUnknown() && (c.need > optional || !c.hasWarning()):
		return api.CheckResultUnknown
	case c.hasWarning():
		return api.CheckResultWarning
	case c.outcome == notApplicable:
		return api.CheckResultNotApplicable
	}
	return api.CheckResultPassed
}

// Message gives its faults and what is missing, or else its evidence.
func (c *Check) Message() (message phrase.Phrase) {
	add := func(sentence phrase.Phrase) {
		if !sentence.IsEmpty() {
			message = phrase.Say(generic.If(message.IsEmpty(), "%s%s", "%s %s"), message, sentence)
		}
	}
	for _, reason := range c.Reasons {
		add(reason.Message)
	}
	if c.isUnknown() || !c.hasFailed() && !c.hasWarning() {
		add(c.Evidence)
	}
	return message
}

// block and warn do nothing with an empty message. The cluster is the one at fault, or empty.
func (c *Check) block(code *codes.Code, cluster string, message phrase.Phrase) {
	if !message.IsEmpty() {
		c.Reasons = append(c.Reasons, code.Blocker(codes.InFailover, cluster, message))
	}
}

func (c *Check) warn(code *codes.Code, cluster string, message phrase.Phrase) {
	if !message.IsEmpty() {
		c.Reasons = append(c.Reasons, code.Warning(codes.InFailover, cluster, message))
	}
}

// pass does nothing once something has been found missing.
func (c *Check) pass(format string, parts ...phrase.Phrase) {
	if c.outcome == undecided {
		c.outcome, c.Evidence = passed, phrase.Say(format, parts...)
	}
}

func (c *Check) skip(why string) { c.outcome, c.Evidence = notApplicable, phrase.Say(why) }

// lacks notes missing evidence. Of several, the first of those that are needed most counts.
func (c *Check) lacks(n need, message phrase.Phrase) {
	if c.outcome != unknown || n > c.need {
		c.outcome, c.need, c.Evidence = unknown, n, message
	}
}

// knows reports whether a field has one of the values that the rules know. Any other may be a fault.
func (c *Check) knows(n need, owner phrase.Phrase, field, value string, known ...string) bool {
	if slices.Contains(known, value) {
		return true
	}
	c.lacks(n, phrase.Say("The value of %s in %s is not one that is known%s.", phrase.Value("field", field), owner,
		phrase.Naming(phrase.AnyCluster{}, phrase.Say(": %s", phrase.Quoted("actual", value)), phrase.Phrase{})).
		Because("UnknownValue"))
	return false
}

// holds reports whether a condition is True. One that is False or Unknown is for the rule to explain.
func (c *Check) holds(n need, owner phrase.Phrase, name string, condition *inventory.Condition) bool {
	if condition == nil {
		c.lacks(n, phrase.Say("There is no condition %s in %s.", phrase.Value("field", name), owner).
			Because("NoCondition"))
		return false
	}
	if condition.Reason == inventory.ReasonOldGeneration {
		c.lacks(forProtection, phrase.Say("The condition %s in %s is about an earlier spec.",
			phrase.Value("field", name),
			owner).Because("OldGeneration"))
	}
	return c.knows(n, owner, name, condition.Status, "True", "False", "Unknown") && condition.Holds()
}
