package access

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	authorizationv1 "k8s.io/api/authorization/v1"
)

// parallelReviews is how many reviews one request makes at a time, when each cluster needs its own.
const parallelReviews = 16

// Right is something that a caller may be allowed to do.
type Right struct{ verb, group, resource, name, path string }

// The rights that routes ask for, beside that to get a cluster.
var (
	ListClusters     = Right{verb: "list", group: "cluster.open-cluster-management.io", resource: "managedclusters"}
	ListApplications = Right{verb: "list", group: "ramendr.openshift.io", resource: "drplacementcontrols"}
	GetMetrics       = Right{verb: "get", path: "/metrics"}
)

func getCluster(name string) Right {
	return Right{verb: "get", group: ListClusters.group, resource: ListClusters.resource, name: name}
}

// Caller is an authenticated user with its rights, as they were at most TrustFor ago.
type Caller struct {
	// Name is the user that the token belongs to, whoever it impersonates.
	Name string

	hub         *hub
	credentials credentials
	expires     time.Time
	fingerprint string
	seesAll     bool
	// rules and clusters are set when a rules review gave the whole truth. Otherwise each right takes a review.
	rules    []authorizationv1.ResourceRule
	clusters map[string]bool
	reviewed sync.Map
}

// Unrestricted is the caller when there is no authentication.
var Unrestricted = &Caller{seesAll: true, fingerprint: "all"}

func (c *Caller) adoptRules(rules []authorizationv1.ResourceRule) {
	c.clusters = map[string]bool{}
	for _, rule := range rules {
		if len(rule.ResourceNames) == 0 {
			c.rules = append(c.rules, rule)
		} else if getCluster("").coveredBy(rule) {
			for _, name := range rule.ResourceNames {
				c.clusters[name] = true
			}
		}
	}
	sum := sha256.Sum256([]byte(strings.Join(slices.Sorted(maps.Keys(c.clusters)), "/")))
	c.fingerprint = hex.EncodeToString(sum[:])
}

// coveredBy leaves the rule's names to the caller.
func (r Right) coveredBy(rule authorizationv1.ResourceRule) bool {
	has := func(list []string, wanted string) bool {
		return slices.Contains(list, wanted) || slices.Contains(list, "*")
	}
	return has(rule.Verbs, r.verb) && has(rule.APIGroups, r.group) && has(rule.Resources, r.resource)
}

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

// May reports whether the caller has a right across the whole hub.
func (c *Caller) May(ctx context.Context, right Right) (bool, error) {
	if c == Unrestricted {
		return true, nil
	}
	if c.clusters != nil && right.path == "" {
		return slices.ContainsFunc(c.rules, right.coveredBy), nil
	}
	if allowed, ok := c.reviewed.Load(right); ok {
		return allowed.(bool), nil
	}
	var review authorizationv1.SelfSubjectAccessReview
	if right.path != "" {
		review.Spec.NonResourceAttributes = &authorizationv1.NonResourceAttributes{Verb: right.verb, Path: right.path}
	} else {
		review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{Verb: right.verb, Group: right.group, Resource: right.resource, Name: right.name}
	}
	if err := c.hub.create(ctx, &c.credentials, "authorization.k8s.io/v1/selfsubjectaccessreviews", &review); err != nil {
		return false, err
	}
	c.reviewed.Store(right, review.Status.Allowed)
	return review.Status.Allowed, nil
}
