package copies

import (
	"context"
	"errors"
	"fmt"
	"maps"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// ProblemAnnotation tells a copy's readers, who cannot see /status, that it is not whole and current.
const ProblemAnnotation = "odftopology.open-cluster-management.io/problem"

// ErrTooLarge means that the data does not fit in a ConfigMap.
var ErrTooLarge = errors.New(
	"the client-info data is larger than the 1 MiB that a ConfigMap holds, so the copies are no longer updated; use " +
		"the REST API")

// content is what the copies should hold. data is nil if no data has fitted since the start.
type content struct {
	data    map[string]string
	problem error
}

func (c content) next(fleet *inventory.Fleet) content {
	next := content{data: aggregate.NewView(fleet, aggregate.Access{}).ClientInfo().Data}
	size, illegal := 0, 0
	for key, value := range next.data {
		if len(validation.IsConfigMapKey(key)) > 0 {
			delete(next.data, key)
			illegal++
		} else {
			size += len(key) + len(value)
		}
	}
	if size > corev1.MaxSecretSize {
		return content{c.data, ErrTooLarge}
	}
	if illegal > 0 {
		next.problem = fmt.Errorf("the copies lack %d entries whose client names cannot be ConfigMap keys", illegal)
	}
	return next
}

func isOurs(configMap *corev1.ConfigMap) bool {
	return configMap.Labels[odf.ManagedByLabel] == odf.ManagedByAgent
}

func (k *Keeper) keep(ctx context.Context, namespace string) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	existing, exists := k.existing.Get(namespace, Name)
	if !exists && k.content.data == nil {
		return nil
	}
	wanted := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: Name}}
	if exists {
		wanted = existing.DeepCopy()
	}
	if k.content.data != nil {
		wanted.Data, wanted.BinaryData = k.content.data, nil
	}
	metav1.SetMetaDataLabel(&wanted.ObjectMeta, odf.ManagedByLabel, odf.ManagedByAgent)
	delete(wanted.Annotations, ProblemAnnotation)
	if k.content.problem != nil {
		metav1.SetMetaDataAnnotation(&wanted.ObjectMeta, ProblemAnnotation, k.content.problem.Error())
	}

	var err error
	switch {
	case !exists:
		_, err = k.client.ConfigMaps(namespace).Create(ctx, wanted, metav1.CreateOptions{})
	case ptr.Deref(existing.Immutable, false) && k.content.data != nil:
		return k.remove(ctx, existing) // That edit can be undone in no other way.
	case !isOurs(existing) || !maps.Equal(existing.Data, wanted.Data) ||
		len(existing.BinaryData) != len(wanted.BinaryData) ||
		!maps.Equal(existing.Annotations, wanted.Annotations):
		_, err = k.client.ConfigMaps(namespace).Update(ctx, wanted, metav1.UpdateOptions{})
	}
	return unlessOvertaken("write", namespace, err)
}

func (k *Keeper) remove(ctx context.Context, existing *corev1.ConfigMap) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	err := k.client.ConfigMaps(existing.Namespace).
		Delete(ctx, Name, *metav1.NewPreconditionDeleteOptions(string(existing.UID)))
	return unlessOvertaken("delete", existing.Namespace, err)
}

// unlessOvertaken drops the errors that only mean that the caches are about to bring news.
func unlessOvertaken(action, namespace string, err error) error {
	if err == nil || apierrors.IsNotFound(err) || apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) ||
		apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return nil
	}
	return fmt.Errorf("%s the copy in namespace %s: %w", action, namespace, err)
}
