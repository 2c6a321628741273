package inventory

import (
	"errors"
	"fmt"
	"time"

	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
)

// The subjects of ConditionNotListed that leave no mark on a cluster's own facts.
const (
	KindMirrorPeer  = "MirrorPeer"
	KindDRPolicy    = "DRPolicy"
	KindDRCluster   = "DRCluster"
	KindApplication = "DRPlacementControl"
	KindOperator    = "ClusterServiceVersion"
	KindClientInfo  = "ConfigMap"
)

const (
	KindCluster = "ManagedCluster"
	KindReport  = "StorageReport"
	KindAddon   = "ManagedClusterAddOn"
	KindView    = "ManagedClusterView"
)

// The kinds that tell more of an application. KindGroup stands for Ramen's views of them.
const (
	KindGroup     = "VolumeReplicationGroup"
	KindPlacement = "Placement"
)

// ErrNeverListed is the answer to a question about objects that the collector has never been able to list.
var ErrNeverListed = errors.New("the collector has never been able to list")

// NotListed gives the conditions of the kinds that cannot be listed.
func (f *Fleet) NotListed() []*CollectorCondition { return f.ConditionsOf(ConditionNotListed) }

func (f *Fleet) NotListedAmong(kinds ...string) (found []*CollectorCondition) {
	for _, kind := range kinds {
		if condition := f.Condition(ConditionNotListed, kind); condition != nil {
			found = append(found, condition)
		}
	}
	return found
}

func (f *Fleet) neverListed(kinds ...string) error {
	for _, condition := range f.NotListedAmong(kinds...) {
		if condition.Since == nil {
			return fmt.Errorf("%w %s objects", ErrNeverListed, condition.Subject)
		}
	}
	return nil
}

func (f *Fleet) NotInFiles(kind string) bool {
	return f.Condition(ConditionNotInFiles, kind) != nil
}

// KnowsAll reports whether an object of this kind that is not in the snapshot does not exist.
func (f *Fleet) KnowsAll(kind string) bool {
	return !f.NotInFiles(kind) && f.Condition(ConditionNotListed, kind) == nil
}

// KnowsAllPairs reports whether a cluster that is in no pair of the snapshot is in none.
func (f *Fleet) KnowsAllPairs() bool { return f.KnowsAll(KindMirrorPeer) && f.KnowsAll(KindDRPolicy) }

// lacksSources is true if nothing at hand could tell of any cluster's storage.
func (f *Fleet) lacksSources() bool {
	return f.conditions.tree.Len() > 0 && !f.KnowsAll(KindReport) && !f.KnowsAll(KindView)
}

// HasApplicationKind is false if the hub does not serve DRPlacementControls, or files hold none.
func (f *Fleet) HasApplicationKind() bool {
	return !f.NotInFiles(KindApplication) && f.Condition(ConditionNotServed, KindApplication) == nil
}

// CheckApplicationsKnown fails with ErrNeverListed if an empty list of applications would mean nothing.
func (f *Fleet) CheckApplicationsKnown() error { return f.neverListed(KindApplication) }

// CheckPoliciesKnown fails with ErrNeverListed if an empty list of policies would mean nothing.
func (f *Fleet) CheckPoliciesKnown() error { return f.neverListed(KindDRPolicy) }

// CheckPairsKnown fails with ErrNeverListed if an empty list of pairs would mean nothing.
func (f *Fleet) CheckPairsKnown() error { return f.neverListed(KindMirrorPeer, KindDRPolicy) }

// DRCollectedAt is when all facts about DR and MCO were last known to be current, given the collector's heartbeat.
func (f *Fleet) DRCollectedAt(heartbeat *time.Time) *time.Time {
	kinds := []string{KindMirrorPeer, KindDRPolicy, KindDRCluster, KindApplication, KindOperator, KindClientInfo}
	for _, condition := range f.NotListedAmong(kinds...) {
		heartbeat = generic.Earliest(heartbeat, condition.Since)
	}
	return heartbeat
}
