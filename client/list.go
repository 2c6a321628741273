package client

import (
	"context"
	"fmt"
	"maps"
	"net/url"
)

const largestPage = "5000"

// List is all pages of a list. They are of one revision. The parameter Limit sets only the size of a page.
type List[T any] struct {
	Items    []T    `json:"items"`
	Revision string `json:"revision"`
}

type page[T any] struct {
	List[T]
	Continue *string `json:"continue"`
}

func list[T any](ctx context.Context, c *Client, route string, params any) (Answer[List[T]], error) {
	query, err := queryOf(params)
	if err != nil {
		return Answer[List[T]]{}, err
	}
	return listIfChanged(ctx, c, route, query, Answer[List[T]]{})
}

// listIfChanged asks with the first page's ETag, which changes with any page.
func listIfChanged[T any](
	ctx context.Context, c *Client, route string, filters url.Values, known Answer[List[T]],
) (Answer[List[T]], error) {
	query := url.Values{"limit": {largestPage}}
	maps.Copy(query, filters)
	first, err := getIfChanged(ctx, c, route, query, Answer[page[T]]{Body: page[T]{List: known.Body}, etag: known.etag})
	all := Answer[List[T]]{
		Body: first.Body.List, CollectedAt: first.CollectedAt, etag: first.etag, isWhole: first.isWhole,
	}
	for last := first; err == nil && last.Body.Continue != nil; {
		query.Set("continue", *last.Body.Continue)
		last, err = getIfChanged(ctx, c, route, query, Answer[page[T]]{})
		all.Body.Items = append(all.Body.Items, last.Body.Items...)
	}
	if err != nil {
		return Answer[List[T]]{}, err
	}
	if all.Body.Revision == "" {
		return Answer[List[T]]{}, fmt.Errorf("get %s: the answer is not one of the service's lists", route)
	}
	return all, nil
}
