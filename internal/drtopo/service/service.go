// Package service is drtopo's client of the REST API. Other programs use the module client.
package service

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

// maxProblemBytes bounds what is read of an error, which may be a proxy's page.
const maxProblemBytes = 64 << 10

// Client calls one service. It fails with an *api.Problem when the service refuses.
type Client struct {
	// Server is the address without /api/v1. It may have a path, as behind the console's proxy.
	Server string
	HTTP   interface {
		Do(*http.Request) (*http.Response, error)
	}
}

// Query takes a route's generated parameters, whose JSON names are those of the query.
func Query(params any) url.Values {
	raw, _ := json.Marshal(params) // Strings, numbers and times.
	var fields map[string]any
	_ = json.Unmarshal(raw, &fields)
	query := url.Values{}
	for name, value := range fields {
		query.Set(name, fmt.Sprint(value))
	}
	return query
}

// open sends a GET, or a POST if there is a body. The caller closes the answer.
func (c *Client) open(ctx context.Context, route string, query url.Values, body io.Reader) (io.ReadCloser, error) {
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	address := strings.TrimSuffix(c.Server, "/") + "/api/v1" + route + "?" + query.Encode()
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(address, "?"), body)
	if err != nil {
		return nil, err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/yaml")
	}
	response, err := c.HTTP.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK {
		return response.Body, nil
	}
	defer response.Body.Close()
	problem := &api.Problem{}
	if json.NewDecoder(io.LimitReader(response.Body, maxProblemBytes)).Decode(problem) != nil || problem.Status == 0 {
		problem = &api.Problem{
			Type: "about:blank", Status: response.StatusCode, Title: http.StatusText(response.StatusCode),
			Detail: "the server answered " + response.Status,
		}
	}
	return nil, problem
}

func call[T any](ctx context.Context, c *Client, route string, query url.Values, body io.Reader) (T, error) {
	var answer T
	stream, err := c.open(ctx, route, query, body)
	if err != nil {
		return answer, err
	}
	defer stream.Close()
	if err := json.NewDecoder(stream).Decode(&answer); err != nil {
		return answer, fmt.Errorf("read the answer: %w", err)
	}
	return answer, nil
}

// Get asks a route. One with a name in it is made by Route.
func Get[T any](ctx context.Context, c *Client, route string, params any) (T, error) {
	return call[T](ctx, c, route, Query(params), nil)
}

// Post sends YAML or JSON to a route.
func Post[T any](ctx context.Context, c *Client, route string, params any, body io.Reader) (T, error) {
	return call[T](ctx, c, route, Query(params), body)
}

// List joins the items of all pages. The other fields are the first page's.
func List[L any](ctx context.Context, c *Client, route string, params any) (list L, err error) {
	var first map[string]json.RawMessage
	items := []json.RawMessage{}
	for query := Query(params); ; {
		page, err := call[map[string]json.RawMessage](ctx, c, route, query, nil)
		if err != nil {
			return list, err
		}
		if first == nil {
			first = page
		}
		var more []json.RawMessage
		var token string
		if json.Unmarshal(page["items"], &more) != nil ||
			page["continue"] != nil && json.Unmarshal(page["continue"], &token) != nil {
			return list, fmt.Errorf("read the answer: %s gave no list", route)
		}
		if items = append(items, more...); token == "" {
			break
		}
		query.Set("continue", token)
	}
	delete(first, "continue")
	first["items"], _ = json.Marshal(items) // They were read as JSON.
	joined, _ := json.Marshal(first)
	err = json.Unmarshal(joined, &list)
	return list, err
}

// Route joins the segments of a path, and keeps each one text.
func Route(segments ...string) (route string) {
	for _, segment := range segments {
		route += "/" + url.PathEscape(segment)
	}
	return route
}
