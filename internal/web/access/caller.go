package access

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
)

// parallelReviews is how many reviews one request makes at a time, when each cluster needs its own.
const parallelReviews = 16

// Caller is the authenticated user of one request, with its rights as they were at most TrustFor ago,
// or when the hub stopped answering.
type Caller struct {
	// Name is the user that the token belongs to, whoever it impersonates.
	Name string
	*visibility

	reviewer    *Reviewer
	credentials credentials
	key         digest
	// decided keeps each right the same for the whole request.
	decided sync.Map
}

// Unrestricted is the caller when there is no authentication.
var Unrestricted = &Caller{visibility: everyCluster}

// Fingerprint is equal for callers who see the same clusters. It is empty if that set is not known as a whole.
func (c *Caller) Fingerprint() string { return c.fingerprint }

// SeesAll reports whether the caller may get every cluster.
func (c *Caller) SeesAll() bool { return c.seesAll }

// Sees reports whether the caller may get a cluster.
func (c *Caller) Sees(ctx context.Context, cluster string) (bool, error) {
	if c.seesAll || c.clusters != nil {
		return c.seesAll || c.clusters[cluster], nil
	}
	return c.May(ctx, getCluster(cluster))
}

// Prepare reviews many clusters in parallel, ahead of Sees, for a caller without a Fingerprint.
func (c *Caller) Prepare(ctx context.Context, clusters []string) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelReviews)
	for _, cluster := range clusters {
		group.Go(func() error {
			_, err := c.Sees(ctx, cluster)
			return err
		})
	}
	return group.Wait()
}

// May reports whether the caller has a right.
func (c *Caller) May(ctx context.Context, right Right) (bool, error) {
	if c == Unrestricted {
		return true, nil
	}
	// The rules were reviewed outside any namespace.
	if c.clusters != nil && right.path == "" && right.namespace == "" {
		return slices.ContainsFunc(c.rules, right.coveredBy), nil
	}
	if allowed, ok := c.decided.Load(right); ok {
		return allowed.(bool), nil
	}
	if err := ctx.Err(); err != nil {
		return false, fmt.Errorf("%w: %w", ErrUnchecked, err)
	}
	allowed, err := c.may(ctx, right)
	if err == nil {
		c.decided.Store(right, allowed)
	}
	return allowed, err
}

func (c *Caller) may(ctx context.Context, right Right) (bool, error) {
	known := c.reviewer.hubRights
	if right.name != "" || right.namespace != "" {
		known = c.reviewer.clusterRights
	}
	allowed, err := known.get(ctx, c.keyOf(right), func(ctx context.Context) (decision, error) {
		allowed, err := c.reviewRight(ctx, right)
		if isRefusal(err) {
			c.reviewer.visibilities.refuse(c.key, err)
		}
		return allowed, err
	})
	return bool(allowed), err
}

func (c *Caller) keyOf(right Right) digest {
	return sha256.Sum256(fmt.Appendf(nil, "%x %q", c.key, right))
}

func (c *Caller) reviewRight(ctx context.Context, right Right) (decision, error) {
	review := right.review()
	err := c.ask(ctx, accessReviews, review)
	return decision(review.Status.Allowed), err
}

// ask makes a review as the caller. If the hub rejects the token, that holds for whomever else it impersonates.
func (c *Caller) ask(ctx context.Context, resource string, review any) error {
	hub := c.reviewer.hub
	err := hub.call(ctx, hub.known, &c.credentials, http.MethodPost, resource, review)
	if errors.Is(err, ErrUnauthenticated) {
		c.reviewer.identities.refuse(credentials{token: c.credentials.token}.key(), err)
	}
	return err
}
