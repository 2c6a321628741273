package copies

import (
	"context"
	"errors"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ErrLeftBehind means that the feature is off, and its copies could not be removed.
var ErrLeftBehind = errors.New("the feature gate ClientInfoCopies is off, and out-of-date copies may be left")

// removeLeftovers runs while the feature is off. A service that is only being tried out must not remove the copies
// of the hub's installed one, so it needs its own database's record of them.
func (k *Keeper) removeLeftovers(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	recorded, err := k.Record.CopyNamespaces(ctx)
	if err != nil || len(recorded) == 0 && !k.Installed {
		return err
	}
	err = k.removeAll(ctx)
	switch {
	case err == nil:
		return k.Record.SetCopyNamespaces(ctx, nil)
	case len(recorded) == 0 && errors.Is(err, errNotListed):
		return nil // Nothing says that there ever was a copy.
	case len(recorded) == 0:
		return fmt.Errorf("%w: %w", ErrLeftBehind, err)
	}
	return fmt.Errorf("%w in %s: %w", ErrLeftBehind, strings.Join(recorded, ", "), err)
}

var errNotListed = errors.New("list the ConfigMaps named " + Name)

func (k *Keeper) removeAll(ctx context.Context) error {
	found, err := k.client.ConfigMaps("").List(ctx, metav1.ListOptions{FieldSelector: "metadata.name=" + Name})
	if err != nil {
		return fmt.Errorf("%w: %w", errNotListed, err)
	}
	var problems []error
	for i := range found.Items {
		if isOurs(&found.Items[i]) {
			problems = append(problems, k.remove(ctx, &found.Items[i]))
		}
	}
	return errors.Join(problems...)
}
