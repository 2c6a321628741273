// Package access finds out who a caller is and what it may see, by asking the hub's API server.
// It must not import the store or the rules.
package access

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/client-go/rest"
)

const (
	// TrustFor is how long a review is believed, and so how long a revoked right may go on working.
	TrustFor = 30 * time.Second
	// refusalFor keeps a client that retries a bad token from costing a review each time.
	refusalFor = 5 * time.Second
	maxCallers = 10_000

	// rulesNamespace cannot exist, so no RoleBinding is mixed into a rules review.
	rulesNamespace = "odf-topology.no.namespace"
	// scopesExtra holds the scopes of an OpenShift token.
	scopesExtra = "scopes.authorization.openshift.io"
)

var (
	// ErrUnauthenticated means no token, or a bad one.
	ErrUnauthenticated = errors.New("a valid bearer token is needed")
	// ErrRefused means that the hub refuses the caller's impersonation, or to tell it its own rights.
	ErrRefused = errors.New("the hub refuses to review this caller")
	// ErrUnchecked means that the hub gave no answer.
	ErrUnchecked = errors.New("the caller cannot be checked now")
)

type credentialsKey = [sha256.Size]byte

type refusal struct {
	err     error
	expires time.Time
}

// Reviewer identifies callers. It is safe for concurrent use.
type Reviewer struct {
	hub     *hub
	callers *lru.Cache[credentialsKey, *Caller]
	// refusals are kept apart, so that a flood of bad tokens pushes out no caller.
	refusals *lru.Cache[credentialsKey, refusal]
	inFlight singleflight.Group
	now      func() time.Time
}

// NewReviewer needs only the right to create TokenReviews: it asks about rights as the caller.
func NewReviewer(config *rest.Config) (*Reviewer, error) {
	hub, err := newHub(config)
	if err != nil {
		return nil, fmt.Errorf("prepare access reviews: %w", err)
	}
	// lru.New fails only for a size below one.
	callers, _ := lru.New[credentialsKey, *Caller](maxCallers)
	refusals, _ := lru.New[credentialsKey, refusal](maxCallers)
	return &Reviewer{hub: hub, callers: callers, refusals: refusals, now: time.Now}, nil
}

// Identify finds the caller behind a request's headers. A new one costs at most three API calls.
func (r *Reviewer) Identify(ctx context.Context, header http.Header) (*Caller, error) {
	presented, err := parseCredentials(header)
	if err != nil {
		return nil, err
	}
	key, now := presented.key(), r.now()
	if caller, ok := r.callers.Get(key); ok && now.Before(caller.expires) {
		return caller, nil
	}
	if refused, ok := r.refusals.Get(key); ok && now.Before(refused.expires) {
		return nil, refused.err
	}
	found, err, _ := r.inFlight.Do(string(key[:]), func() (any, error) {
		// Others may be waiting for this review, so it outlives the request that began it.
		caller, err := r.review(context.WithoutCancel(ctx), presented)
		if err == nil {
			caller.expires = now.Add(TrustFor)
			r.callers.Add(key, caller)
		} else if !errors.Is(err, ErrUnchecked) {
			r.refusals.Add(key, refusal{err, now.Add(refusalFor)})
		}
		return caller, err
	})
	return found.(*Caller), err
}

func (r *Reviewer) review(ctx context.Context, presented credentials) (*Caller, error) {
	token := authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: presented.token}}
	if err := r.hub.create(ctx, nil, "authentication.k8s.io/v1/tokenreviews", &token); err != nil {
		return nil, err
	}
	user := token.Status.User
	if !token.Status.Authenticated || user.Username == "system:anonymous" {
		return nil, ErrUnauthenticated
	}
	caller := &Caller{Name: user.Username, hub: r.hub, credentials: presented}
	var err error
	if caller.seesAll, err = caller.May(ctx, getCluster("")); err != nil {
		return nil, err
	}
	if caller.seesAll {
		caller.fingerprint = "all"
		return caller, nil
	}

	// A rules review knows nothing of a token's scopes.
	scopes, scoped := user.Extra[scopesExtra]
	if scoped && !slices.Contains(scopes, "user:full") || presented.impersonatesExtras() {
		return caller, nil
	}
	rules := authorizationv1.SelfSubjectRulesReview{Spec: authorizationv1.SelfSubjectRulesReviewSpec{Namespace: rulesNamespace}}
	err = r.hub.create(ctx, &presented, "authorization.k8s.io/v1/selfsubjectrulesreviews", &rules)
	if err == nil && !rules.Status.Incomplete {
		caller.adoptRules(rules.Status.ResourceRules)
	} else if err != nil && !errors.Is(err, ErrRefused) {
		return nil, err
	}
	return caller, nil
}
