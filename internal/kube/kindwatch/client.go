// Package kindwatch keeps a cache of one kind of object, whose CRD may come and go.
//
// client-go's Reflector lists and watches underneath. On top of it, objects are decoded one at a time, straight into
// the caller's small struct, so fields that are not wanted (credentials among them) are never kept. And a watch says
// whether it is current, which an informer does not.
//
// It imports nothing else of this project.
package kindwatch

import (
	"context"
	"encoding/json"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/rest"
)

// Kind says which objects to watch.
type Kind struct {
	Group string
	// Versions are the API versions that the decoder understands, best first. The CRD's stored version goes
	// before them all if it is among them, because reading it needs no conversion webhook.
	Versions []string
	Resource string
	// BuiltIn marks a kind of Kubernetes itself, which has no CRD. Other kinds need the right
	// to list and watch their CRD, by name.
	BuiltIn bool

	// Namespace, Name and LabelSelector narrow the watch at the server.
	Namespace     string
	Name          string
	LabelSelector string
}

func (k Kind) String() string {
	return schema.GroupResource{Group: k.Group, Resource: k.Resource}.String()
}

// Client is a connection to one API server, shared by its watches.
type Client struct{ rest *rest.RESTClient }

// NewClient makes no request.
func NewClient(config *rest.Config) (*Client, error) {
	scheme := runtime.NewScheme()
	metav1.AddToGroupVersion(scheme, schema.GroupVersion{Version: "v1"})
	config = rest.CopyConfig(config)
	config.NegotiatedSerializer = serializer.NewCodecFactory(scheme).WithoutConversion()
	config.ContentType, config.AcceptContentTypes = runtime.ContentTypeJSON, runtime.ContentTypeJSON
	config.QPS, config.Timeout = -1, 0 // Watches pace themselves, and outlast any request timeout.
	config.WarningHandler = rest.NoWarnings{}
	client, err := rest.UnversionedRESTClientFor(config)
	if err != nil {
		return nil, fmt.Errorf("create API client: %w", err)
	}
	return &Client{client}, nil
}

// Get reads one object of a built-in kind, by its Name, into the given struct.
func (c *Client) Get(ctx context.Context, kind Kind, into any) error {
	body, err := c.collection(kind, kind.Versions[0]).Name(kind.Name).Do(ctx).Raw()
	if err != nil {
		return err
	}
	return json.Unmarshal(body, into)
}

func (c *Client) collection(kind Kind, version string) *rest.Request {
	request := c.rest.Get().AbsPath("apis", kind.Group, version)
	if kind.Group == "" {
		request.AbsPath("api", version)
	}
	return request.NamespaceIfScoped(kind.Namespace, kind.Namespace != "").Resource(kind.Resource).MaxRetries(0)
}

func (c *Client) selection(kind Kind, version string) *rest.Request {
	request := c.collection(kind, version)
	if kind.Name != "" {
		request.Param("fieldSelector", "metadata.name="+kind.Name)
	}
	if kind.LabelSelector != "" {
		request.Param("labelSelector", kind.LabelSelector)
	}
	return request
}
