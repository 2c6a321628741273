package causes

import (
	"cmp"

	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// OfApplication keeps the names of volumes and namespaces from those who may not see their application.
func OfApplication(app *inventory.Application, shown phrase.Phrase, otherwise string) phrase.Phrase {
	return phrase.Naming(phrase.ApplicationRef{Application: app}, shown, phrase.Say(otherwise))
}

// SomeVolumes names the first few, of a total that may be higher.
func SomeVolumes(app *inventory.Application, names []string, total int) phrase.Phrase {
	var parts []phrase.Phrase
	for _, name := range generic.FirstOf(names, 3) {
		parts = append(parts, phrase.Value("volumes", name))
	}
	if more := total - len(parts); more > 0 {
		parts = append(parts, phrase.Say(generic.If(len(parts) > 0, "%s more", "%s"), phrase.Number("more", more)))
	}
	return OfApplication(app, phrase.List(parts), "some")
}

// LaggingVolumes is a sentence with a space before it, or empty.
func LaggingVolumes(app *inventory.Application) phrase.Phrase {
	var names []string
	for _, volume := range app.HomeVolumes() {
		if volume.IsBehind {
			names = append(names, volume.Namespace+"/"+volume.Name)
		}
	}
	if len(names) == 0 {
		return phrase.Phrase{}
	}
	return phrase.Say(" The PVCs that lag: %s.", SomeVolumes(app, names, len(names)))
}

// VolumeFault gives what is wrong with a volume, in its group or in VolSync on either side, or nil.
func VolumeFault(volume inventory.Volume, sides ...inventory.Side) *inventory.Condition {
	for _, s := range sides {
		for _, failure := range cmp.Or(s.Protection(), &inventory.Protection{}).VolSyncErrors {
			if failure.Namespace == volume.Namespace && failure.Name == volume.Name {
				return &inventory.Condition{Status: "False", Reason: "VolSync", Message: failure.Message}
			}
		}
	}
	return volume.Fault
}

// NoCapture is said of a discovered application.
var NoCapture = phrase.Say("It is discovered and has no kubeObjectProtection, so only its volumes would come back.")
