// Package access finds out who a caller is and what it may see, by asking the hub's API server.
// It must not import the store or the rules.
package access

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
)

// DefaultGrace is long enough to decide on a failover while the hub is down.
const DefaultGrace = time.Hour

// The caches' sizes.
const (
	identityBytes     = 4 << 20
	visibilityBytes   = 24 << 20
	hubRightBytes     = 4 << 20
	clusterRightBytes = 24 << 20
)

var (
	// ErrUnauthenticated means no token, or a bad one.
	ErrUnauthenticated = errors.New("a valid bearer token is needed")
	// ErrRefused means that the hub refuses the caller's impersonation, or to tell it its own rights.
	ErrRefused = errors.New("the hub refuses to review this caller")
	// ErrUnchecked means that the hub gave no answer.
	ErrUnchecked = errors.New("the caller cannot be checked now")
)

// Reviewer identifies callers. It is safe for concurrent use.
type Reviewer struct {
	hub          *hub
	identities   *reviews[identity]
	visibilities *reviews[*visibility]
	// These are apart, so that reviews of many clusters push out nobody's right to the metrics.
	hubRights, clusterRights *reviews[decision]
}

// NewReviewer needs only the rights to create TokenReviews and to get OAuthAccessTokens: it asks about rights as the
// caller.
// A review that is trusted when the hub stops answering stays trusted until it answers again, for at most grace.
// The Reviewer keeps track of that until ctx ends.
func NewReviewer(ctx context.Context, config *rest.Config, grace time.Duration) (*Reviewer, error) {
	r, err := newReviewer(config, grace, time.Now)
	if err != nil {
		return nil, err
	}
	go wait.UntilWithContext(ctx, (&prober{hub: r.hub}).probe, probeEvery)
	return r, nil
}

func newReviewer(config *rest.Config, grace time.Duration, now func() time.Time) (*Reviewer, error) {
	state := &availability{now: now, grace: grace}
	hub, err := newHub(config, state)
	if err != nil {
		return nil, fmt.Errorf("prepare access reviews: %w", err)
	}
	renews := grace > 0
	return &Reviewer{
		hub:           hub,
		identities:    newReviews[identity](state, identityBytes, renews),
		visibilities:  newReviews[*visibility](state, visibilityBytes, renews),
		hubRights:     newReviews[decision](state, hubRightBytes, renews),
		clusterRights: newReviews[decision](state, clusterRightBytes, false),
	}, nil
}

// Identify finds the caller behind a request's headers. A new one costs a few API calls. admit may refuse
// the token's user before its rights are reviewed, so that a user past its limit makes the hub do no more work.
func (r *Reviewer) Identify(ctx context.Context, header http.Header, admit func(user string) error) (*Caller, error) {
	presented, err := parseCredentials(header)
	if err != nil {
		return nil, err
	}
	who, err := r.authenticate(ctx, presented.token)
	if err != nil {
		return nil, err
	}
	if err := admit(who.name); err != nil {
		return nil, err
	}
	caller := &Caller{Name: who.name, reviewer: r, credentials: presented, key: presented.key()}
	caller.visibility, err = r.visibilities.get(ctx, caller.key, func(ctx context.Context) (*visibility, error) {
		return caller.reviewVisibility(ctx, who)
	})
	if err != nil {
		return nil, err
	}
	return caller, nil
}
