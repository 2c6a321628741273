// Package gather reads a hub once, for the objects that the rules use, and can write them as one JSON List.
package gather

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/rest"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
)

// Take is given an object, with the list and the API version that it was read in.
type Take = func(list facts.List, version string, object []byte) error

// List gives take each object of a hub. It goes on past a kind that cannot be listed, which the record then names. It
// fails without ManagedClusters.
func List(ctx context.Context, hub *rest.Config, take Take) (facts.Gather, error) {
	record := facts.Gather{Hub: hub.Host, Failed: map[string]string{}}
	client, err := kindwatch.NewClient(hub)
	if err != nil {
		return record, err
	}
	failures := listAtOnce(ctx, client, take)
	for _, kind := range facts.Kinds {
		err := failures[kind]
		switch {
		case ctx.Err() != nil:
			return record, ctx.Err()
		case kind == facts.ManagedClusters && apierrors.IsNotFound(err):
			return record, fmt.Errorf("%s has no ManagedClusters, so it is no hub: choose one with --context", hub.Host)
		case kind == facts.ManagedClusters && err != nil:
			return record, fmt.Errorf("list ManagedClusters: %w", err)
		case apierrors.IsNotFound(err):
			record.Listed, record.NotServed = append(record.Listed, kind.ID()), append(record.NotServed, kind.ID())
		case err != nil:
			record.Failed[kind.ID()] = err.Error()
		default:
			record.Listed = append(record.Listed, kind.ID())
		}
	}
	// Several kinds share the name ManagedClusterAddOn.
	record.Listed = slices.DeleteFunc(slices.Compact(record.Listed), func(name string) bool {
		return record.Failed[name] != ""
	})
	record.Time = time.Now().UTC().Truncate(time.Second)
	return record, nil
}

// listAtOnce gives each kind's error. It calls take for one object at a time.
func listAtOnce(ctx context.Context, client *kindwatch.Client, take Take) map[*facts.Kind]error {
	var listing sync.WaitGroup
	var taking sync.Mutex
	failures := map[*facts.Kind]error{}
	for _, list := range facts.Lists {
		kind := list[0]
		selection := kindwatch.Kind{
			Group: kind.Group, Versions: kind.Versions, Resource: kind.Resource,
			Name: kind.ObjectName, LabelSelector: kind.LabelSelector,
		}
		listing.Go(func() {
			err := client.ListOnce(ctx, selection, func(version string, raw []byte) error {
				taking.Lock()
				defer taking.Unlock()
				return take(list, version, raw)
			})
			taking.Lock()
			defer taking.Unlock()
			for _, kind := range list {
				failures[kind] = err
			}
		})
	}
	listing.Wait()
	return failures
}

// Write saves what list gives as one JSON List, which ends in the record.
func Write(out io.Writer, list func(Take) (facts.Gather, error)) (facts.Gather, error) {
	file := bufio.NewWriter(out) // It keeps its first error for Flush.
	_, _ = file.WriteString(`{"apiVersion":"v1","kind":"List","items":[` + "\n")
	record, err := list(func(kinds facts.List, version string, raw []byte) error {
		if _, err := kinds.Decode(raw); errors.Is(err, facts.ErrIrrelevant) {
			return nil
		}
		var object unstructured.Unstructured
		if err := utiljson.Unmarshal(raw, &object.Object); err != nil {
			return err
		}
		// The items of a built-in kind's list name no kind.
		kind := kinds[0]
		object.SetGroupVersionKind(schema.GroupVersionKind{Group: kind.Group, Version: version, Kind: kind.Name})
		strip(object.Object)
		line, err := json.Marshal(object.Object)
		if err == nil {
			_, err = fmt.Fprintf(file, "%s,\n", line)
		}
		return err
	})
	if err == nil {
		err = writeRecord(record, file)
	}
	if err != nil {
		return record, err
	}
	return record, file.Flush()
}

// strip takes out what no rule reads and is large, or could hold a credential.
func strip(object map[string]any) {
	unstructured.RemoveNestedField(object, "metadata", "managedFields")
	unstructured.RemoveNestedField(object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	// An operator's Deployments have its environment, with any proxy's password.
	unstructured.RemoveNestedField(object, "spec", "install")
	// A view can be pointed at any object on its cluster.
	if kind, found, _ := unstructured.NestedString(object, "status", "result", "kind"); found && kind != "ConfigMap" &&
		kind != facts.SpokeGroups.Name {
		unstructured.RemoveNestedField(object, "status", "result")
	}
	if kind, _, _ := unstructured.NestedString(object, "status", "result", "kind"); kind == facts.SpokeGroups.Name {
		unstructured.RemoveNestedField(object, "status", "result", "metadata", "managedFields")
		unstructured.RemoveNestedField(object, "status", "result", "spec", "kubeObjectProtection", "recipeParameters")
	}
}

func writeRecord(record facts.Gather, list io.Writer) error {
	kind := facts.Gathers
	line, err := json.Marshal(struct {
		APIVersion string            `json:"apiVersion"`
		Kind       string            `json:"kind"`
		Metadata   map[string]string `json:"metadata"`
		facts.Gather
	}{kind.Group + "/" + kind.Versions[0], kind.Name, map[string]string{"name": "hub"}, record})
	if err == nil {
		_, err = fmt.Fprintf(list, "%s\n]}\n", line)
	}
	return err
}
