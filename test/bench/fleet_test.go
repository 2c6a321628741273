//go:build integration

// Package bench measures the service at scale, each figure beside its baseline from the same run.
package bench

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

const fleetSize = 3500

func name(i int) string { return fmt.Sprintf("cluster-%05d", i) }

// cluster builds the fleet. Of every ten: a provider, its four remote clients, three internal, and two external on one
// Ceph.
func cluster(i int) *story.Cluster {
	var c *story.Cluster
	switch place := i % 10; {
	case place == 0:
		c = story.Provider(name(i), name(i+1), name(i+2), name(i+3), name(i+4))
	case place <= 4:
		c = story.Plain(name(i))
	case place <= 7:
		c = story.Provider(name(i))
	default:
		c = story.External(name(i), fmt.Sprint("stretched-", i/10))
	}
	c.ByView = true
	c.Labels = map[string]string{
		"name": c.Name, "cloud": "BareMetal", "vendor": "OpenShift", "openshiftVersion": "4.21.3",
		"openshiftVersion-major-minor":                          "4.21",
		"cluster.open-cluster-management.io/clusterset":         "default",
		"feature.open-cluster-management.io/addon-work-manager": "available",
	}
	c.Claims = map[string]string{
		"id.k8s.io": c.ID, "kubeversion.open-cluster-management.io": "v1.34.1",
		"platform.open-cluster-management.io": "BareMetal",
		"product.open-cluster-management.io":  "OpenShift", "version.openshift.io": "4.21.3",
		"consoleurl.cluster.open-cluster-management.io": "https://console-openshift-console.apps." + c.Name +
			".example.test",
	}
	return c
}

// drObjects pairs every other ten with the next: two client pairs on one provider link, and one Metro pair, each with
// two applications.
func drObjects() (parts story.Parts) {
	for i := 0; i < fleetSize; i += 20 {
		for _, pair := range [][2]string{
			{name(i + 1), name(i + 11)}, {name(i + 2), name(i + 12)}, {name(i + 8), name(i + 9)},
		} {
			a, b := pair[0], pair[1]
			if a == name(i+8) {
				parts = append(parts, story.MetroPeering(a, b), story.Policy(a, b, "0m"))
			} else {
				parts = append(parts, story.Peering(a, b), story.Policy(a, b, "5m"))
			}
			parts = append(parts, story.Application("shop-"+a, a, b), story.Application("mail-"+a, a, b))
		}
	}
	return parts
}

// create is quicker than apply, which matters for thousands of objects.
func create(b *testing.B, hub *apiserver.Server, parts story.Parts) {
	var group errgroup.Group
	group.SetLimit(8)
	for _, part := range parts {
		group.Go(func() error {
			objects, err := apiserver.Parse(story.Manifests(part))
			if err != nil {
				return err
			}
			for _, object := range objects {
				if object.GetNamespace() != "" {
					if err := hub.EnsureNamespace(b.Context(), object.GetNamespace()); err != nil {
						return err
					}
				}
				created, err := hub.ClientFor(object).Create(b.Context(), object, metav1.CreateOptions{})
				if err == nil && object.Object["status"] != nil {
					created.Object["status"] = object.Object["status"]
					_, err = hub.ClientFor(object).UpdateStatus(b.Context(), created, metav1.UpdateOptions{})
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	require.NoError(b, group.Wait())
}
