package kindwatch

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// ListOnce streams a kind's objects, and needs no right to its CRD. It tries each version in turn, so an object may
// come twice. The error is NotFound only if no version is served.
func (c *Client) ListOnce(ctx context.Context, kind Kind, each func(version string, object []byte) error) error {
	var failure error
	for _, version := range kind.Versions {
		err := c.listPages(ctx, kind, version, func(object []byte) error { return each(version, object) })
		if err == nil {
			return nil
		}
		if failure == nil || apierrors.IsNotFound(failure) {
			failure = err
		}
	}
	return failure
}

func (c *Client) listPages(ctx context.Context, kind Kind, version string, each func(object []byte) error) error {
	options := metav1.ListOptions{Limit: pageSize}
	for {
		page, err := c.list(ctx, kind, version, options, each)
		if err != nil || page.Continue == "" {
			return err
		}
		options.Continue = page.Continue
	}
}
