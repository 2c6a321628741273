package web

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
)

// checkParameters refuses what the generated routes would pass over in silence.
func (s *server) checkParameters(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery != "" {
			query, err := checkQuery(r, s.routes[routeOf(r)].parameters)
			if err != nil {
				fail(w, r, err)
				return
			}
			address := *r.URL
			address.RawQuery = query.Encode()
			exchangeOf(r.Context()).query, r.URL = query, &address
		}
		next.ServeHTTP(w, r)
	})
}

func checkQuery(r *http.Request, known map[string]*openapi3.Parameter) (url.Values, error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, problem(http.StatusBadRequest, "the query cannot be read: %v", err)
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		parameter, values := known[name], query[name]
		switch {
		case parameter == nil && len(known) == 0:
			return nil, badParameter(name, "it is unknown; this route takes none")
		case parameter == nil:
			return nil, badParameter(name,
				"it is unknown; this route takes "+strings.Join(slices.Sorted(maps.Keys(known)), ", "))
		case len(values) > 1:
			return nil, badParameter(name, "it is given more than once")
		case strings.ContainsRune(values[0], 0) || !utf8.ValidString(values[0]):
			return nil, badParameter(name, "it holds a NUL or invalid UTF-8")
		}
		if err := checkValue(r, query, parameter); err != nil {
			return nil, badParameter(name, err)
		}
	}
	return query, nil
}

// checkValue also puts a time into the one spelling that the routes read.
func checkValue(r *http.Request, query url.Values, parameter *openapi3.Parameter) error {
	schema, text := parameter.Schema.Value, query.Get(parameter.Name)
	if schema.Format == "date-time" {
		query.Set(parameter.Name, normalizeTime(text))
		if _, err := time.Parse(time.RFC3339, query.Get(parameter.Name)); err != nil {
			return fmt.Errorf("%.60q is not an RFC 3339 time such as 2026-03-01T08:30:00Z", text)
		}
		return nil
	}
	err := openapi3filter.ValidateParameter(r.Context(), &openapi3filter.RequestValidationInput{
		Request: r, QueryParams: query, Options: &openapi3filter.Options{SkipSettingDefaults: true},
	}, parameter)
	mismatch, ok := errors.AsType[*openapi3.SchemaError](err)
	switch {
	case !ok:
		return errors.Unwrap(err) // The wrapper repeats the name.
	case mismatch.SchemaField == "pattern" && schema.Description != "":
		return fmt.Errorf("%.60q is not %s", text, schema.Description)
	}
	return errors.New(mismatch.Reason)
}
