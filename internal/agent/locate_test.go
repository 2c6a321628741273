package agent

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/agent/spoke"
)

func infoIn(namespace string, writers ...string) spoke.ConfigMap {
	return spoke.ConfigMap{
		Shared: spoke.Shared{Object: spoke.Object{Namespace: namespace, Name: "odf-info"}, Writers: writers},
	}
}

func claimOn(namespace, writer string) *spoke.Claim {
	return &spoke.Claim{Value: namespace + "/odf-info", Shared: spoke.Shared{Writers: []string{writer}}}
}

func TestLocate(t *testing.T) {
	operator := []spoke.Operator{{Namespace: "odf", Package: spoke.OCSOperator, Version: "4.20.0"}}
	infos := func(all ...spoke.ConfigMap) []spoke.ConfigMap { return all }
	both := []string{"a", "b"}
	for name, c := range map[string]struct {
		cluster   spoke.Snapshot
		allowed   []string
		want      string
		ambiguous bool
	}{
		"none by its name alone":      {cluster: spoke.Snapshot{Infos: infos(infoIn("a"))}},
		"none by its namespace alone": {cluster: spoke.Snapshot{Infos: infos(infoIn(usualNamespace))}},
		"none by its field manager": {
			cluster: spoke.Snapshot{Infos: infos(infoIn("a", operatorManager), infoIn("b", agentManager))},
		},
		"none by our own claim": {
			cluster: spoke.Snapshot{Infos: infos(infoIn("a")), Claim: claimOn("a", agentManager)},
		},
		"none that ODF has left": {
			cluster: spoke.Snapshot{Infos: infos(infoIn("a", agentManager)), Claim: claimOn("a", agentManager)},
		},
		"the claim's, with no operator": {
			cluster: spoke.Snapshot{Infos: infos(infoIn("a"), infoIn("b")), Claim: claimOn("b", "admin")}, want: "b",
		},
		"the one that the claim names": {
			cluster: spoke.Snapshot{
				Infos: infos(infoIn("a"), infoIn("odf")), Operators: operator, Claim: claimOn("a", "admin"),
			}, want: "a",
		},
		"the operator's, over our claim": {
			cluster: spoke.Snapshot{
				Infos: infos(infoIn("a"), infoIn("odf")), Operators: operator, Claim: claimOn("a", agentManager),
			}, want: "odf",
		},
		"the usual namespace": {
			cluster: spoke.Snapshot{Infos: infos(infoIn("a"), infoIn(usualNamespace))},
			allowed: []string{"a", usualNamespace}, want: usualNamespace,
		},
		"the one that ocs-operator wrote": {
			cluster: spoke.Snapshot{Infos: infos(infoIn("a"), infoIn("b", operatorManager))}, allowed: both, want: "b",
		},
		"no newcomer displaces the first": {
			cluster: spoke.Snapshot{Infos: infos(infoIn("a"), infoIn("b")), Claim: claimOn("b", agentManager)},
			allowed: both, want: "b",
		},
		"no decoy beside an operator": {
			cluster: spoke.Snapshot{Infos: infos(infoIn("a", operatorManager)), Operators: operator},
		},
		"no decoy beside a claim": {
			cluster: spoke.Snapshot{Infos: infos(infoIn("a")), Claim: claimOn("odf", operatorManager)},
		},
		"no guess between two": {
			cluster: spoke.Snapshot{Infos: infos(infoIn("a"), infoIn("b"))}, allowed: both, ambiguous: true,
		},
		"only in the allowed namespaces": {
			cluster: spoke.Snapshot{Infos: infos(infoIn("a"), infoIn("b"))}, allowed: []string{"b"}, want: "b",
		},
	} {
		t.Run(name, func(t *testing.T) {
			found := locate(&c.cluster, Settings{Namespaces: c.allowed})
			require.Equal(t, c.ambiguous, found.ambiguous)
			if c.want == "" {
				require.Nil(t, found.reported())
				return
			}
			require.NotNil(t, found.reported())
			require.Equal(t, c.want, found.reported().Namespace)
		})
	}
}

func TestOperatorWritesInfo(t *testing.T) {
	ocs := func(version string) spoke.Operator {
		return spoke.Operator{Package: spoke.OCSOperator, Version: version}
	}
	odf := spoke.Operator{Package: spoke.ODFOperator, Version: "4.17.0"}
	for _, c := range []struct {
		installed []spoke.Operator
		want      bool
	}{
		{nil, false},
		{[]spoke.Operator{ocs("4.9.15")}, false},
		{[]spoke.Operator{ocs("nightly")}, false},
		{[]spoke.Operator{ocs("4.17.0-95.stable")}, true},
		{[]spoke.Operator{ocs("5.0.0")}, true},
		{[]spoke.Operator{ocs("4.16.9"), ocs("4.17.0-rhodf")}, true},
		{[]spoke.Operator{odf}, true},
		{[]spoke.Operator{odf, ocs("4.16.9")}, false},
	} {
		require.Equal(t, c.want, operatorWritesInfo(&spoke.Snapshot{Operators: c.installed}), "%v", c.installed)
	}
}

func TestRecreatedStorageClusterDoesNotInheritAnFSID(t *testing.T) {
	cluster := spoke.StorageCluster{Object: spoke.Object{Namespace: "odf", Name: "main", UID: "old"}}
	snapshot := &spoke.Snapshot{StorageClusters: []spoke.StorageCluster{cluster}}
	known := fsids{"old": "ceph-1"}
	data, err := renderInfo(snapshot, known)
	require.NoError(t, err)
	written := &spoke.ConfigMap{Data: data}
	require.Equal(t, known, fsids{}.updated(snapshot, written))

	snapshot.StorageClusters[0].UID = "new"
	require.Equal(t, fsids{"new": ""}, known.updated(snapshot, written))
}
