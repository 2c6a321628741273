package access

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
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

	tokenReviews  = "authentication.k8s.io/v1/tokenreviews"
	accessReviews = "authorization.k8s.io/v1/selfsubjectaccessreviews"
	rulesReviews  = "authorization.k8s.io/v1/selfsubjectrulesreviews"
)

// hub makes reviews, as the service or as a caller.
type hub struct {
	own *rest.RESTClient
	// anonymous has none of the service's credentials, which would otherwise win over the caller's.
	anonymous    *rest.RESTClient
	reviews      *semaphore.Weighted
	availability *availability
}

func newHub(config *rest.Config, availability *availability) (*hub, error) {
	client := func(config *rest.Config) (*rest.RESTClient, error) {
		config = dynamic.ConfigFor(config)
		config.QPS = -1
		return rest.UnversionedRESTClientFor(config)
	}
	own, ownErr := client(config)
	anonymous, anonymousErr := client(rest.AnonymousClientConfig(config))
	return &hub{own, anonymous, semaphore.NewWeighted(maxReviews), availability}, errors.Join(ownErr, anonymousErr)
}

// create posts a review and reads the answer back into it. Without credentials it speaks as the service.
func (h *hub) create(ctx context.Context, as *credentials, resource string, review any) error {
	ctx, cancel := context.WithTimeout(ctx, reviewTimeout)
	defer cancel()
	if err := h.reviews.Acquire(ctx, 1); err != nil {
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
	err := post(ctx, request, resource, review)
	if isAnswer(err) {
		h.availability.answered()
	} else {
		h.availability.reviewFailed()
	}
	switch {
	case as != nil && apierrors.IsUnauthorized(err):
		return ErrUnauthenticated
	case as != nil && (apierrors.IsForbidden(err) || apierrors.IsBadRequest(err)):
		return fmt.Errorf("%w: %w", ErrRefused, err)
	case err != nil:
		return fmt.Errorf("%w: %w", ErrUnchecked, err)
	}
	return nil
}

func post(ctx context.Context, request *rest.Request, resource string, review any) error {
	body, err := json.Marshal(review)
	if err != nil {
		return err
	}
	result := request.AbsPath("apis", resource).SetHeader("Content-Type", "application/json").Body(body).
		MaxRetries(0).Do(ctx)
	if err := result.Error(); err != nil {
		return err
	}
	body, _ = result.Raw()
	return json.Unmarshal(body, review)
}

// isAnswer reports whether the hub decided on a request, for it or against it.
func isAnswer(err error) bool {
	failure, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok {
		return err == nil
	}
	return failure.ErrStatus.Code < http.StatusInternalServerError && !apierrors.IsTooManyRequests(err)
}
