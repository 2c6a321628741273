// Package gather reads a hub once, and writes the objects that the rules use as one JSON List.
package gather

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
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

// Write goes on past a kind that cannot be listed, which the record then names. It fails without ManagedClusters.
// It calls progress with the count of objects so far.
func Write(
	ctx context.Context, hub *rest.Config, out io.Writer, progress func(kind string, objects int),
) (facts.Gather, error) {
	record := facts.Gather{Hub: hub.Host, Failed: map[string]string{}}
	client, err := kindwatch.NewClient(hub)
	if err != nil {
		return record, err
	}
	list := bufio.NewWriter(out) // It keeps its first error for Flush.
	_, _ = list.WriteString(`{"apiVersion":"v1","kind":"List","items":[` + "\n")
	objects := 0
	for _, kind := range facts.Kinds {
		err := writeKind(ctx, client, kind, list, func() {
			objects++
			progress(kind.Name, objects)
		})
		switch {
		case ctx.Err() != nil:
			return record, ctx.Err()
		case kind == facts.ManagedClusters && apierrors.IsNotFound(err):
			return record, fmt.Errorf("%s has no ManagedClusters, so it is no hub: choose one with --context", hub.Host)
		case kind == facts.ManagedClusters && err != nil:
			return record, fmt.Errorf("list ManagedClusters: %w", err)
		case apierrors.IsNotFound(err):
			record.Listed, record.NotServed = append(record.Listed, kind.Name), append(record.NotServed, kind.Name)
		case err != nil:
			record.Failed[kind.Name] = err.Error()
		default:
			record.Listed = append(record.Listed, kind.Name)
		}
	}
	// Several kinds share the name ManagedClusterAddOn.
	record.Listed = slices.DeleteFunc(slices.Compact(record.Listed), func(name string) bool {
		return record.Failed[name] != ""
	})
	record.Time = time.Now().UTC().Truncate(time.Second)
	if err := writeRecord(record, list); err != nil {
		return record, err
	}
	return record, list.Flush()
}

func writeKind(ctx context.Context, client *kindwatch.Client, kind *facts.Kind, list io.Writer, count func()) error {
	selection := kindwatch.Kind{
		Group: kind.Group, Versions: kind.Versions, Resource: kind.Resource,
		Name: kind.ObjectName, LabelSelector: kind.LabelSelector,
	}
	return client.ListOnce(ctx, selection, func(version string, raw []byte) error {
		count()
		if _, err := kind.Decode(raw); errors.Is(err, facts.ErrIrrelevant) {
			return nil
		}
		var object unstructured.Unstructured
		if err := utiljson.Unmarshal(raw, &object.Object); err != nil {
			return err
		}
		// The items of a built-in kind's list name no kind.
		object.SetGroupVersionKind(schema.GroupVersionKind{Group: kind.Group, Version: version, Kind: kind.Name})
		strip(object.Object)
		line, err := json.Marshal(object.Object)
		if err == nil {
			_, err = fmt.Fprintf(list, "%s,\n", line)
		}
		return err
	})
}

// strip takes out what no rule reads and is large, or could hold a credential.
func strip(object map[string]any) {
	unstructured.RemoveNestedField(object, "metadata", "managedFields")
	unstructured.RemoveNestedField(object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	// An operator's Deployments have its environment, with any proxy's password.
	unstructured.RemoveNestedField(object, "spec", "install")
	// A view can be pointed at any object on its cluster.
	if kind, found, _ := unstructured.NestedString(object, "status", "result", "kind"); found && kind != "ConfigMap" {
		unstructured.RemoveNestedField(object, "status", "result")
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
