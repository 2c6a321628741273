package agent

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/agent/spoke"
	"github.com/odf-topology/odf-topology/internal/odf"
)

var (
	mainKey  = odf.Key("odf", "main")
	mainFSID = fsids{"uid-main": "ceph-1"}
)

func storageCluster(name string) spoke.StorageCluster {
	return spoke.StorageCluster{Object: spoke.Object{Namespace: "odf", Name: name, UID: "uid-" + name}, Phase: "Ready"}
}

// provider has one StorageCluster, odf/main, under this version of ocs-operator.
func provider(version string, edits ...func(*spoke.Snapshot)) *spoke.Snapshot {
	s := &spoke.Snapshot{
		ClaimsServed:    true,
		Operators:       []spoke.Operator{{Namespace: "odf", Package: spoke.OCSOperator, Version: version}},
		StorageClusters: []spoke.StorageCluster{storageCluster("main")},
	}
	for _, edit := range edits {
		edit(s)
	}
	return s
}

func ignored(s *spoke.Snapshot) { s.StorageClusters[0].Phase = "Ignored" }

func withClaim(claim *spoke.Claim) func(*spoke.Snapshot) {
	return func(s *spoke.Snapshot) { s.Claim = claim }
}

// written is a provider's odf-info with the content that the agent gives it.
func written(t *testing.T, labelled bool, writers ...string) *spoke.ConfigMap {
	info := infoIn("odf", writers...)
	var err error
	info.Labelled = labelled
	info.Data, err = renderInfo(provider("4.16.3"), mainFSID)
	require.NoError(t, err)
	return &info
}

func actionOf(c *change) action {
	if c == nil {
		return ""
	}
	return c.action
}
