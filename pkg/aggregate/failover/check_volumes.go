package failover

import (
	"cmp"
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

func checkVolumes(c *checker) {
	app := c.app
	if !app.IsDeployed() && !app.AwaitsStart() {
		c.skip("Ramen is changing its groups.")
		return
	}
	if app.HasNoVolumes() {
		checkNoVolumes(c)
		return
	}
	checkClasses(c)
	for _, volume := range app.HomeVolumes() {
		if fault := causes.VolumeFault(volume, c.HomeSide, c.TargetSide); fault != nil {
			name := causes.OfApplication(app, phrase.Say("PVC %s", phrase.Value("volumes",
				volume.Namespace+"/"+volume.Name)), "A PVC")
			c.warn(codes.VolumeUnhealthy, c.Home, phrase.Quote(phrase.Say("%s is not replicated", name), fault))
			break
		}
	}
	names, count, isKnown := c.leftOut()
	// Another machine's disks lie in the same namespace, and a group that is not seen protects nothing for the agent.
	if home := app.GroupOn(c.Home); len(app.VirtualMachines()) > 0 || home != nil && home.IsFaulty() {
		count, isKnown = 0, isKnown && count == 0
	}
	if count > 0 {
		c.warn(codes.VolumeLeftOut, c.Home, phrase.Say("Nothing protects these PVCs in its namespaces, so their data "+
			"would not come back: %s.", causes.SomeVolumes(app, names, count)))
	}
	switch home := app.GroupOn(c.Home); {
	case home != nil && home.IsFaulty() && len(c.Reasons) == 0 && app.Is(api.WorkloadStateRunning) &&
		!c.HomeSide.IsCutOff():
		c.lacks(forProtection, phrase.Quote(phrase.Say("Ramen's view of %s shows no VolumeReplicationGroup in state "+
			"Primary", c.HomeName()), home.Fault).Because("NoPrimary"))
	case !home.IsPrimary():
		c.lacks(optional, c.noView(c.HomeName()))
	case !c.knows(forProtection, itsGroup, "state", home.State, "", "Unknown", "Primary", "Secondary"):
	case home.Fault != nil && len(c.Reasons) == 0:
		c.lacks(forProtection, phrase.Quote(phrase.Say("Its VolumeReplicationGroup on %s is not ready", c.HomeName()),
			home.Fault).Because("HomeGroupNotReady"))
	case !isKnown:
		c.lacks(optional, phrase.Say("Nothing shows whether a PVC on %s is left out. That needs an agent there.",
			c.HomeName()))
	default:
		c.pass("No volume has an error (of %s), and the agent sees no other PVC in its namespaces.",
			phrase.Number("more", len(home.Volumes)))
	}
}

// leftOut gives the PVCs in its namespaces that nothing protects.
func (c *checker) leftOut() (examples []string, count int, isKnown bool) {
	protection := c.HomeSide.LastProtection()
	if protection == nil || len(c.app.WorkloadNamespaces()) == 0 {
		return nil, 0, false
	}
	isKnown = !c.HomeSide.Stale && c.HomeSide.LostReport == nil
	for _, namespace := range c.app.WorkloadNamespaces() {
		volumes, isListed := protection.VolumesIn(namespace)
		count, isKnown = count+volumes.Unprotected, isKnown && isListed
		for _, name := range volumes.Examples {
			examples = append(examples, namespace+"/"+name)
		}
	}
	return examples, count, isKnown
}

// checkNoVolumes lets a failover go ahead, since that brings back all that can come back.
func checkNoVolumes(c *checker) {
	app := c.app
	names, count, isKnown := c.leftOut()
	selector := causes.OfApplication(app, phrase.Say("pvcSelector %s", phrase.Quoted("selector",
		cmp.Or(app.Workload.PVCSelector, "{}"))), "its pvcSelector")
	switch {
	case count > 0:
		c.warn(codes.NoVolumes, c.Home, phrase.Say("It protects no volume: %s matches none of the PVCs in its "+
			"namespaces, %s.", selector, causes.SomeVolumes(app, names, count)).Because("HasPVCs"))
		c.isBroken = !c.isAccepted(codes.NoVolumes, c.Home)
	case isKnown:
		c.pass("It protects no volume, and the agent sees no PVC in its namespaces that needs it.")
	default:
		c.warn(codes.NoVolumes, c.Home, phrase.Say("It protects no volume: %s matches none.", selector))
		if !c.isAccepted(codes.NoVolumes, c.Home) {
			c.lacks(forProtection, phrase.Phrase{})
		}
	}
}

// checkClasses goes by a policy that has no peer classes only if the group had some: without any, as after an upgrade
// from 4.17, Ramen matches volumes by their provisioner.
func checkClasses(c *checker) {
	home := c.app.GroupOn(c.Home)
	if !home.IsPrimary() || !c.Policy.Validation.Holds() || len(c.Policy.PeerClasses) == 0 && !home.UsesPeerClasses {
		return
	}
	for _, volume := range home.Volumes {
		name := causes.OfApplication(c.app, phrase.Say("PVC %s", phrase.Value("volumes",
			volume.Namespace+"/"+volume.Name)), "a PVC")
		switch isShared := slices.ContainsFunc(c.Policy.PeerClasses, func(class inventory.PeerClass) bool {
			return class.StorageClass == volume.StorageClass
		}); {
		case volume.Fault != nil && volume.Fault.Reason == "PeerClassNotFound":
			c.block(codes.ClassMissingOnTarget, c.Target, phrase.Quote(
				phrase.Say("Ramen finds no class on %s for %s", c.TargetName(), name), volume.Fault).
				Because("NotFound"))
			return
		case volume.StorageClass != "" && !isShared:
			c.block(codes.ClassMissingOnTarget, c.Target, phrase.Say("The class %s of %s is not among the policy's "+
				"peer classes, so %s cannot restore it.", phrase.Quoted("storageClass", volume.StorageClass), name,
				c.TargetName()))
			return
		}
	}
}
