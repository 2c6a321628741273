package access

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/semaphore"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

const (
	reviewTimeout = 5 * time.Second
	// maxReviews bounds what callers, however many, can make us ask of the API server at once.
	maxReviews = 64
)

// hub makes reviews, as the service or as a caller.
type hub struct {
	own *rest.RESTClient
	// anonymous has none of the service's credentials, which would otherwise win over the caller's.
	anonymous *rest.RESTClient
	reviews   *semaphore.Weighted
}

func newHub(config *rest.Config) (*hub, error) {
	client := func(config *rest.Config) (*rest.RESTClient, error) {
		config = dynamic.ConfigFor(config)
		config.QPS = -1
		return rest.UnversionedRESTClientFor(config)
	}
	own, ownErr := client(config)
	anonymous, anonymousErr := client(rest.AnonymousClientConfig(config))
	return &hub{own, anonymous, semaphore.NewWeighted(maxReviews)}, errors.Join(ownErr, anonymousErr)
}

// create posts a review and reads the answer back into it. Without credentials it speaks as the service.
func (h *hub) create(ctx context.Context, as *credentials, resource string, review any) error {
	ctx, cancel := context.WithTimeout(ctx, reviewTimeout)
	defer cancel()
	body, err := json.Marshal(review)
	if err == nil {
		err = h.reviews.Acquire(ctx, 1)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnchecked, err)
	}
	defer h.reviews.Release(1)

	request := h.own.Post()
	if as != nil {
		request = h.anonymous.Post().SetHeader("Authorization", "Bearer "+as.token)
		for name, values := range as.impersonation {
			request.SetHeader(name, values...)
		}
	}
	result := request.AbsPath("apis", resource).SetHeader("Content-Type", "application/json").Body(body).MaxRetries(0).Do(ctx)
	switch err := result.Error(); {
	case as != nil && apierrors.IsUnauthorized(err):
		return ErrUnauthenticated
	case as != nil && (apierrors.IsForbidden(err) || apierrors.IsBadRequest(err)):
		return fmt.Errorf("%w: %w", ErrRefused, err)
	case err != nil:
		return fmt.Errorf("%w: %w", ErrUnchecked, err)
	}
	body, _ = result.Raw()
	if err := json.Unmarshal(body, review); err != nil {
		return fmt.Errorf("%w: %w", ErrUnchecked, err)
	}
	return nil
}
