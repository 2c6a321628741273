package aggregate

import "time"

// Condition is a Kubernetes condition of an object on the hub. A nil one is absent, or was not stored by an earlier
// release. While it is True it has no reason or message, so that a message that ticks is no change.
type Condition struct {
	Status  string     `json:"status"`
	Reason  string     `json:"reason"`
	Message string     `json:"message"`
	Since   *time.Time `json:"since"`
}

// The reasons of Ramen's conditions that the rules tell apart.
const (
	reasonError       = "Error"
	reasonProgressing = "Progressing"
	reasonNoDRCluster = "DRClusterNotFound"
	reasonConflict    = "DRPolicyConflictFound"
)

// fails is true of a condition that is False or Unknown.
func (c *Condition) fails() bool { return c != nil && c.Status != "True" }

func (c *Condition) holds() bool { return c != nil && c.Status == "True" }

func (c *Condition) failsWith(reason string) bool { return c.fails() && c.Reason == reason }

// WithoutMessages returns a fact without the words of upstream conditions, which may name any application.
func WithoutMessages(fact Fact) Fact {
	switch fact := fact.(type) {
	case *Cluster:
		bare := *fact
		bare.Network = bare.Network.withoutMessage()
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
