package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"reflect"
	"time"

	"golang.org/x/time/rate"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/odf-topology/odf-topology/internal/agent/spoke"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/internal/odf"
)

// A person's edits are repaired at once. A controller that keeps undoing the repair meets this limit.
const (
	repairBurst    = 10
	repairInterval = time.Minute
)

var errKeepsReverting = errors.New("another writer keeps undoing the change")

var kindNames = map[string]string{spoke.InfoKind.Resource: "ConfigMap", spoke.ClaimKind.Resource: "ClusterClaim"}

type action string

const (
	create  action = "create"
	update  action = "update"
	remove  action = "delete"
	unlabel action = "release"
)

// change is one write of odf-info or the claim. It succeeds only if the object is still as the plan saw it.
type change struct {
	kind    kindwatch.Kind
	target  spoke.Shared
	action  action
	content map[string]any
}

// writer makes changes on the agent's own cluster.
type writer struct {
	client dynamic.Interface
	// last holds the latest change that was made, by resource.
	last    map[string]*change
	repairs *rate.Limiter
}

func newWriter(client dynamic.Interface) *writer {
	return &writer{
		client: client, last: map[string]*change{}, repairs: rate.NewLimiter(rate.Every(repairInterval), repairBurst),
	}
}

func (w *writer) write(ctx context.Context, c *change) error {
	last := w.last[c.kind.Resource]
	repeated := last != nil && last.action == c.action && reflect.DeepEqual(last.content, c.content)
	err := errKeepsReverting
	if !repeated || w.repairs.Tokens() >= 1 {
		err = w.send(ctx, c)
	}
	if err != nil {
		return fmt.Errorf("%s %s %q: %w", c.action, kindNames[c.kind.Resource], c.target.Name, err)
	}
	if repeated {
		w.repairs.Allow()
	}
	w.last[c.kind.Resource] = c
	slog.Info("Changed the cluster", "action", c.action, "kind", kindNames[c.kind.Resource],
		"namespace", c.target.Namespace, "name", c.target.Name)
	return nil
}

func (w *writer) send(ctx context.Context, c *change) error {
	resource := schema.GroupVersionResource{Group: c.kind.Group, Version: c.kind.Versions[0], Resource: c.kind.Resource}
	objects := w.client.Resource(resource).Namespace(c.target.Namespace)
	if c.action == remove {
		return objects.Delete(ctx, c.target.Name,
			metav1.DeleteOptions{Preconditions: &metav1.Preconditions{ResourceVersion: &c.target.ResourceVersion}})
	}

	labels := map[string]any{odf.ManagedByLabel: odf.ManagedByAgent}
	metadata := map[string]any{"name": c.target.Name, "resourceVersion": c.target.ResourceVersion, "labels": labels}
	body := map[string]any{
		"apiVersion": resource.GroupVersion().String(), "kind": kindNames[c.kind.Resource], "metadata": metadata,
	}
	maps.Copy(body, c.content)
	patchType := types.MergePatchType
	if c.action == unlabel {
		labels[odf.ManagedByLabel] = nil
	}
	if c.action == create {
		// RBAC can limit a create to one name only if it is an apply. A resource version that no object has
		// makes the apply fail if someone else has created the object meanwhile.
		patchType, metadata["resourceVersion"] = types.ApplyPatchType, "1"
	}
	patch, err := json.Marshal(body)
	if err != nil {
		return err
	}
	_, err = objects.Patch(ctx, c.target.Name, patchType, patch, metav1.PatchOptions{FieldManager: agentManager})
	return err
}
