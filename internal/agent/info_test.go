package agent

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/agent/spoke"
	"github.com/odf-topology/odf-topology/internal/odf"
)

func TestPlanInfo(t *testing.T) {
	old, upgraded, ours := provider("4.16.3"), provider("4.17.0-rhodf"), written(t, true, agentManager)
	edited := written(t, true, "kubectl")
	for name, c := range map[string]struct {
		cluster *spoke.Snapshot
		info    *spoke.ConfigMap
		allowed []string
		want    action
	}{
		"missing on an old ODF":             {cluster: old, want: create},
		"missing where the operator writes": {cluster: upgraded},
		"missing in a forbidden namespace":  {cluster: old, allowed: []string{"other"}},
		"missing with nothing to list":      {cluster: provider("4.16.3", ignored)},
		"ours and right":                    {cluster: old, info: ours},
		"ours without the label":            {cluster: old, info: written(t, false, agentManager), want: update},
		"ours and out of date":              {cluster: provider("4.16.4"), info: ours, want: update},
		"ours after a person took the keys": {cluster: provider("4.16.4"), info: edited, want: update},
		"ours with nothing to list":         {cluster: provider("4.16.3", ignored), info: ours, want: remove},
		"a person's with nothing to list":   {cluster: provider("4.16.3", ignored), info: written(t, false, "kubectl")},
		"ours until the operator writes":    {cluster: upgraded, info: ours},
		"taken before the CSV shows":        {cluster: old, info: written(t, true, operatorManager), want: unlabel},
		"taken under another name":          {cluster: upgraded, info: written(t, true, "manager"), want: unlabel},
		"handed over":                       {cluster: old, info: written(t, false, agentManager, operatorManager)},
	} {
		t.Run(name, func(t *testing.T) {
			planned, err := planInfo(c.cluster, c.info, mainFSID, Settings{Namespaces: c.allowed})
			require.NoError(t, err)
			require.Equal(t, c.want, actionOf(planned))
			if planned != nil {
				require.Equal(t, "odf/odf-info", planned.target.Path())
			}
		})
	}
}

func TestAnUpdateDeletesStrayKeysAndNeedsTheVersionThatWasSeen(t *testing.T) {
	info := written(t, true, agentManager)
	info.Data["stray"], info.ResourceVersion = "text", "7"
	planned, err := planInfo(provider("4.16.3"), info, mainFSID, Settings{})
	require.NoError(t, err)
	require.Equal(t, map[string]any{"stray": nil, mainKey: info.Data[mainKey]}, planned.content["data"])
	require.Equal(t, "7", planned.target.ResourceVersion)
}

func TestInfoListsOnlyItsOwnClientsThatHaveAnID(t *testing.T) {
	s := provider("4.16.3")
	s.Consumers = []spoke.Consumer{
		{Namespace: "odf", ClientName: "known", ClusterID: "id-1"},
		{Namespace: "odf", ClientName: "onboarding"},
		{Namespace: "other", ClientName: "foreign", ClusterID: "id-2"},
	}
	info := describe(s, s.StorageClusters[0], "")
	require.Equal(t, []odf.Client{{Name: "known", ClusterID: "id-1"}}, info.Clients)
}

func TestFSIDs(t *testing.T) {
	ceph := func(name, fsid string) *spoke.Snapshot {
		s := provider("4.16.3")
		s.CephClusters = []spoke.CephCluster{{Namespace: "odf", Name: name + "-cephcluster", FSID: fsid}}
		return s
	}
	info, garbled := written(t, true), &spoke.ConfigMap{Data: map[string]string{mainKey: "{"}}
	known := fsids{"uid-main": "remembered", "uid-deleted": "forgotten"}
	for want, got := range map[string]fsids{
		"now":        known.updated(ceph("main", "now"), info),
		"remembered": known.updated(ceph("main", ""), info),
		"ceph-1":     fsids{}.updated(ceph("other", "another's"), info),
		"":           fsids{}.updated(ceph("main", ""), garbled),
	} {
		require.Equal(t, fsids{"uid-main": want}, got)
	}
}
