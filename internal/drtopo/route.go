package drtopo

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/clientcmd"
)

const (
	// serviceName names the chart's Route, and the namespace that the docs install it in.
	serviceName      = "odf-topology"
	discoveryTimeout = 10 * time.Second
)

var (
	errNoSource = errors.New("say where the answers come from: --direct, --server URL, or --from PATH")

	routes     = schema.GroupVersionResource{Group: "route.openshift.io", Version: "v1", Resource: "routes"}
	namespaces = schema.GroupVersionResource{Version: "v1", Resource: "namespaces"}
	bindings   = schema.GroupVersionResource{
		Group: "rbac.authorization.k8s.io", Version: "v1", Resource: "clusterrolebindings",
	}
)

// findServer gives the URL of the service's Route on the kubeconfig's hub.
func (r *remote) findServer(ctx context.Context) (string, error) {
	hub, err := r.hubConfig()
	if clientcmd.IsEmptyConfig(err) {
		return "", fmt.Errorf("there is no kubeconfig to find the service with; %w", errNoSource)
	} else if err != nil {
		return "", fmt.Errorf("load kubeconfig: %w; %w", err, errNoSource)
	}
	client, err := dynamic.NewForConfig(hub)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, discoveryTimeout)
	defer cancel()
	host, err := routeHost(ctx, client)
	if err != nil {
		return "", fmt.Errorf("the service's Route was not found on %s: %w; %w", hub.Host, err, errNoSource)
	}
	return "https://" + host, nil
}

func routeHost(ctx context.Context, client dynamic.Interface) (string, error) {
	namespace, err := serviceNamespace(ctx, client)
	if err != nil {
		return "", err
	}
	route, err := client.Resource(routes).Namespace(namespace).Get(ctx, serviceName, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return "", fmt.Errorf("namespace %s has none (the chart makes it with route.enabled)", namespace)
	} else if err != nil {
		return "", err
	}
	host, _, _ := unstructured.NestedString(route.Object, "spec", "host")
	if host == "" || isRejected(route) {
		return "", fmt.Errorf("no router has admitted the one in namespace %s", namespace)
	}
	return host, nil
}

// isRejected is true when, for example, another Route has the host.
func isRejected(route *unstructured.Unstructured) bool {
	var admitted []any
	for _, ingress := range mappingsAt(route.Object, "status", "ingress") {
		for _, condition := range mappingsAt(ingress, "conditions") {
			if condition["type"] == "Admitted" {
				admitted = append(admitted, condition["status"])
			}
		}
	}
	return len(admitted) > 0 && !slices.Contains(admitted, "True")
}

// serviceNamespace takes only an administrator's word. The Route gets the user's token, and anyone with a project can
// make a Route of that name.
func serviceNamespace(ctx context.Context, client dynamic.Interface) (string, error) {
	list, err := client.Resource(bindings).List(ctx,
		metav1.ListOptions{LabelSelector: "app.kubernetes.io/name=" + serviceName})
	if err != nil && !apierrors.IsForbidden(err) {
		return "", err
	}
	if err == nil {
		for _, binding := range list.Items {
			for _, subject := range mappingsAt(binding.Object, "subjects") {
				namespace, _ := subject["namespace"].(string)
				if subject["name"] == serviceName+"-serve" && namespace != "" {
					return namespace, nil
				}
			}
		}
	}
	usual, err := client.Resource(namespaces).Get(ctx, serviceName, metav1.GetOptions{})
	if err != nil {
		return "", err
	}
	if requester := usual.GetAnnotations()["openshift.io/requester"]; requester != "" {
		return "", fmt.Errorf("project %s was requested by %q, who need not be an administrator",
			serviceName, requester)
	}
	return serviceName, nil
}

func mappingsAt(object map[string]any, path ...string) (mappings []map[string]any) {
	items, _, _ := unstructured.NestedSlice(object, path...)
	for _, item := range items {
		if mapping, ok := item.(map[string]any); ok {
			mappings = append(mappings, mapping)
		}
	}
	return mappings
}
