package inventory

import (
	"time"

	"github.com/odf-topology/odf-topology/api"
)

// The types of a CollectorCondition.
const (
	// ConditionNotListed has a Kubernetes kind as its subject. The facts that rest on that kind are stale.
	ConditionNotListed = "NotListed"
	// ConditionNotInFiles has a Kubernetes kind as its subject. The files hold no such object, which proves nothing.
	ConditionNotInFiles = "NotInFiles"
	// ConditionNotServed has a Kubernetes kind as its subject. The hub lacks its CRD, so a count of zero is no good
	// news.
	ConditionNotServed = "NotServed"
	// ConditionThrottled has a cluster as its subject. Its large edits are stored late.
	ConditionThrottled = "Throttled"
)

// CollectorCondition says that the collector is behind the hub in one respect. It is a fact, so that every replica
// knows it, and the past does too.
type CollectorCondition struct {
	Type    string `json:"type"`
	Subject string `json:"subject"`
	// Since is when the subject was last known to be current. It is nil if it never was.
	Since   *time.Time `json:"since"`
	Message string     `json:"message"`
}

func (*CollectorCondition) Kind() api.FactKind { return api.FactKindCollectorCondition }
func (c *CollectorCondition) Key() string      { return c.Type + "/" + c.Subject }

func (c *CollectorCondition) Mentions() []string {
	if c.Type == ConditionThrottled {
		return []string{c.Subject}
	}
	return nil
}

func (c *CollectorCondition) links() []link { return clusterLinks(c.Mentions()...) }

func (c *CollectorCondition) index(f *Fleet, present bool) {
	f.conditions.set(c.Type, c.Subject, c, present)
}
