package aggregate

import (
	"net"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

const (
	remedyFenceFirst = "None while the cluster is in use. The fence is a step of an outage: it cuts every workload " +
		"there off from its storage. drtopo runbook then gives the commands."
	remedyCannotFence = "Complete its DRCluster: the addresses of all nodes in spec.cidrs and, up to 4.19, the four " +
		"storage annotations. In an outage, fence it by hand and set spec.clusterFence to ManuallyFenced."
	remedyFenceFailed = "Fail nothing over until the fence is whole. Correct spec.cidrs, or read the NetworkFence on " +
		"the peer. Or fence every node by hand, and set spec.clusterFence to ManuallyFenced."
	remedyFenced = "Do not lift the fence by hand. drtopo runbook --back, with that cluster's name, gives the steps " +
		"once it is safe."
)

// firstFenceClass is the first release that can fence without annotations on the DRCluster.
var firstFenceClass = release{4, 20}

// whyNoFence says why Ramen could not fence a cluster, or is empty.
func (v View) whyNoFence(name string) phrase {
	record := v.fleet.drClusters.get(name, "")
	if record == nil || record.Spec == nil || record.isFenced() {
		return phrase{}
	}
	var fault phrase
	switch {
	case record.DeletedAt != nil:
		fault = say("is being deleted.").because("Deleting")
	case len(record.Spec.CIDRs) == 0:
		fault = say("has no CIDRs.").because("NoCIDRs")
	case !record.cidrFault().isEmpty():
		fault = record.cidrFault()
	case record.CIDRValidation.fails():
		fault = v.quote(say("has CIDRs that are not valid"), record.CIDRValidation).because("NotValidated")
	case len(record.MissingAnnotations) > 0 && v.fleet.fencesByAnnotations(name):
		fault = say("lacks these annotations, each after drcluster.ramendr.openshift.io/: %s.",
			value("annotations", strings.Join(record.MissingAnnotations, ", "))).because("NoAnnotations")
	default:
		return phrase{}
	}
	return say("Ramen cannot fence %s, so no Metro failover from it can start: its DRCluster %s",
		v.name("cluster", name), fault)
}

func (f *Fleet) fencesByAnnotations(cluster string) bool {
	var st storage
	if s, _ := f.sideNamed(cluster); s.hasStorage() {
		st = s.storage[0]
	}
	release, isKnown := f.releaseFor(st)
	return isKnown && release.before(firstFenceClass)
}

func (c *DRCluster) cidrFault() phrase {
	for _, cidr := range c.Spec.CIDRs {
		if _, _, err := net.ParseCIDR(cidr); err != nil { // As Ramen does.
			return say("has the malformed CIDR %s.", quoted("cidr", cidr)).because("MalformedCIDR")
		}
	}
	return phrase{}
}

// fenceFailure says what is wrong with a fence that Ramen was asked to make, or is empty.
func (v View) fenceFailure(name string) phrase {
	switch record := v.fleet.drClusters.get(name, ""); {
	case record == nil || record.Fence != "Fenced":
	case record.isFenced() && record.CIDRValidation.fails():
		// From 4.22 Ramen fences first, and validates afterwards.
		return v.quote(say("The fence of %s leaves out a node, which can still write", v.name("cluster", name)),
			record.CIDRValidation).because("NodeLeftOut")
	case record.FenceFailure.failsWith("FenceError"):
		return v.quote(say("Ramen has failed to fence %s", v.name("cluster", name)), record.FenceFailure).
			because("FenceError")
	}
	return phrase{}
}

// needsItsFence is true unless every application that shares a cluster's storage is known not to be leaving it,
// whoever may see that application.
func (f *Fleet) needsItsFence(cluster string) bool {
	return !f.knowsAll(kindApplication) || f.partOf(cluster).neededFences.get(cluster, func() bool {
		return slices.ContainsFunc(f.applicationsWith(cluster), func(app *Application) bool {
			isLeaving := app.runsOn() == cluster || app.Action == actionFailover && app.FailoverCluster != cluster
			return app.is(api.WorkloadStateUnknown) || app.isRestoring() ||
				app.Action != "" && !app.isDeployed() && isLeaving
		})
	})
}

// applicationsWith gives the applications under a cluster's policies.
func (f *Fleet) applicationsWith(cluster string) (apps []*Application) {
	for _, policy := range f.policiesOf(cluster) {
		apps = append(apps, f.applicationsByPolicy.members(policy.Name)...)
	}
	return apps
}

func (v View) describeNeededFence(cluster string) phrase {
	return say("An application may still be failing over from %s, which must stay fenced until it serves.",
		v.name("cluster", cluster)).because("FenceNeeded")
}

func findFailedFence(a *audit, s side) {
	if message := a.fenceFailure(s.Name); !message.isEmpty() {
		a.report(message, s.Name).about(a.fleet.drClusters.get(s.Name, "")).
			hits(a.fleet.applicationsByCluster.members(s.Name)...)
	}
}

// findFence reports a fence on a cluster that is up. It is an error while it keeps applications from their storage.
func findFence(a *audit, s side) {
	record := a.fleet.drClusters.get(s.Name, "")
	if !record.mayBeFenced() || s.isDown() {
		return
	}
	stopped := slices.DeleteFunc(a.fleet.applicationsByCluster.members(s.Name), func(app *Application) bool {
		return !app.isDeployed()
	})
	message := say("%s is fenced, so nothing there reaches its storage, and nothing can fail over to it", s.subject())
	switch {
	case !record.hasFence():
		message, stopped = say("%s is being fenced, so nothing can fail over to it", s.subject()).because("Fencing"),
			nil
	case !record.isAskedToFence():
		message = say("The fence of %s is being lifted, and nothing there reaches its storage yet", s.subject()).
			because("Unfencing")
	}
	d := a.report(a.quote(message, record.FenceFailure), s.Name).about(record).errorIf(len(stopped) > 0)
	d.hitsAllOf(a.fleet.policiesOf(s.Name)...)
}
