package client

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"
)

const (
	// attemptTimeout is as long as the service gives itself to look an answer up and send it.
	attemptTimeout = 90 * time.Second
	maxAnswerBytes = 256 << 20
	seesAllHeader  = "Sees-All-Clusters"
)

// Answer is what the service said, and how old that is.
type Answer[T any] struct {
	Body T
	// CollectedAt is when the service was last known to be synced with the hub. It is zero if that is unknown.
	CollectedAt time.Time

	etag string
	// isWhole is set if the service said that it hid no cluster.
	isWhole bool
}

// Get calls any route, such as "/topology". params is nil, or the route's parameters from package api.
func Get[T any](ctx context.Context, c *Client, route string, params any) (Answer[T], error) {
	query, err := queryOf(params)
	if err != nil {
		return Answer[T]{}, err
	}
	return getIfChanged(ctx, c, route, query, Answer[T]{})
}

// queryOf relies on the generated parameters having their names as JSON tags.
func queryOf(params any) (url.Values, error) {
	text, err := json.Marshal(params)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&fields); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	query := url.Values{}
	for name, value := range fields {
		query.Set(name, fmt.Sprint(value))
	}
	return query, nil
}

// getIfChanged gives the known answer back, with a new age, if it still holds.
func getIfChanged[T any](
	ctx context.Context, c *Client, route string, query url.Values, known Answer[T],
) (answer Answer[T], err error) {
	err = c.retry(ctx, func() error {
		attempt, cancel := context.WithTimeout(ctx, attemptTimeout)
		defer cancel()
		response, err := c.send(attempt, route, query, known.etag)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		answer = Answer[T]{etag: response.Header.Get("ETag"), isWhole: response.Header.Get(seesAllHeader) == "true"}
		answer.CollectedAt, _ = time.Parse(time.RFC3339, response.Header.Get("Collected-At")) // Zero is unknown.
		if response.StatusCode == http.StatusNotModified {
			answer.Body, answer.etag = known.Body, known.etag
			return nil
		}
		return decode(response.Body, &answer.Body)
	})
	if err != nil {
		return Answer[T]{}, fmt.Errorf("get %s: %w", route, err)
	}
	return answer, nil
}

func decode(body io.Reader, into any) error {
	text, err := io.ReadAll(io.LimitReader(body, maxAnswerBytes+1))
	switch {
	case err != nil:
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	case len(text) > maxAnswerBytes:
		return fmt.Errorf("the answer has more than %d MiB", maxAnswerBytes>>20)
	}
	return json.Unmarshal(text, into)
}

// send makes one attempt, and returns only a success.
func (c *Client) send(ctx context.Context, route string, query url.Values, etag string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, c.config.Server+"/api/v1"+route, nil)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	request.URL.RawQuery = query.Encode()
	if etag != "" {
		request.Header.Set("If-None-Match", etag)
	}
	response, err := c.do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK || response.StatusCode == http.StatusNotModified && etag != "" {
		return response, nil
	}
	defer response.Body.Close()
	return nil, refusal(response)
}
