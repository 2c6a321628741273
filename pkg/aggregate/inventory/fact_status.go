package inventory

import "time"

// Condition is a Kubernetes condition of an object on the hub. A nil one is absent, or was not stored by an earlier
// release. While it is True it has no words of its own, so that a message that ticks is no change.
type Condition struct {
	Status  string     `json:"status"`
	Reason  string     `json:"reason"`
	Message string     `json:"message"`
	Since   *time.Time `json:"since"`
}

// The reasons of Ramen's conditions that the rules tell apart.
const (
	ReasonError       = "Error"
	ReasonProgressing = "Progressing"
	ReasonNoDRCluster = "DRClusterNotFound"
	ReasonConflict    = "DRPolicyConflictFound"
)

// ReasonOldGeneration marks a condition that was True of an earlier spec.
const ReasonOldGeneration = "OldGeneration"

// Fails is true of a condition that is False or Unknown. One with any other status neither fails nor holds.
func (c *Condition) Fails() bool { return c != nil && (c.Status == "False" || c.Status == "Unknown") }

func (c *Condition) Holds() bool { return c != nil && c.Status == "True" }

func (c *Condition) FailsWith(reason string) bool { return c.Fails() && c.Reason == reason }

// WithoutMessages returns a fact without the words of upstream conditions, which may name any application, and
// without the names of namespaces and PVCs.
func WithoutMessages(fact Fact) Fact {
	switch fact := fact.(type) {
	case *Cluster:
		bare := *fact
		bare.Network = bare.Network.withoutMessage()
		if fact.Agent != nil {
			bare.Agent = new(*fact.Agent)
			bare.Agent.Protection = fact.Agent.Protection.withoutNames()
		}
		if fact.LostReport != nil {
			bare.LostReport = new(*fact.LostReport)
			bare.LostReport.Protection = fact.LostReport.Protection.withoutNames()
		}
		return &bare
	case *MirrorPeer:
		bare := *fact
		bare.Message, bare.Failure = "", bare.Failure.withoutMessage()
		return &bare
	case *DRPolicy:
		bare := *fact
		bare.Validation = bare.Validation.withoutMessage()
		return &bare
	case *DRCluster:
		bare := *fact
		bare.Validation, bare.CIDRValidation = bare.Validation.withoutMessage(), bare.CIDRValidation.withoutMessage()
		bare.FenceFailure = bare.FenceFailure.withoutMessage()
		return &bare
	}
	return fact
}

func (c *Condition) withoutMessage() *Condition {
	if c == nil {
		return nil
	}
	return &Condition{Status: c.Status, Reason: c.Reason, Since: c.Since}
}
