//go:build ramen

package ramen

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/lab"
	. "github.com/odf-topology/odf-topology/test/harness/recording"
)

// outAndBack loses east, and follows our own scripts to west and home again.
func outAndBack(r *run) {
	r.protect()
	r.outage()
	r.decide()
	r.followRunbook("--down")
	require.Equal(r.t, r.Metro, r.East.Truth().Fenced)
	r.ends(Whole)

	r.East.Repair(lab.S3)
	r.East.Up()
	r.enter(Returning)
	r.settle(5 * r.ViewDelay())
	r.followRunbook(East, "--back")
	r.awaitProtection(r.West)
	r.mark(Returned)
	east, west := r.East.Truth(), r.West.Truth()
	require.Equal(r.t, Cluster{
		Up: true, Group: &Group{Spec: "primary", State: "Primary"}, Workload: "Running",
		PVCs: []PVC{{Name: "data", Phase: "Bound", HasData: true}, {Name: "logs", Phase: "Bound", HasData: true}},
	}, east)
	require.Empty(r.t, west.Workload)
	r.expectHealthyOn(r.East)
}

func TestHealthy(t *testing.T) {
	play(t, []scenario{
		{name: "healthy-managed", since: "4.18", story: outAndBack},
		{name: "healthy-discovered", since: "4.18", app: lab.Application{Discovered: true}, story: outAndBack},
		{name: "healthy-metro", since: "4.18", lab: lab.Options{Metro: true}, story: outAndBack},
		{name: "healthy-slow-views", lab: lab.Options{ViewInterval: 30 * time.Second}, story: outAndBack},
		{name: "healthy-recipe", app: lab.Application{Discovered: true, Recipe: true}, story: outAndBack},
		{
			name: "healthy-volsync", lab: lab.Options{CephFS: true}, app: lab.Application{Class: lab.FileClass},
			story: outAndBack,
		},
		{
			name: "healthy-consistency-group", lab: lab.Options{ConsistencyGroups: true},
			story: func(r *run) {
				outAndBack(r)
				require.Equal(r.t, 1, r.East.Count("VolumeGroupReplication"), "one group has both volumes")
				require.Zero(r.t, r.East.Count("VolumeReplication"))
			},
		},
	})
}
