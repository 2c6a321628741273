package causes

import (
	"net"
	"strings"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// WhyNoFence says why Ramen could not fence a cluster, or is empty.
func WhyNoFence(f *inventory.Fleet, name string) phrase.Phrase {
	record := f.DRCluster(name)
	if record == nil || record.Spec == nil || record.IsFenced() {
		return phrase.Phrase{}
	}
	var fault phrase.Phrase
	switch {
	case record.DeletedAt != nil:
		fault = phrase.Say("is being deleted.").Because("Deleting")
	case len(record.Spec.CIDRs) == 0:
		fault = phrase.Say("has no CIDRs.").Because("NoCIDRs")
	case !CIDRFault(record).IsEmpty():
		fault = CIDRFault(record)
	case record.CIDRValidation.Fails():
		fault = phrase.Quote(phrase.Say("has CIDRs that are not valid"), record.CIDRValidation).Because("NotValidated")
	case len(record.MissingAnnotations) > 0 && fencesByAnnotations(f, name):
		fault = phrase.Say("lacks these annotations, each after drcluster.ramendr.openshift.io/: %s.",
			phrase.Value("annotations", strings.Join(record.MissingAnnotations, ", "))).Because("NoAnnotations")
	default:
		return phrase.Phrase{}
	}
	return phrase.Say("Ramen cannot fence %s, so no Metro failover from it can start: its DRCluster %s",
		phrase.Subject(name), fault)
}

func fencesByAnnotations(f *inventory.Fleet, cluster string) bool {
	var st inventory.Storage
	if s, _ := f.SideNamed(cluster); s.HasStorage() {
		st = s.Storage[0]
	}
	release, isKnown := f.ReleaseFor(st)
	return isKnown && release.Before(inventory.FirstFenceClass)
}

func CIDRFault(c *inventory.DRCluster) phrase.Phrase {
	for _, cidr := range c.Spec.CIDRs {
		if _, _, err := net.ParseCIDR(cidr); err != nil { // As Ramen does.
			return phrase.Say("has the malformed CIDR %s.", phrase.Quoted("cidr", cidr)).Because("MalformedCIDR")
		}
	}
	return phrase.Phrase{}
}

// FenceFailure says what is wrong with a fence that Ramen was asked to make, or is empty.
func FenceFailure(f *inventory.Fleet, name string) phrase.Phrase {
	switch record := f.DRCluster(name); {
	case record == nil || record.Fence != "Fenced":
	case record.IsFenced() && record.CIDRValidation.Fails():
		// From 4.22 Ramen fences first, and validates afterwards.
		return phrase.Quote(phrase.Say("The fence of %s leaves out a node, which can still write",
			phrase.Subject(name)),
			record.CIDRValidation).Because("NodeLeftOut")
	case record.FenceFailure.FailsWith("FenceError"):
		return phrase.Quote(phrase.Say("Ramen has failed to fence %s", phrase.Subject(name)), record.FenceFailure).
			Because("FenceError")
	}
	return phrase.Phrase{}
}

func NeededFence(cluster string) phrase.Phrase {
	return phrase.Say("An application may still be failing over from %s, which must stay fenced until it serves.",
		phrase.Subject(cluster)).Because("FenceNeeded")
}
