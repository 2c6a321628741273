package lab

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic/dynamicinformer"
	"k8s.io/client-go/tools/cache"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

// cluster reads an API server by kind, from caches, so that the stand-ins can look often at no cost to the server.
type cluster struct {
	*apiserver.Server

	resources map[string]schema.GroupVersionResource // By kind.
	informers dynamicinformer.DynamicSharedInformerFactory
	done      <-chan struct{}
}

func newCluster(ctx context.Context, server *apiserver.Server) *cluster {
	return &cluster{
		Server: server, resources: map[string]schema.GroupVersionResource{}, done: ctx.Done(),
		informers: dynamicinformer.NewDynamicSharedInformerFactory(server.Dynamic, 0),
	}
}

// discover learns the served kinds, and reports whether the wanted ones are among them.
func (c *cluster) discover(wanted []string) bool {
	lists, _ := c.Kube.Discovery().ServerPreferredResources() // A group that fails is missing below.
	for _, list := range lists {
		version, _ := schema.ParseGroupVersion(list.GroupVersion) // The server wrote it.
		for _, resource := range list.APIResources {
			c.resources[resource.Kind] = version.WithResource(resource.Name)
		}
	}
	return !slices.ContainsFunc(wanted, func(kind string) bool { return c.resources[kind].Empty() })
}

// list returns nothing for a kind that this release lacks.
func (c *cluster) list(kind string) (objects []object) {
	resource, isServed := c.resources[kind]
	if !isServed {
		return nil
	}
	informer := c.informers.ForResource(resource).Informer()
	c.informers.Start(c.done)
	cache.WaitForCacheSync(c.done, informer.HasSynced)
	for _, item := range informer.GetStore().List() {
		objects = append(objects, object{item.(*unstructured.Unstructured)})
	}
	slices.SortFunc(objects, func(a, b object) int {
		return cmp.Or(cmp.Compare(a.GetNamespace(), b.GetNamespace()), cmp.Compare(a.GetName(), b.GetName()))
	})
	return objects
}

func (c *cluster) listIn(kind, namespace string) []object {
	return slices.DeleteFunc(c.list(kind), func(o object) bool { return o.GetNamespace() != namespace })
}

// get returns an empty object if there is none.
func (c *cluster) get(kind, namespace, name string) object {
	for _, o := range c.listIn(kind, namespace) {
		if o.GetName() == name {
			return o
		}
	}
	return object{&unstructured.Unstructured{}}
}

// each calls do for every object of a kind, and returns the last failure.
func (c *cluster) each(kind string, do func(object) error) (err error) {
	for _, o := range c.list(kind) {
		if failure := do(o); failure != nil {
			err = fmt.Errorf("%s %s: %w", kind, o.GetName(), failure)
		}
	}
	return err
}

// create makes the objects of a manifest that are not there yet.
func (c *cluster) create(ctx context.Context, manifests string) error {
	objects, err := apiserver.Parse(manifests)
	if err != nil {
		return err
	}
	for _, o := range objects {
		if c.get(o.GetKind(), o.GetNamespace(), o.GetName()).exists() {
			continue
		}
		_, err := c.ClientFor(o).Create(ctx, o, metav1.CreateOptions{})
		if err != nil && !apierrors.IsAlreadyExists(err) {
			return err
		}
	}
	return nil
}

func (c *cluster) patch(ctx context.Context, o object, change fields, subresource ...string) error {
	_, err := c.ClientFor(o.Unstructured).Patch(ctx, o.GetName(), types.MergePatchType, []byte(odftest.JSON(change)),
		metav1.PatchOptions{}, subresource...)
	return err
}

func (c *cluster) patchStatus(ctx context.Context, o object, status fields) error {
	return c.patch(ctx, o, fields{"status": status}, "status")
}

type fields = map[string]any

// object belongs to a cache, and must not be changed. Its fields are read by dotted paths.
type object struct{ *unstructured.Unstructured }

func (o object) exists() bool { return o.Object != nil }

func (o object) field(path string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(o.Object, strings.Split(path, ".")...)
	return value
}

func (o object) text(path string) string {
	text, _ := o.field(path).(string)
	return text
}

func (o object) items(path string) (items []object) {
	list, _ := o.field(path).([]any)
	for _, item := range list {
		items = append(items, object{&unstructured.Unstructured{Object: item.(fields)}})
	}
	return items
}

// age is very long for a time that is not set.
func (o object) age(path string) time.Duration {
	at, _ := time.Parse(time.RFC3339, o.text(path))
	return time.Since(at)
}

func (o object) isObserved() bool { return o.field("status.observedGeneration") == o.GetGeneration() }

func newCondition(name string, status metav1.ConditionStatus, reason string) metav1.Condition {
	return metav1.Condition{Type: name, Status: status, Reason: reason, LastTransitionTime: metav1.Now()}
}

// observed adds conditions to a status, and says that all of it is about the object's present generation.
func (o object) observed(status fields, conditions ...metav1.Condition) fields {
	for i := range conditions {
		conditions[i].ObservedGeneration = o.GetGeneration()
	}
	status["observedGeneration"], status["conditions"] = o.GetGeneration(), conditions
	return status
}
