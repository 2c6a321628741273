package store

import (
	"reflect"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// A change of a cluster's ObservedAt alone is a small row of cluster_observations, and leaves its row of clusters open.

const (
	insertObservations = `INSERT INTO cluster_observations (key, observed_at, revision)
		SELECT *, $3 FROM unnest($1::text[], $2::timestamptz[])`
	// observedAt reads the column of a row f of clusters as it was at revision as_of.
	observedAt = `COALESCE((SELECT o.observed_at FROM cluster_observations o
		WHERE o.key = f.key AND o.revision > f.valid_from AND o.revision <= as_of
		ORDER BY o.revision DESC LIMIT 1), f.observed_at)`
	// observationBytes is what such a change takes on disk, with its entry in the feed.
	observationBytes = 320
)

// isObservation reports whether a change does nothing but move a cluster's ObservedAt to another time.
func isObservation(change inventory.Change) bool {
	before, wasCluster := change.Before.(*inventory.Cluster)
	after, isCluster := change.After.(*inventory.Cluster)
	if !wasCluster || !isCluster || after.ObservedAt == nil {
		return false
	}
	retimed := *before
	retimed.ObservedAt = after.ObservedAt
	return reflect.DeepEqual(&retimed, after)
}
