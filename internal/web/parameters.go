package web

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/odf-topology/odf-topology/api"
)

// parameters holds the schema of each query parameter of each route, from the contract itself.
type parameters map[string]map[string]*openapi3.Schema

func loadParameters() (parameters, error) {
	contract, err := openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI))
	if err != nil {
		return nil, fmt.Errorf("read the API contract: %w", err)
	}
	all := parameters{}
	for path, item := range contract.Paths.Map() {
		schemas := map[string]*openapi3.Schema{}
		for _, parameter := range cmp.Or(item.Get, item.Post).Parameters {
			if parameter.Value.In == openapi3.ParameterInQuery {
				schemas[parameter.Value.Name] = parameter.Value.Schema.Value
			}
		}
		all[apiPrefix+path] = schemas
	}
	return all, nil
}

// checkParameters refuses what the generated routes would pass over in silence.
func (s *server) checkParameters(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RawQuery != "" {
			query, err := s.parameters.check(routeOf(r), r.URL.RawQuery)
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

func (p parameters) check(route, rawQuery string) (url.Values, error) {
	query, err := url.ParseQuery(rawQuery)
	if err != nil {
		return nil, problem(http.StatusBadRequest, "the query cannot be read: %v", err)
	}
	for _, name := range slices.Sorted(maps.Keys(query)) {
		schema, values := p[route][name], query[name]
		switch {
		case schema == nil && len(p[route]) == 0:
			return nil, badParameter(name, "it is unknown; this route takes none")
		case schema == nil:
			return nil, badParameter(name,
				"it is unknown; this route takes "+strings.Join(slices.Sorted(maps.Keys(p[route])), ", "))
		case len(values) > 1:
			return nil, badParameter(name, "it is given more than once")
		case strings.ContainsRune(values[0], 0) || !utf8.ValidString(values[0]):
			return nil, badParameter(name, "it holds a NUL or invalid UTF-8")
		}
		if schema.Format == "date-time" {
			values[0] = normalizeTime(values[0])
		}
		if err := checkValue(schema, values[0]); err != nil {
			return nil, badParameter(name, err)
		}
	}
	return query, nil
}

func checkValue(schema *openapi3.Schema, text string) (err error) {
	var value any = text
	switch {
	case schema.Format == "date-time":
		if _, err := time.Parse(time.RFC3339, text); err != nil {
			return fmt.Errorf("%.60q is not an RFC 3339 time such as 2026-03-01T08:30:00Z", text)
		}
		return nil
	case schema.Type.Is(openapi3.TypeInteger):
		value, err = strconv.Atoi(text)
		if err != nil {
			return fmt.Errorf("%.60q is not a whole number", text)
		}
	case schema.Type.Is(openapi3.TypeBoolean):
		value, err = strconv.ParseBool(text)
		if err != nil {
			return fmt.Errorf("%.60q is neither true nor false", text)
		}
	}
	err = schema.VisitJSON(value)
	mismatch, ok := errors.AsType[*openapi3.SchemaError](err)
	switch {
	case !ok:
		return err
	case mismatch.SchemaField == "pattern" && schema.Description != "":
		return fmt.Errorf("%.60q is not %s", text, schema.Description)
	}
	return errors.New(mismatch.Reason)
}
