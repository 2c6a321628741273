package facts

import (
	"reflect"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// ShareWith swaps the large parts of an object that has just been decoded for their equals in a fleet. A replica that
// has read the database and lists the hub would otherwise hold them twice.
func ShareWith(known *inventory.Fleet, decoded any) {
	switch object := decoded.(type) {
	case *managedCluster:
		if cluster := known.Cluster(object.Name); cluster != nil {
			share(&object.labels, cluster.Labels)
			share(&object.claims, cluster.Claims)
		}
	case *report:
		if cluster := known.Cluster(object.Cluster); cluster != nil {
			share(&object.agent, cluster.Agent)
		}
		shareFacts(known, object.content.providers)
		shareFacts(known, object.content.clients)
	}
}

func share[T any](own *T, known T) {
	if reflect.DeepEqual(*own, known) {
		*own = known
	}
}

func shareFacts[T inventory.Fact](known *inventory.Fleet, facts []T) {
	for i, fact := range facts {
		facts[i] = known.Own(fact).(T)
	}
}
