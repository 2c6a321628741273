package web

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/internal/web/access"
	"github.com/odf-topology/odf-topology/internal/web/routes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/validate"
)

// bodyTimeout is how long a caller may take to send its manifests.
const bodyTimeout = 10 * time.Second

var errBodyTooLarge = problem(http.StatusRequestEntityTooLarge,
	"the manifests are larger than the limit of %d MiB", facts.MaxManifestBytes>>20)

// bufferBody reads the body before the request takes its turn, so that a slow sender holds up no one.
func (s *server) bufferBody(w http.ResponseWriter, r *http.Request) (release func(), err error) {
	release, err = s.inFlight.hold(exchangeOf(r.Context()).callerName(), r, facts.MaxManifestBytes)
	if err != nil {
		return nil, err
	}
	if err := readBody(w, r); err != nil {
		release()
		return nil, err
	}
	return release, nil
}

func readBody(w http.ResponseWriter, r *http.Request) error {
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(bodyTimeout)) // A request with no socket has no deadline.
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, facts.MaxManifestBytes))
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return errBodyTooLarge
	} else if err != nil {
		return problem(http.StatusBadRequest, "the body did not arrive whole within %s", bodyTimeout)
	}
	_ = control.SetReadDeadline(time.Time{})
	r.Body = io.NopCloser(bytes.NewReader(body))
	return nil
}

func (*server) ValidateManifests(
	ctx context.Context, r routes.ValidateManifestsRequestObject,
) (routes.ValidateManifestsResponseObject, error) {
	body, _ := facts.ReadText(r.Body) // It is in memory, and within the limit.
	raw, _, err := facts.ReadManifests(body, facts.MaxManifestNodes)
	switch {
	case err != nil:
		return nil, problem(http.StatusBadRequest, "the manifests cannot be read: %.500s", err)
	case len(raw) == 0:
		return nil, problem(http.StatusBadRequest, "the body holds no %s", facts.ManifestKinds)
	case len(raw) > facts.MaxManifests:
		return nil, problem(http.StatusRequestEntityTooLarge, "the body holds more than the limit of %d DR objects",
			facts.MaxManifests)
	}
	manifests := make([]validate.Manifest, len(raw))
	for i := range raw {
		manifests[i] = raw[i].Decode(ptr.Deref(r.Params.Namespace, ""))
	}
	if err := exchangeOf(ctx).requireNamespaceOf(ctx, manifests); err != nil {
		return nil, err
	}
	validation := view(ctx).Validate(manifests)
	validation.Revision = revisionOf(ctx)
	return routes.ValidateManifests200JSONResponse(validation), nil
}

// requireNamespaceOf guards the verdict on a DRPlacementControl, which tells of the one that is applied.
func (e *exchange) requireNamespaceOf(ctx context.Context, manifests []validate.Manifest) error {
	const refusal = "to validate DRPlacementControls you need the right to list them: across the hub, or in the one " +
		"namespace that they are all in"
	for _, manifest := range manifests {
		switch {
		case !e.hidesApplications || manifest.Fact == nil || manifest.Namespace == "":
		case e.applicationNamespace == "":
			e.applicationNamespace = manifest.Namespace
			if err := e.require(ctx, access.ListApplicationsIn(manifest.Namespace), refusal); err != nil {
				return err
			}
		case e.applicationNamespace != manifest.Namespace:
			return problem(http.StatusForbidden, refusal)
		}
	}
	return nil
}
