package aggregate

import (
	"errors"
	"fmt"
	"time"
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

const (
	kindCluster = "ManagedCluster"
	kindReport  = "StorageReport"
	kindAddon   = "ManagedClusterAddOn"
	kindView    = "ManagedClusterView"
)

// ErrNeverListed is the answer to a question about objects that the collector has never been able to list.
var ErrNeverListed = errors.New("the collector has never been able to list")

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

func (f *Fleet) notInFiles(kind string) bool {
	return f.conditions.get(ConditionNotInFiles, kind) != nil
}

// knowsAll reports whether an object of this kind that is not in the snapshot does not exist.
func (f *Fleet) knowsAll(kind string) bool {
	return !f.notInFiles(kind) && f.conditions.get(ConditionNotListed, kind) == nil
}

// HasApplicationKind is false if the hub does not serve DRPlacementControls, or files hold none.
func (f *Fleet) HasApplicationKind() bool {
	return !f.notInFiles(kindApplication) && f.conditions.get(ConditionNotServed, kindApplication) == nil
}

// CheckApplicationsKnown fails with ErrNeverListed if an empty list of applications would mean nothing.
func (f *Fleet) CheckApplicationsKnown() error { return f.neverListed(kindApplication) }

// CheckPoliciesKnown fails with ErrNeverListed if an empty list of policies would mean nothing.
func (f *Fleet) CheckPoliciesKnown() error { return f.neverListed(kindDRPolicy) }

// CheckPairsKnown fails with ErrNeverListed if an empty list of pairs would mean nothing.
func (f *Fleet) CheckPairsKnown() error { return f.neverListed(kindMirrorPeer, kindDRPolicy) }

// DRCollectedAt is when all facts about DR and MCO were last known to be current, given the collector's heartbeat.
func (f *Fleet) DRCollectedAt(heartbeat *time.Time) *time.Time {
	kinds := []string{kindMirrorPeer, kindDRPolicy, kindDRCluster, kindApplication, kindOperator, kindClientInfo}
	for _, condition := range f.notListed(kinds...) {
		heartbeat = earliest(heartbeat, condition.Since)
	}
	return heartbeat
}
