package addon

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	workv1 "open-cluster-management.io/api/work/v1"
)

// addonAPI lets the framework and this package, which know only v1beta1, work on a hub's v1alpha1.
// It converts in the transport because the framework makes its own clients.
type addonAPI struct{ useAlpha atomic.Bool }

func (a *addonAPI) version() schema.GroupVersion {
	if a.useAlpha.Load() {
		return alphaAPI
	}
	return betaAPI
}

// discover prefers v1alpha1. Hubs that serve both store that one, and serve v1beta1 only while their webhook is up.
func (a *addonAPI) discover(hub discovery.DiscoveryInterface) error {
	for _, version := range []schema.GroupVersion{alphaAPI, betaAPI} {
		served, err := servesAddons(hub, version)
		if err != nil {
			return err
		}
		if served {
			a.useAlpha.Store(version == alphaAPI)
			slog.Info("Using the hub's addon API", "version", version.Version)
			return nil
		}
	}
	return ErrUnsupportedHub
}

func servesAddons(hub discovery.DiscoveryInterface, version schema.GroupVersion) (bool, error) {
	served, err := hub.ServerResourcesForGroupVersion(version.String())
	if apierrors.IsNotFound(err) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("ask the hub which APIs it serves: %w", err)
	}
	isAddons := func(r metav1.APIResource) bool { return r.Name == "managedclusteraddons" }
	return slices.ContainsFunc(served.APIResources, isAddons), nil
}

func (a *addonAPI) wrap(next http.RoundTripper) http.RoundTripper {
	return roundTripper(func(request *http.Request) (*http.Response, error) {
		under := func(api string) bool { return strings.Contains(request.URL.Path, "/apis/"+api+"/") }
		switch {
		case !a.useAlpha.Load():
		case under(betaAPI.String()):
			if request.Method != http.MethodGet && !isStatusPatch(request) {
				return nil, fmt.Errorf("cannot convert %s %s to v1alpha1", request.Method, request.URL.Path)
			}
			return sendConverted(next, request, statusPatchToAlpha, answerToBeta)
		case under(workv1.GroupName), under(rbacv1.GroupName):
			// The garbage collector cannot look up an owner at a version that the hub does not serve.
			return sendConverted(next, request, renameOwners(betaAPI, alphaAPI), renameOwners(alphaAPI, betaAPI))
		}
		return next.RoundTrip(request)
	})
}

func isStatusPatch(request *http.Request) bool {
	return request.Header.Get("Content-Type") == string(types.MergePatchType) &&
		strings.HasSuffix(request.URL.Path, "/status")
}

func sendConverted(next http.RoundTripper, request *http.Request, out, in conversion) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.URL.Path = strings.Replace(request.URL.Path, betaAPI.String(), alphaAPI.String(), 1)
	request.Header.Set("Accept", runtime.ContentTypeJSON)
	if request.Body != nil {
		defer request.Body.Close()
		body, err := io.ReadAll(convertStream(request.Body, out))
		if err != nil {
			return nil, err
		}
		request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
		request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	}
	response, err := next.RoundTrip(request)
	if err == nil && response.StatusCode < http.StatusMultipleChoices {
		response.Body, response.ContentLength = convertStream(response.Body, in), -1
	}
	return response, err
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

// convertedStream converts each JSON document as it arrives, since a watch has no end to wait for.
type convertedStream struct {
	io.Closer
	documents *json.Decoder
	convert   conversion
	unread    bytes.Reader
}

func convertStream(body io.ReadCloser, convert conversion) io.ReadCloser {
	return &convertedStream{Closer: body, documents: json.NewDecoder(body), convert: convert}
}

func (s *convertedStream) Read(into []byte) (int, error) {
	if s.unread.Len() == 0 {
		var document json.RawMessage
		if err := s.documents.Decode(&document); err != nil {
			return 0, err
		}
		converted, err := s.convert(document)
		if err != nil {
			return 0, err
		}
		s.unread.Reset(append(converted, '\n'))
	}
	return s.unread.Read(into)
}
