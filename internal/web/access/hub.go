package access

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
)

const (
	reviewTimeout = 5 * time.Second
	// maxReviews bounds what callers, however many, can make us ask of the API server at once.
	maxReviews = 64
	// Anyone can make tokens up, so those that the hub has not yet accepted have a budget of their own.
	maxUnknownReviews       = 16
	unknownReviewsPerSecond = 100
	unknownReviewBurst      = 200

	tokenReviews  = "authentication.k8s.io/v1/tokenreviews"
	accessReviews = "authorization.k8s.io/v1/selfsubjectaccessreviews"
	rulesReviews  = "authorization.k8s.io/v1/selfsubjectrulesreviews"
)

// hub makes reviews, as the service or as a caller.
type hub struct {
	own *rest.RESTClient
	// anonymous has none of the service's credentials, which would otherwise win over the caller's.
	anonymous      *rest.RESTClient
	known, unknown budget
	availability   *availability
}

// budget bounds one class of reviews, at once and over time.
type budget struct {
	running *semaphore.Weighted
	rate    *rate.Limiter
}

// take waits for a turn. Release running after it.
func (b budget) take(ctx context.Context) error {
	if err := b.rate.Wait(ctx); err != nil {
		return errors.New("too many unknown tokens are waiting for a review")
	}
	return b.running.Acquire(ctx, 1)
}

func newHub(config *rest.Config, availability *availability) (*hub, error) {
	client := func(config *rest.Config) (*rest.RESTClient, error) {
		config = dynamic.ConfigFor(config)
		config.QPS = -1
		return rest.UnversionedRESTClientFor(config)
	}
	own, ownErr := client(config)
	anonymous, anonymousErr := client(rest.AnonymousClientConfig(config))
	return &hub{
		own: own, anonymous: anonymous, availability: availability,
		known: budget{semaphore.NewWeighted(maxReviews), rate.NewLimiter(rate.Inf, 0)},
		unknown: budget{
			semaphore.NewWeighted(maxUnknownReviews), rate.NewLimiter(unknownReviewsPerSecond, unknownReviewBurst),
		},
	}, errors.Join(ownErr, anonymousErr)
}

// call makes one request and reads the answer into object, which is also the body of a POST. Without credentials it
// speaks as the service.
func (h *hub) call(ctx context.Context, within budget, as *credentials, verb, resource string, object any) error {
	ctx, cancel := context.WithTimeout(ctx, reviewTimeout)
	defer cancel()
	if err := within.take(ctx); err != nil {
		return fmt.Errorf("%w: %w", ErrUnchecked, err)
	}
	defer within.running.Release(1)

	client, header := h.own, http.Header{}
	if as != nil {
		client = h.anonymous
		maps.Copy(header, as.impersonation)
		header.Set("Authorization", "Bearer "+as.token)
	}
	err := send(ctx, client, header, verb, resource, object)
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

func send(ctx context.Context, client *rest.RESTClient, header http.Header, verb, resource string, object any) error {
	request := client.Verb(verb).AbsPath("apis", resource).MaxRetries(0)
	for name, values := range header {
		request.SetHeader(name, values...)
	}
	if verb == http.MethodPost {
		body, err := json.Marshal(object)
		if err != nil {
			return err
		}
		request.SetHeader("Content-Type", "application/json").Body(body)
	}
	result := request.Do(ctx)
	if err := result.Error(); err != nil {
		return err
	}
	body, _ := result.Raw()
	return json.Unmarshal(body, object)
}

// isAnswer reports whether the hub decided on a request, for it or against it.
func isAnswer(err error) bool {
	failure, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok {
		return err == nil
	}
	return failure.ErrStatus.Code < http.StatusInternalServerError && !apierrors.IsTooManyRequests(err)
}
