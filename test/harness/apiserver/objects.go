package apiserver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/dynamic"
)

// Parse reads YAML or JSON documents, and skips the empty ones.
func Parse(manifests string) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	decoder := yaml.NewYAMLOrJSONDecoder(strings.NewReader(manifests), 4096)
	for {
		var object *unstructured.Unstructured
		if err := decoder.Decode(&object); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, fmt.Errorf("parse manifests: %w", err)
		}
		if object != nil {
			objects = append(objects, object)
		}
	}
}

// Apply applies YAML or JSON documents on the server's side, each with its status if it has one.
// It creates the namespaces that they need. A field that an earlier Apply set and this one omits is removed.
// Rights that it gives or takes are in force when it returns, as are those that Delete takes.
func (s *Server) Apply(ctx context.Context, manifests string) error {
	objects, err := Parse(manifests)
	if err != nil {
		return err
	}
	if err := s.ApplyAs(ctx, "test", objects...); err != nil {
		return err
	}
	return s.awaitAuthorizer(ctx, objects)
}

// ApplyAs writes parsed objects under a field manager of the caller's choice. It does not wait for the authorizer.
func (s *Server) ApplyAs(ctx context.Context, manager string, objects ...*unstructured.Unstructured) error {
	for _, object := range objects {
		if err := s.apply(ctx, manager, object); err != nil {
			return fmt.Errorf("apply %s %q: %w", object.GetKind(), object.GetName(), err)
		}
	}
	return nil
}

func (s *Server) apply(ctx context.Context, manager string, object *unstructured.Unstructured) error {
	options := metav1.ApplyOptions{FieldManager: manager, Force: true}
	_, err := s.ClientFor(object).Apply(ctx, object.GetName(), object, options)
	if apierrors.IsNotFound(err) && object.GetNamespace() != "" {
		if err := s.EnsureNamespace(ctx, object.GetNamespace()); err != nil {
			return err
		}
		_, err = s.ClientFor(object).Apply(ctx, object.GetName(), object, options)
	}
	if _, hasStatus := object.Object["status"]; err != nil || !hasStatus {
		return err
	}
	_, err = s.ClientFor(object).ApplyStatus(ctx, object.GetName(), object, options)
	return err
}

// Delete deletes the objects that YAML or JSON documents name. One that is gone already is no error.
func (s *Server) Delete(ctx context.Context, manifests string) error {
	objects, err := Parse(manifests)
	if err != nil {
		return err
	}
	for _, object := range objects {
		err := s.ClientFor(object).Delete(ctx, object.GetName(), metav1.DeleteOptions{})
		if err != nil && !apierrors.IsNotFound(err) {
			return fmt.Errorf("delete %s %q: %w", object.GetKind(), object.GetName(), err)
		}
	}
	return s.awaitAuthorizer(ctx, objects)
}

// ClientFor returns the administrator's client for an object's kind and namespace.
func (s *Server) ClientFor(object *unstructured.Unstructured) dynamic.ResourceInterface {
	return s.Dynamic.Resource(resourceOf(object.GroupVersionKind())).Namespace(object.GetNamespace())
}

// EnsureNamespace creates a namespace if it is missing.
func (s *Server) EnsureNamespace(ctx context.Context, name string) error {
	_, err := s.Kube.CoreV1().Namespaces().
		Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}}, metav1.CreateOptions{})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		return fmt.Errorf("create namespace %q: %w", name, err)
	}
	return nil
}

// AdmitPod asks whether the server would accept a workload's pod, which pod security admission decides only then.
func (s *Server) AdmitPod(ctx context.Context, namespace string, template corev1.PodTemplateSpec) error {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "trial", Labels: template.Labels}, Spec: template.Spec}
	_, err := s.Kube.CoreV1().Pods(namespace).Create(ctx, pod, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
	return err
}
