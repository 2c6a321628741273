package dump_test

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/drtopo/dump"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

const (
	atTen  = "2026-03-01T10:00:00Z"
	atNoon = "2026-03-01T12:00:00Z"
	atOne  = "2026-03-01T13:00:00Z"
)

func madeAt(kind, name, at string) Thing {
	return Thing{"kind": kind}.Set("metadata.name", name).Set("metadata.creationTimestamp", at)
}

func gather(at string, things ...Object) string {
	record := Object{
		"kind": "Gather", "metadata": Object{"name": "hub"}, "hub": "https://hub", "time": at,
		"listed": []string{"ManagedCluster"},
	}
	return asJSON(list("List", append(things, record)...))
}

// readEitherWay reads the sources in both orders, which must give the same.
func readEitherWay(t *testing.T, sources ...string) (dump.Result, []string) {
	t.Helper()
	result, warnings, err := read(t, "", sources...)
	require.NoError(t, err)
	slices.Reverse(sources)
	reversed, _, err := read(t, "", sources...)
	require.NoError(t, err)
	require.Equal(t, result.Moment, reversed.Moment)
	require.Equal(t, result.Fleet.Facts(), reversed.Fleet.Facts())
	return result, warnings
}

func TestOnlyTheHubsClockSetsTheMoment(t *testing.T) {
	conditions := func(status string) []Object {
		return []Object{{"type": "Any", "status": status, "lastTransitionTime": atNoon}}
	}
	for _, c := range []struct {
		kind, field string
		value       any
		want        string
	}{
		{"DRPlacementControl", "status.lastUpdateTime", atNoon, atNoon},
		{"DRPlacementControl", "status.actionStartTime", atNoon, atNoon},
		{"DRPlacementControl", "status.conditions", conditions("True"), atNoon},
		{"DRPlacementControl", "status.lastGroupSyncTime", atNoon, atTen},
		{"DRPlacementControl", "status.lastKubeObjectProtectionTime", atNoon, atTen},
		{"DRPlacementControl", "status.resourceConditions.conditions", conditions("True"), atTen},
		{"ManagedCluster", "status.conditions", conditions("Unknown"), atNoon},
		{"ManagedCluster", "status.conditions", conditions("True"), atTen},
		{"ManagedCluster", "spec.taints", []Object{{"key": "any", "timeAdded": atNoon}}, atNoon},
		{"ManagedClusterAddOn", "status.conditions", conditions("True"), atTen},
		{"StorageReport", "metadata.managedFields", []Object{{"time": atNoon}}, atNoon},
		{"StorageReport", "spec.changedAt", atNoon, atTen},
		{"StorageReport", "status.conditions", conditions("True"), atTen},
	} {
		object := madeAt(c.kind, "odf-topology", atTen).Set("metadata.namespace", "east").Set(c.field, c.value)
		object = object.Set("spec.openShiftID", "any") // An empty report is not read.
		result, _, err := read(t, asJSON(object), "-")
		require.NoError(t, err, c)
		require.Equal(t, c.want, result.Moment.Format(time.RFC3339), c)
	}
}

func TestTheNewestFileSetsTheMoment(t *testing.T) {
	const mustGather = "2026-03-01 13:00:00.5 +0100 CET m=+0.2\n2026-03-01 13:40:00.1 +0100 CET m=+2399.8\n"
	east := madeAt("ManagedCluster", "east", atTen)
	spokeInfo := asJSON(madeAt("ConfigMap", "odf-info", atOne))
	for name, c := range map[string]struct {
		files tree
		want  string
	}{
		"two gathers": {tree{"a": gather(atNoon, east), "b": gather(atTen, east)}, atNoon},
		"a gather, and a newer object": {
			tree{"a": gather(atNoon, east), "b": asJSON(madeAt("ManagedCluster", "west", atOne))}, atOne,
		},
		"a must-gather": {tree{"a/timestamp": mustGather, "a/image/east.json": asJSON(east)}, atNoon},
		"a packed must-gather": {
			tree{"a": tree{"mg/timestamp": mustGather, "mg/image/east.json": asJSON(east)}.tarGz()}, atNoon,
		},
		"a must-gather that was run again": {
			tree{
				"a/timestamp": "2026-02-01 09:00:00 +0000 UTC\r\n2026-02-01 09:10:00 +0000 UTC\r\n" + mustGather,
				"a/east.json": asJSON(east),
			}, atNoon,
		},
		"an object from during a must-gather": {
			tree{"a/timestamp": mustGather, "a/west.json": asJSON(madeAt("ManagedCluster", "west", atOne))}, atOne,
		},
		"a spoke's must-gather": {
			tree{"a": asJSON(east), "east/timestamp": mustGather, "east/info.json": spokeInfo}, atTen,
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.files.enter(t)
			sources, err := filepath.Glob("*")
			require.NoError(t, err)
			result, _ := readEitherWay(t, sources...)
			require.Equal(t, c.want, result.Moment.Format(time.RFC3339))
		})
	}
}

func TestANewerGatherReplacesAnOlderOne(t *testing.T) {
	east := func(uid string) Thing { return madeAt("ManagedCluster", "east", atTen).Set("metadata.uid", uid) }
	tree{
		"new": gather(atNoon, east("made-again")),
		"old": gather(atTen, east("first"), madeAt("ManagedCluster", "deleted", atTen),
			madeAt("DRCluster", "east", atTen)),
	}.enter(t)
	result, warnings := readEitherWay(t, "new", "old")
	require.Equal(t, map[string]int{"ManagedCluster": 1, "DRCluster": 1}, result.Objects)
	require.Zero(t, result.Damaged)
	require.Len(t, warnings, 1)
	require.Regexp(t, "gathered over an hour before the rest.*: old$", warnings[0])
}

func TestCopiesWithNoVersionCountByTheirFilesMoment(t *testing.T) {
	east := func(at string) string {
		return asJSON(madeAt("ManagedCluster", "east", at).Set("metadata.labels", Object{"saved": at}))
	}
	tree{"a": east(atNoon), "b": east(atTen)}.enter(t)
	result, _ := readEitherWay(t, "a", "b")
	newer, _ := readEitherWay(t, "a")
	require.Equal(t, newer.Fleet.Facts(), result.Fleet.Facts())
}
