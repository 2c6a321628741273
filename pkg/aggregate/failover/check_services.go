package failover

import (
	"strings"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

func checkTargetServices(c *checker) {
	s := c.TargetSide
	if s.IsCutOff() {
		c.lacks(optional, phrase.Say("The target is down."))
		return
	}
	if s.ViewsAreDown {
		c.serviceIsDown("WorkManager",
			"The work-manager addon of %s is not available, so Ramen cannot see its groups there.")
	}
	protection := s.LastProtection()
	if protection == nil || s.Stale || s.Protection() == nil {
		c.lacks(optional, phrase.Say("No agent on %s reports on Ramen's operator and Velero.", c.TargetName()))
	}
	if protection != nil {
		c.requires(protection.Ramen, "Ramen", "Ramen's operator on %s is not available.")
		if c.app.CapturesObjects() {
			c.requires(protection.Velero, "Velero", "Velero on %s is not available, so no object could be restored.")
		}
		if c.app.Workload != nil && c.app.Workload.VMRecipe && protection.Velero == v1alpha1.ServiceAvailable &&
			!protection.HasKubeVirtPlugin {
			c.serviceIsDown("KubeVirtPlugin", "Velero on %s lacks the KubeVirt plugin, so no VM could be restored.")
		}
	}
	checkObjectStore(c)
	c.pass("On %s, Ramen's operator and all else that a restore needs are available.", c.TargetName())
}

// checkObjectStore tells ODF's store by the name that MCO gives its profile.
func checkObjectStore(c *checker) {
	record, state := c.fleet.DRCluster(c.Target), v1alpha1.ServiceMissing
	if record != nil && record.Spec != nil && strings.HasPrefix(record.Spec.S3Profile, "s3profile-") &&
		c.TargetSide.HasStorage() {
		if protection := c.TargetSide.Storage[0].Host.LastProtection(); protection != nil {
			state = protection.ObjectStore
		}
	}
	if state == v1alpha1.ServiceMissing {
		c.lacks(optional, phrase.Say("No agent reports on the S3 store of %s.", c.TargetName()))
	} else {
		c.requires(state, "ObjectStore", "ODF's S3 store for %s is not available, so Ramen could restore nothing.")
	}
}

func (c *checker) requires(state, cause, format string) {
	if c.knows(forProtection, phrase.Say("the agent's report"), cause, state, v1alpha1.ServiceAvailable,
		v1alpha1.ServiceUnavailable, v1alpha1.ServiceMissing) && state != v1alpha1.ServiceAvailable {
		c.serviceIsDown(cause, format)
	}
}

func (c *checker) serviceIsDown(cause, format string) {
	c.block(codes.TargetServiceDown, c.Target, phrase.Say(format, c.TargetName()).Because(cause))
}
