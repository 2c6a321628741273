// Package client is the Go client of the REST API. Service covers the usual calls, with paging and errors handled;
// the generated ClientWithResponses inside it gives most routes with their headers. It must not import the server's
// packages.
package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/bearer"
	"github.com/odf-topology/odf-topology/pkg/client/internal/requests"
)

// maxProblemBytes bounds what is read of an error, which may be a proxy's page.
const maxProblemBytes = 64 << 10

// Service calls one odf-topology service. Its methods fail with an *api.Problem when the service refuses.
type Service struct {
	*ClientWithResponses
}

// New takes the service's address, without /api/v1. It may have a path, as behind the console's proxy.
func New(server string, options ...ClientOption) (*Service, error) {
	generated, err := NewClientWithResponses(strings.TrimSuffix(server, "/")+"/api/v1", options...)
	if err != nil {
		return nil, err
	}
	raw := generated.ClientInterface.(*RawClient)
	if given, ok := raw.Client.(*http.Client); ok && len(raw.RequestEditors) > 0 {
		guarded, carrier := *given, cmp.Or(given.Transport, http.DefaultTransport)
		guarded.Transport = bearer.Transport{Anonymous: carrier, Authenticated: carrier}
		raw.Client = &guarded
	}
	return &Service{generated}, nil
}

// later calls the routes that the generated interface lacks, with the same server, transport and editors.
func (c *Service) later() (*requests.RawClient, error) {
	raw, ok := c.ClientInterface.(*RawClient)
	if !ok {
		return nil, errors.New("this route needs a Service that was made by New")
	}
	later := &requests.RawClient{Server: raw.Server, Client: raw.Client}
	for _, edit := range raw.RequestEditors {
		later.RequestEditors = append(later.RequestEditors, requests.RequestEditorFn(edit))
	}
	return later, nil
}

// WithToken sends a fixed bearer token. Plain HTTP gets it only on loopback, and from a Service only after a 401.
func WithToken(token string) ClientOption {
	return WithRequestEditorFn(func(_ context.Context, request *http.Request) error {
		if bearer.MayReach(request.URL) {
			request.Header.Set("Authorization", "Bearer "+token)
		}
		return nil
	})
}

// refusal reads the problem from a response that is not a success.
func refusal(response *http.Response) error {
	problem := &api.Problem{}
	if json.NewDecoder(io.LimitReader(response.Body, maxProblemBytes)).Decode(problem) != nil || problem.Status == 0 {
		return &api.Problem{
			Type: "about:blank", Status: response.StatusCode, Title: http.StatusText(response.StatusCode),
			Detail: "the server answered " + response.Status,
		}
	}
	return problem
}

func read[T any](response *http.Response, err error) (T, error) {
	var answer T
	if err != nil {
		return answer, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return answer, refusal(response)
	}
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return answer, fmt.Errorf("read the answer: %w", err)
	}
	return answer, nil
}

// list has the fields of every list type, and converts to each that has no more.
type list[T any] struct {
	Continue *string `json:"continue"`
	Items    []T     `json:"items"`
	Revision string  `json:"revision"`
	Total    int     `json:"total"`
}

func readAll[T any](token **string, fetch func() (*http.Response, error)) (list[T], error) {
	return readPages(token, fetch, func(l *list[T]) (*[]T, **string) { return &l.Items, &l.Continue })
}

// readPages follows the token, which it writes into the parameters that fetch uses. Other fields are the first page's.
func readPages[L, T any](token **string, fetch func() (*http.Response, error), open func(*L) (*[]T, **string)) (L, error) {
	all, err := read[L](fetch())
	for items, next := open(&all); err == nil && *next != nil; {
		*token = *next
		var page L
		page, err = read[L](fetch())
		more, after := open(&page)
		*items, *next = append(*items, *more...), *after
	}
	if err != nil {
		var none L
		return none, err
	}
	return all, nil
}
