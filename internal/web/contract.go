package web

import (
	"fmt"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/odf-topology/odf-topology/api"
)

// route is what the contract declares of one. Only its handler is written in Go.
type route struct {
	method     string
	parameters map[string]*openapi3.Parameter
	traits     routeTraits
}

// routeTraits says how a route's answers are made, from its x-traits. One that is left out costs only time, or shows
// less: with none, an answer walks the whole fleet, changes with the moment, and names no application.
type routeTraits struct {
	// narrow answers touch a few clusters, and are quicker to make than to keep.
	narrow bool
	// steady answers hold no sync time or lag, and so change only with the revision.
	steady bool
	// storageOnly answers rest on no DR object, so they do not age while one of those kinds cannot be listed.
	storageOnly bool
	// live answers do not come from a snapshot, and a stream has no end.
	live, stream bool
	// unshared answers rest on more than their URL and one snapshot, so each caller gets its own.
	unshared bool
	// applications says what the route needs of the right to list DRPlacementControls.
	applications applicationRight
}

// loadRoutes gives them by their pattern.
func loadRoutes() (map[string]route, error) {
	contract, err := openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI))
	if err != nil {
		return nil, fmt.Errorf("load the OpenAPI document: %w", err)
	}
	all := map[string]route{}
	for path, item := range contract.Paths.Map() {
		for method, operation := range item.Operations() {
			r := route{method: method, parameters: map[string]*openapi3.Parameter{}}
			for _, parameter := range operation.Parameters {
				if parameter.Value.In == openapi3.ParameterInQuery {
					r.parameters[parameter.Value.Name] = parameter.Value
				}
			}
			names, _ := operation.Extensions["x-traits"].([]any)
			if r.traits, err = parseTraits(names); err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			all[apiPrefix+path] = r
		}
	}
	return all, nil
}

func parseTraits(names []any) (t routeTraits, err error) {
	flags := map[any]*bool{
		"narrow": &t.narrow, "steady": &t.steady, "storageOnly": &t.storageOnly, "live": &t.live, "stream": &t.stream,
		"unshared": &t.unshared,
	}
	rights := map[any]applicationRight{
		"namesApplications": addsDetail, "listsApplications": shapesAnswer, "needsApplications": isRequired,
	}
	for _, name := range names {
		if flag := flags[name]; flag != nil {
			*flag = true
		} else if t.applications = rights[name]; t.applications == isUnused {
			return t, fmt.Errorf("there is no trait %q", name)
		}
	}
	return t, nil
}
