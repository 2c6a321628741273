// Package kindwatch keeps a cache of one kind of object, whose CRD may come and go.
//
// It stands in for client-go's informers for two reasons. Objects are decoded one at a time, straight into the
// caller's small struct, so fields that are not wanted (credentials among them) are never kept. And a watch says
// exactly whether it is in step with the server, which an informer does not.
//
// It imports nothing else of this project.
package kindwatch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/rest"
)

const (
	listTimeout = 5 * time.Minute
	// minWatchTime is stretched by up to as much again, so that watches do not all end together.
	minWatchTime = 5 * time.Minute
)

// Kind says which objects to watch.
type Kind struct {
	Group string
	// Versions are the API versions that the decoder understands, best first.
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

// list streams a consistent list, and returns its resource version only if the list was whole.
func (c *Client) list(ctx context.Context, kind Kind, version string, each func(object []byte) error) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	body, err := c.selection(kind, version).Stream(ctx)
	if err != nil {
		return "", err
	}
	defer body.Close()
	return readList(json.NewDecoder(body), each)
}

func readList(decoder *json.Decoder, each func(object []byte) error) (string, error) {
	var metadata metav1.ListMeta
	if _, err := decoder.Token(); err != nil {
		return "", err
	}
	for decoder.More() {
		field, err := decoder.Token()
		switch {
		case err != nil:
		case field == "items":
			err = readItems(decoder, each)
		case field == "metadata":
			err = decoder.Decode(&metadata)
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
		if err != nil {
			return "", err
		}
	}
	if _, err := decoder.Token(); err != nil {
		return "", err
	}
	if metadata.ResourceVersion == "" {
		return "", errors.New("the answer is not a list")
	}
	return metadata.ResourceVersion, nil
}

func readItems(decoder *json.Decoder, each func(object []byte) error) error {
	if opening, err := decoder.Token(); err != nil || opening == nil {
		return err
	}
	var object json.RawMessage
	for decoder.More() {
		if err := decoder.Decode(&object); err != nil {
			return err
		}
		if err := each(object); err != nil {
			return err
		}
	}
	_, err := decoder.Token()
	return err
}

// watch passes on events until the server ends the stream, which is no error.
func (c *Client) watch(ctx context.Context, kind Kind, version, from string, each func(watch.EventType, []byte) error) error {
	lifetime := minWatchTime + rand.N(minWatchTime) // Jitter.
	ctx, cancel := context.WithTimeout(ctx, lifetime+time.Minute)
	defer cancel()
	body, err := c.selection(kind, version).Param("watch", "true").Param("resourceVersion", from).
		Param("allowWatchBookmarks", "true").Param("timeoutSeconds", strconv.Itoa(int(lifetime.Seconds()))).Stream(ctx)
	if err != nil {
		return err
	}
	defer body.Close()
	decoder := json.NewDecoder(body)
	for {
		var event struct {
			Type   watch.EventType `json:"type"`
			Object json.RawMessage `json:"object"`
		}
		if err := decoder.Decode(&event); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if event.Type == watch.Error {
			failure := &apierrors.StatusError{}
			if err := json.Unmarshal(event.Object, &failure.ErrStatus); err != nil {
				return err
			}
			return failure
		}
		if err := each(event.Type, event.Object); err != nil {
			return err
		}
	}
}
