package aggregate

import (
	"errors"
	"fmt"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/moment"
)

// The types of a CollectorCondition.
const (
	// ConditionNotListed has a Kubernetes kind as its subject. The facts that rest on that kind are stale.
	ConditionNotListed = "NotListed"
	// ConditionThrottled has a cluster as its subject. Its large edits are stored late.
	ConditionThrottled = "Throttled"
)

// The subjects of ConditionNotListed that leave no mark on a cluster's own facts.
const (
	kindMirrorPeer  = "MirrorPeer"
	kindDRPolicy    = "DRPolicy"
	kindDRCluster   = "DRCluster"
	kindApplication = "DRPlacementControl"
	kindOperator    = "ClusterServiceVersion"
	kindClientInfo  = "ConfigMap"
)

// ErrNeverListed is the answer to a question about objects that the collector has never been able to list.
var ErrNeverListed = errors.New("the collector has never been able to list")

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

func (c *CollectorCondition) index(f *Fleet, present bool) {
	f.conditions.set(c.Type, c.Subject, c, present)
}

// NotListed gives the conditions of the kinds that cannot be listed.
func (f *Fleet) NotListed() []*CollectorCondition { return f.conditions.members(ConditionNotListed) }

func (f *Fleet) notListed(kinds ...string) (found []*CollectorCondition) {
	for _, kind := range kinds {
		if condition := f.conditions.get(ConditionNotListed, kind); condition != nil {
			found = append(found, condition)
		}
	}
	return found
}

func (f *Fleet) neverListed(kinds ...string) error {
	for _, condition := range f.notListed(kinds...) {
		if condition.Since == nil {
			return fmt.Errorf("%w %s objects", ErrNeverListed, condition.Subject)
		}
	}
	return nil
}

// CheckPairsKnown fails with ErrNeverListed if an empty list of pairs would mean nothing.
func (f *Fleet) CheckPairsKnown() error { return f.neverListed(kindMirrorPeer, kindDRPolicy) }

// DRCollectedAt is when all facts about DR and MCO were last known to be current, given the collector's heartbeat.
func (f *Fleet) DRCollectedAt(heartbeat *time.Time) *time.Time {
	kinds := []string{kindMirrorPeer, kindDRPolicy, kindDRCluster, kindApplication, kindOperator, kindClientInfo}
	for _, condition := range f.notListed(kinds...) {
		heartbeat = moment.Earliest(heartbeat, condition.Since)
	}
	return heartbeat
}

var fleetFindingRules = []findingRule{{
	code: api.FindingCodeKindNotListed, severity: api.FindingSeverityError, whole: findNotListed,
	remedy: "Give the service the right to list and watch that kind, or fix its CRD or conversion webhook.",
}}

func findNotListed(a *audit) {
	for _, condition := range a.fleet.NotListed() {
		a.report(a.describeNotListed(condition))
	}
}

func (v View) describeNotListed(condition *CollectorCondition) string {
	message := condition.Subject + " objects cannot be listed, so nothing is known of them"
	if condition.Since != nil {
		message = fmt.Sprintf("%s objects cannot be listed, so the facts that rest on them are stale since %s",
			condition.Subject, condition.Since.Format(time.RFC3339))
	}
	if v.seesEveryCluster() && condition.Message != "" {
		message += ": " + condition.Message
	}
	return message + "."
}

func findThrottled(a *audit, s side) {
	if a.fleet.conditions.get(ConditionThrottled, s.Name) != nil {
		a.report(s.Name+" changes faster than its share of the history allows, so its large edits are stored late.", s.Name)
	}
}
