package apiserver

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/wait"
)

// markerRights takes a role's kind, its namespace, and the name of both a user and a resource.
const markerRights = `
apiVersion: rbac.authorization.k8s.io/v1
kind: %[1]s
metadata: {name: authorizer-marker, namespace: %[2]q}
rules: [{apiGroups: [""], resources: [%[3]q], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: %[1]sBinding
metadata: {name: authorizer-marker, namespace: %[2]q}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %[1]s, name: authorizer-marker}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: User, name: %[3]q}]`

// awaitAuthorizer returns once RBAC objects that were just written are in force. The authorizer has a watch for each
// kind, in order, so a later grant that needs both a role and its binding is the proof.
func (s *Server) awaitAuthorizer(ctx context.Context, written []*unstructured.Unstructured) error {
	if !slices.ContainsFunc(written, func(object *unstructured.Unstructured) bool {
		return object.GroupVersionKind().Group == rbacv1.GroupName
	}) {
		return nil
	}
	s.marking.Lock()
	defer s.marking.Unlock()
	for kind, namespace := range map[string]string{"ClusterRole": "", "Role": metav1.NamespaceDefault} {
		mark := rand.Text()
		markers, err := Parse(fmt.Sprintf(markerRights, kind, namespace, mark))
		if err != nil {
			return err
		}
		if err := s.ApplyAs(ctx, "test", markers...); err != nil {
			return err
		}
		question := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User:               mark,
			ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: "get", Resource: mark, Namespace: namespace},
		}}
		err = wait.PollUntilContextCancel(ctx, 10*time.Millisecond, true, func(ctx context.Context) (bool, error) {
			review, err := s.Kube.AuthorizationV1().SubjectAccessReviews().Create(ctx, question, metav1.CreateOptions{})
			return err == nil && review.Status.Allowed, err
		})
		if err != nil {
			return fmt.Errorf("wait for the authorizer: %w", err)
		}
	}
	return nil
}
