package pairing

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

var drProvisioners = odf.DRProvisioners()

// supportsDR needs a storage ID only of a client. MCO gives the others theirs once there is a MirrorPeer.
func supportsDR(s inventory.Side, class inventory.StorageClass) bool {
	return (class.StorageID != "" || !s.IsClient()) && slices.ContainsFunc(drProvisioners, func(name string) bool {
		return strings.Contains(class.Provisioner, name)
	})
}

type classComparison struct {
	// known is true if both sides' agents have told their classes.
	known bool
	// common counts the classes that support DR on both sides under one name and provisioner. Those with a storage ID
	// on both also count in equalIDs or unequalIDs.
	common, equalIDs, unequalIDs int
}

func compareClasses(a, b inventory.Side) classComparison {
	if a.Agent == nil || b.Agent == nil {
		return classComparison{}
	}
	comparison := classComparison{known: true}
	for _, ours := range a.Agent.StorageClasses {
		for _, theirs := range b.Agent.StorageClasses {
			if ours.Name != theirs.Name || ours.Provisioner != theirs.Provisioner || !supportsDR(a, ours) ||
				!supportsDR(b, theirs) {
				continue
			}
			comparison.common++
			switch {
			case ours.StorageID == "" || theirs.StorageID == "":
			case ours.StorageID == theirs.StorageID:
				comparison.equalIDs++
			default:
				comparison.unequalIDs++
			}
		}
	}
	return comparison
}
