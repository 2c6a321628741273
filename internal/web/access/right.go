package access

import (
	"slices"

	authorizationv1 "k8s.io/api/authorization/v1"
)

// Right is something that a caller may be allowed to do.
type Right struct{ verb, group, resource, namespace, name, path string }

// The rights that routes ask for, beside that to get a cluster.
var (
	ListClusters     = Right{verb: "list", group: "cluster.open-cluster-management.io", resource: "managedclusters"}
	ListApplications = Right{verb: "list", group: "ramendr.openshift.io", resource: "drplacementcontrols"}
	GetMetrics       = Right{verb: "get", path: "/metrics"}
)

// ListApplicationsIn is ListApplications for one namespace.
func ListApplicationsIn(namespace string) Right {
	right := ListApplications
	right.namespace = namespace
	return right
}

func getCluster(name string) Right {
	return Right{verb: "get", group: ListClusters.group, resource: ListClusters.resource, name: name}
}

// coveredBy leaves the rule's names to the caller.
func (r Right) coveredBy(rule authorizationv1.ResourceRule) bool {
	has := func(list []string, wanted string) bool {
		return slices.Contains(list, wanted) || slices.Contains(list, "*")
	}
	return has(rule.Verbs, r.verb) && has(rule.APIGroups, r.group) && has(rule.Resources, r.resource)
}

func (r Right) review() *authorizationv1.SelfSubjectAccessReview {
	review := &authorizationv1.SelfSubjectAccessReview{}
	if r.path != "" {
		review.Spec.NonResourceAttributes = &authorizationv1.NonResourceAttributes{Verb: r.verb, Path: r.path}
		return review
	}
	review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{
		Verb: r.verb, Group: r.group, Resource: r.resource, Namespace: r.namespace, Name: r.name,
	}
	return review
}

// decision is the result of an access review.
type decision bool

func (decision) bytes() int { return 0 }
