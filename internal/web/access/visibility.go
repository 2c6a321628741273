package access

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"maps"
	"slices"
	"strings"

	authorizationv1 "k8s.io/api/authorization/v1"
)

// rulesNamespace cannot exist, so no RoleBinding is mixed into a rules review.
const rulesNamespace = "odf-topology.no.namespace"

// visibility is which clusters a caller sees. It is shared, and read-only.
type visibility struct {
	fingerprint string
	seesAll     bool
	// rules and clusters are set when a rules review gave the whole truth. Otherwise each right takes a review.
	rules    []authorizationv1.ResourceRule
	clusters map[string]bool
}

var everyCluster = &visibility{seesAll: true, fingerprint: "all"}

func (c *Caller) reviewVisibility(ctx context.Context, who identity) (*visibility, error) {
	r := c.reviewer
	seesAll, err := c.reviewRight(ctx, getCluster(""))
	if err != nil {
		return nil, err
	}
	if seesAll {
		if r.hub.availability.grace > 0 {
			// A cluster's impact needs this, and is often first asked for when the hub is already down.
			_, err = c.may(ctx, ListApplications)
		}
		if isRefusal(err) {
			return nil, err
		}
		return everyCluster, nil
	}
	if before, ok := r.visibilities.results.Get(c.key); ok && before.result.seesAll {
		r.visibilities.results.Remove(c.key) // It must not stand if the next review gets no answer.
	}
	return c.reviewRules(ctx, who)
}

// reviewRules finds the clusters of a caller that does not see them all, where one review can tell.
func (c *Caller) reviewRules(ctx context.Context, who identity) (*visibility, error) {
	found := &visibility{}
	// A rules review knows nothing of a token's scopes.
	if who.scoped || c.credentials.impersonatesExtras() {
		return found, nil
	}
	var rules authorizationv1.SelfSubjectRulesReview
	rules.Spec.Namespace = rulesNamespace
	err := c.ask(ctx, rulesReviews, &rules)
	if err != nil && !errors.Is(err, ErrRefused) {
		return nil, err
	}
	if err == nil && !rules.Status.Incomplete {
		found.adoptRules(rules.Status.ResourceRules)
	}
	return found, nil
}

func (v *visibility) adoptRules(rules []authorizationv1.ResourceRule) {
	v.clusters = map[string]bool{}
	for _, rule := range rules {
		if len(rule.ResourceNames) == 0 {
			v.rules = append(v.rules, rule)
		} else if getCluster("").coveredBy(rule) {
			for _, name := range rule.ResourceNames {
				v.clusters[name] = true
			}
		}
	}
	sum := sha256.Sum256([]byte(strings.Join(slices.Sorted(maps.Keys(v.clusters)), "/")))
	v.fingerprint = hex.EncodeToString(sum[:])
}

func (v *visibility) bytes() int {
	bytes := bytesOf(v.fingerprint)
	for cluster := range v.clusters {
		bytes += bytesOf(cluster)
	}
	for _, rule := range v.rules {
		bytes += bytesOf(slices.Concat(rule.Verbs, rule.APIGroups, rule.Resources)...)
	}
	return bytes
}
