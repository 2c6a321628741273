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

	"github.com/hashicorp/golang-lru/v2/expirable"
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

// identity is the result of a token review.
type identity struct {
	user    authenticationv1.UserInfo
	expires time.Time
}

// Reviewer identifies callers. It is safe for concurrent use.
type Reviewer struct {
	hub        *hub
	identities *expirable.LRU[credentialsKey, identity]
	callers    *expirable.LRU[credentialsKey, *Caller]
	// refusals are kept apart, so that a flood of bad tokens pushes out no caller.
	refusals *expirable.LRU[credentialsKey, error]
	inFlight singleflight.Group
}

// NewReviewer needs only the right to create TokenReviews: it asks about rights as the caller.
func NewReviewer(config *rest.Config) (*Reviewer, error) {
	hub, err := newHub(config)
	if err != nil {
		return nil, fmt.Errorf("prepare access reviews: %w", err)
	}
	return &Reviewer{
		hub:        hub,
		identities: expirable.NewLRU[credentialsKey, identity](maxCallers, nil, TrustFor),
		callers:    expirable.NewLRU[credentialsKey, *Caller](maxCallers, nil, TrustFor),
		refusals:   expirable.NewLRU[credentialsKey, error](maxCallers, nil, refusalFor),
	}, nil
}

// Identify finds the caller behind a request's headers. A new one costs at most three API calls. admit may refuse
// the token's user before its rights are reviewed, so that a user past its limit makes the hub do no more work.
func (r *Reviewer) Identify(ctx context.Context, header http.Header, admit func(user string) error) (*Caller, error) {
	presented, err := parseCredentials(header)
	if err != nil {
		return nil, err
	}
	key := presented.key()
	if caller, ok := r.callers.Get(key); ok && time.Now().Before(caller.expires) {
		return caller, admit(caller.Name)
	}
	// Others may be waiting for a review, so it outlives the request that began it.
	ctx = context.WithoutCancel(ctx)
	who, err := r.authenticate(ctx, presented.token)
	if err == nil {
		err = admit(who.user.Username)
	}
	if err != nil {
		return nil, err
	}
	return shared(r, "rights", key, func() (*Caller, error) {
		caller, err := r.reviewRights(ctx, who.user, presented)
		if err == nil {
			caller.expires = who.expires
			r.callers.Add(key, caller)
		}
		return caller, err
	})
}

// shared makes one review for all who ask at the same time, and remembers a refusal.
func shared[T any](r *Reviewer, kind string, key credentialsKey, review func() (T, error)) (T, error) {
	if refusal, ok := r.refusals.Get(key); ok {
		return *new(T), refusal
	}
	result, err, _ := r.inFlight.Do(kind+string(key[:]), func() (any, error) { return review() })
	if err != nil && !errors.Is(err, ErrUnchecked) {
		r.refusals.Add(key, err)
	}
	return result.(T), err
}

func (r *Reviewer) authenticate(ctx context.Context, token string) (identity, error) {
	key, now := credentials{token: token}.key(), time.Now()
	if known, ok := r.identities.Get(key); ok && now.Before(known.expires) {
		return known, nil
	}
	return shared(r, "token", key, func() (identity, error) {
		review := authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token}}
		if err := r.hub.create(ctx, nil, "authentication.k8s.io/v1/tokenreviews", &review); err != nil {
			return identity{}, err
		}
		if !review.Status.Authenticated || review.Status.User.Username == "system:anonymous" {
			return identity{}, ErrUnauthenticated
		}
		found := identity{review.Status.User, now.Add(TrustFor)}
		r.identities.Add(key, found)
		return found, nil
	})
}

func (r *Reviewer) reviewRights(ctx context.Context, user authenticationv1.UserInfo, presented credentials) (*Caller, error) {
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
