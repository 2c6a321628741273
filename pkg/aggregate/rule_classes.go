package aggregate

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/internal/odf"
)

var drProvisioners = odf.DRProvisioners()

func (class StorageClass) supportsDR() bool {
	return class.StorageID != "" && slices.ContainsFunc(drProvisioners, func(name string) bool {
		return strings.Contains(class.Provisioner, name)
	})
}

type classComparison struct {
	// known is true if both sides' agents have told their classes.
	known bool
	// common counts the classes that support DR on both sides under one name and provisioner, and equalIDs those with
	// one storage ID.
	common, equalIDs int
}

func compareClasses(a, b side) classComparison {
	if a.Agent == nil || b.Agent == nil {
		return classComparison{}
	}
	comparison := classComparison{known: true}
	for _, ours := range a.Agent.StorageClasses {
		for _, theirs := range b.Agent.StorageClasses {
			if ours.Name == theirs.Name && ours.Provisioner == theirs.Provisioner && ours.supportsDR() &&
				theirs.supportsDR() {
				comparison.common++
				if ours.StorageID == theirs.StorageID {
					comparison.equalIDs++
				}
			}
		}
	}
	return comparison
}
