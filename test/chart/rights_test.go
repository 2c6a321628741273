//go:build integration

package chart_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
)

func (h hub) requireRightsToEveryKind(t *testing.T) {
	type right = authorizationv1.ResourceAttributes
	allows := func(attempt eventually.T, wanted right) bool {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: "system:serviceaccount:" + namespace + ":odf-topology-serve", ResourceAttributes: &wanted,
		}}
		review, err := h.Kube.AuthorizationV1().SubjectAccessReviews().
			Create(t.Context(), review, metav1.CreateOptions{})
		require.NoError(attempt, err)
		return review.Status.Allowed
	}
	eventually.Holds(t, func(attempt eventually.T) {
		for _, kind := range facts.Kinds {
			for _, verb := range []string{"list", "watch"} {
				objects := right{Verb: verb, Group: kind.Group, Resource: kind.Resource, Name: kind.ObjectName}
				require.True(attempt, allows(attempt, objects), "serve-rbac.yaml lacks %s on %s", verb, kind.Resource)
				crd := right{
					Verb: verb, Group: "apiextensions.k8s.io", Resource: "customresourcedefinitions",
					Name: kind.Resource + "." + kind.Group,
				}
				require.True(attempt, kind.AlwaysServed || allows(attempt, crd), "serve-rbac.yaml lacks CRD %s",
					crd.Name)
			}
			update := right{Verb: "update", Group: kind.Group, Resource: kind.Resource, Name: kind.ObjectName}
			require.False(attempt, allows(attempt, update), "the service only reads %s", kind.Resource)
		}
	})
}
