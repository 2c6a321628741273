//go:build integration

package bench

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	addonclient "open-cluster-management.io/api/client/addon/clientset/versioned"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// bareWriters keep the API server busy. More are no quicker.
const bareWriters = 16

// bareWrite is a request that is ready to send.
type bareWrite struct{ method, path, contentType, body string }

// takeBack undoes what `hub addon` wrote, and returns the writes that make it again, by cluster.
func (a *addonBench) takeBack(configured map[string]addonv1beta1.ManagedClusterAddOn) map[string][]bareWrite {
	writes := map[string][]bareWrite{}
	var undo errgroup.Group
	undo.SetLimit(bareWriters)
	addons := addonclient.NewForConfigOrDie(a.Hub.Config).AddonV1beta1()
	for cluster, addon := range a.addons() {
		writes[cluster] = statusWrites(addon)
		addon.Status = configured[cluster].Status
		undo.Go(func() error {
			_, err := addons.ManagedClusterAddOns(cluster).UpdateStatus(a.Context(), &addon, metav1.UpdateOptions{})
			return err
		})
	}
	rbac, events := rbacv1.SchemeGroupVersion, corev1.SchemeGroupVersion.WithResource("events")
	for _, resource := range []schema.GroupVersionResource{
		rbac.WithResource("roles"), rbac.WithResource("rolebindings"), apiserver.Resource("manifestworks"), events,
	} {
		objects := a.Hub.Dynamic.Resource(resource)
		list, err := objects.List(a.Context(), metav1.ListOptions{})
		require.NoError(a, err)
		count := 0
		for _, object := range list.Items {
			cluster, name := object.GetNamespace(), object.GetName()
			if _, isCluster := configured[cluster]; isCluster {
				count++
				writes[cluster] = append(writes[cluster], objectWrite(resource, object))
				undo.Go(func() error {
					return objects.Namespace(cluster).Delete(a.Context(), name, metav1.DeleteOptions{})
				})
			}
		}
		// Events are sent as time allows, so the baseline sends only those that were.
		require.True(a, resource == events || count == a.size, "%d %s", count, resource.Resource)
	}
	require.NoError(a, undo.Wait())
	return writes
}

// statusWrites are the addon framework's two patches.
func statusWrites(addon addonv1beta1.ManagedClusterAddOn) (writes []bareWrite) {
	status := addon.Status
	patches := []story.Object{
		{"supportedConfigs": status.SupportedConfigs},
		{"registrations": status.Registrations, "namespace": status.Namespace, "conditions": status.Conditions},
	}
	target := path.Join(collection(apiserver.Resource("managedclusteraddons"), addon.Namespace), addon.Name, "status")
	for _, patch := range patches {
		writes = append(writes, bareWrite{
			http.MethodPatch, target, string(types.MergePatchType), odftest.JSON(story.Object{"status": patch}),
		})
	}
	return writes
}

// objectWrite applies a Role or a RoleBinding, and creates anything else, as `hub addon` does.
func objectWrite(resource schema.GroupVersionResource, object unstructured.Unstructured) bareWrite {
	for _, field := range []string{"uid", "resourceVersion", "creationTimestamp", "generation", "managedFields"} {
		unstructured.RemoveNestedField(object.Object, "metadata", field)
	}
	target, body := collection(resource, object.GetNamespace()), odftest.JSON(object.Object)
	if resource.Group == rbacv1.GroupName {
		target = path.Join(target, object.GetName()) + "?fieldManager=bare"
		return bareWrite{http.MethodPatch, target, string(types.ApplyPatchType), body}
	}
	return bareWrite{http.MethodPost, target, "application/json", body}
}

func collection(resource schema.GroupVersionResource, namespace string) string {
	root := "/apis"
	if resource.Group == "" {
		root = "/api"
	}
	return path.Join(root, resource.Group, resource.Version, "namespaces", namespace, resource.Resource)
}

// replay sends the writes under the program's own service account. It reads nothing, and decodes no answer.
func (a *addonBench) replay(writes map[string][]bareWrite) time.Duration {
	account, err := a.Hub.ServiceAccount(a.Context(), fleet.Namespace, "odf-topology-addon")
	require.NoError(a, err)
	client, err := rest.HTTPClientFor(account)
	require.NoError(a, err)
	send := func(write bareWrite) error {
		request, err := http.NewRequestWithContext(a.Context(), write.method, account.Host+write.path,
			strings.NewReader(write.body))
		if err != nil {
			return err
		}
		request.Header.Set("Content-Type", write.contentType)
		response, err := client.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		answer, err := io.ReadAll(response.Body)
		if response.StatusCode >= http.StatusMultipleChoices {
			return fmt.Errorf("%s %s: %s", write.method, write.path, bytes.TrimSpace(answer))
		}
		return err
	}
	return timed(func() {
		var writers errgroup.Group
		writers.SetLimit(bareWriters)
		for _, ofCluster := range writes {
			writers.Go(func() error {
				for _, write := range ofCluster {
					if err := send(write); err != nil {
						return err
					}
				}
				return nil
			})
		}
		require.NoError(a, writers.Wait())
	})
}
