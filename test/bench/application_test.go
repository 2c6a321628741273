//go:build integration

package bench

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/odf-topology/odf-topology/test/harness/recording"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

const applicationNamespace = "openshift-dr-ops"

// application is a discovered one with two volumes, its Placement, and Ramen's view of its group on each cluster.
type application struct {
	name, home, peer string
	// syncedAt is also the time of the last capture.
	syncedAt time.Time
}

func realApplication(name, home, peer string, syncedAt time.Time) application {
	return application{name, home, peer, syncedAt}
}

func (a application) Objects() []story.Object {
	control := a.control()
	return []story.Object{
		control.Placement().Set("spec.numberOfClusters", 1).
			Annotated("cluster.open-cluster-management.io/experimental-scheduling-disable", "true"),
		a.view(a.home), a.view(a.peer), control,
	}
}

func stamp(at time.Time) string { return at.UTC().Format(time.RFC3339) }

// recordedGroups are a primary and a secondary group as the real Ramen wrote them, with a mark for what differs
// between applications.
var recordedGroups = sync.OnceValue(func() map[bool]string {
	recorded, err := recording.Load("4.22", "healthy-discovered")
	if err != nil {
		panic(err)
	}
	steady, _ := recorded.Last(recording.Steady)
	groups := map[bool]string{}
	for _, object := range steady.Hub {
		var view struct {
			Metadata struct{ Name, Namespace string }
			Status   struct{ Result json.RawMessage }
		}
		if json.Unmarshal(object, &view) == nil && strings.HasSuffix(view.Metadata.Name, "-vrg-mcv") {
			group := regexp.MustCompile(`("last(?:Group)?SyncTime"):"[^"]+"`).
				ReplaceAllString(string(view.Status.Result), `$1:"SYNCED"`)
			groups[view.Metadata.Namespace == recording.East] = regexp.MustCompile(`("(?:start|end)Time"):"[^"]+"`).
				ReplaceAllString(group, `$1:"CAPTURED"`)
		}
	}
	return groups
})

func (a application) view(cluster string) story.Thing {
	group := strings.NewReplacer(`"shop"`, strconv.Quote(a.name), recording.East, a.home, recording.West, a.peer,
		`"1m`, `"5m`, "SYNCED", stamp(a.syncedAt), "CAPTURED", stamp(a.syncedAt)).
		Replace(recordedGroups()[cluster == a.home])
	return story.Thing{
		"apiVersion": "view.open-cluster-management.io/v1beta1", "kind": "ManagedClusterView",
		"metadata": story.Object{
			"namespace": cluster, "name": a.name + "-" + applicationNamespace + "-vrg-mcv",
			"labels": story.Object{"ramendr.openshift.io/created-by-ramen": "true"},
		},
	}.Annotated("drplacementcontrol.ramendr.openshift.io/drpc-name", a.name).
		Annotated("drplacementcontrol.ramendr.openshift.io/drpc-namespace", applicationNamespace).
		Set("spec.scope", story.Object{"kind": "VolumeReplicationGroup", "namespace": applicationNamespace,
			"name": a.name}).
		Reports("Processing", "True", "GetResourceProcessing", "", story.Morning).
		Set("status.result", json.RawMessage(group))
}

func (a application) control() story.Thing {
	group := holding(story.Thing{}, "PVCs in the VolumeReplicationGroup are ready for use",
		"DataReady", "DataProtected", "ClusterDataReady", "ClusterDataProtected").
		Set("status.resourceMeta", story.Object{
			"kind": "VolumeReplicationGroup", "name": a.name, "namespace": applicationNamespace, "generation": 1,
			"resourceVersion": "48211907", "protectedpvcs": []string{"data", "logs"},
		})
	control := story.Application(a.name, a.home, a.peer).Alone().SyncedAt(a.syncedAt.UTC().Truncate(time.Second)).
		Set("metadata.namespace", applicationNamespace).
		Set("spec.placementRef.kind", "Placement").Set("spec.pvcSelector.matchLabels.app", a.name).
		Set("spec.protectedNamespaces", []string{a.name}).Set("spec.kubeObjectProtection.captureInterval", "5m").
		Set("status.observedGeneration", 1).Set("status.lastKubeObjectProtectionTime", stamp(a.syncedAt)).
		Set("status.actionStartTime", story.Morning).Set("status.actionDuration", "21.04s").
		Set("status.lastGroupSyncDuration", "2s").Set("status.lastGroupSyncBytes", 18452480).
		Set("status.preferredDecision", story.Object{"clusterName": a.home, "clusterNamespace": a.home}).
		Set("status.resourceConditions", group["status"])
	return holding(holding(control, "Initial deployment completed", "Available"),
		fmt.Sprintf("VolumeReplicationGroup (%s/%s) on cluster %s is protecting required resources and data",
			applicationNamespace, a.name, a.home), "Protected")
}
