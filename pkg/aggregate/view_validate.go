package aggregate

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/validate"
)

// Validate says whether manifests would work if they were applied together. The caller must have checked the right to
// list the DRPlacementControls among them, and fills in the revision.
func (v View) Validate(manifests []validate.Manifest) api.Validation {
	validation := api.Validation{Valid: true, Objects: make([]api.ValidatedObject, len(manifests))}
	for i, reasons := range validate.Judge(v.fleet, manifests, v.excludedFrom(manifests)) {
		m := manifests[i]
		validation.Objects[i] = api.ValidatedObject{
			Kind: m.Kind, Namespace: generic.NilIfEmpty(m.Namespace), Name: m.Name, Reasons: v.wordReasons(reasons),
			Valid: !reasons.IsBlocked(),
		}
		validation.Valid = validation.Valid && !reasons.IsBlocked()
	}
	return validation
}
