//go:build ramen

package ramen

import (
	"slices"
	"testing"

	"github.com/odf-topology/odf-topology/test/harness/lab"
	. "github.com/odf-topology/odf-topology/test/harness/recording"
)

// noGroups keeps every VolumeReplicationGroup off a cluster.
const noGroups = `apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: no-groups}
spec:
  matchConstraints:
    resourceRules:
    - apiGroups: [ramendr.openshift.io]
      apiVersions: ["*"]
      operations: [CREATE]
      resources: [volumereplicationgroups]
  validations: [{expression: "false"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: no-groups}
spec: {policyName: no-groups, validationActions: [Deny]}`

// brokenOnTarget is the story of a part that fails on West once the application is protected.
func brokenOnTarget(part lab.Part, outcome Outcome) func(*run) {
	return func(r *run) {
		r.protect()
		r.West.Break(part)
		r.outage()
		r.failOver()
		r.ends(outcome)
		r.completesAfter(func() { r.West.Repair(part) })
	}
}

func (r *run) awaitFirstSync() {
	r.Await("the first sync", func() bool { return r.Status().LastGroupSyncTime != nil })
}

func (r *run) removeTargetClass() {
	r.must(r.West.Delete(r.t.Context(), r.West.StorageClass()))
	r.Await("the policy to lose the class", func() bool {
		return !slices.Contains(r.Hub().PeerClasses(), lab.BlockClass)
	})
}

func TestTarget(t *testing.T) {
	play(t, []scenario{{
		name: "target-group-missing", since: "4.18",
		fault: "An admission policy on west denies the VolumeReplicationGroup.",
		story: func(r *run) {
			r.must(r.West.Apply(r.t.Context(), noGroups))
			r.enrol()
			r.awaitFirstSync()
			r.outage()
			r.failOver()
			r.ends(Refused)
			r.completesAfter(func() { r.must(r.West.Delete(r.t.Context(), noGroups)) })
		},
	}, {
		name:  "target-group-without-status",
		fault: "Ramen's operator on west stopped before the application was enrolled.",
		story: func(r *run) {
			r.West.Break(lab.Operator)
			r.enrol()
			r.awaitFirstSync()
			r.outage()
			r.failOver()
			r.ends(Refused)
			r.completesAfter(func() { r.West.Repair(lab.Operator) })
		},
	}, {
		name: "target-class-removed", since: "4.18",
		fault: "The application's StorageClass was deleted on west.",
		story: func(r *run) {
			r.protect()
			r.removeTargetClass()
			r.outage()
			r.failOver()
			r.ends(Stalled)
			r.completesAfter(func() { r.must(r.West.Apply(r.t.Context(), r.West.StorageClass())) })
		},
	}, {
		name:  "target-never-had-class",
		fault: "West lacked the application's StorageClass when it was enrolled.",
		lab:   lab.Options{CephFS: true}, // Ramen goes by the peer classes only if there is one.
		story: func(r *run) {
			r.removeTargetClass()
			r.enrol()
			r.outage()
			r.failOver()
			r.ends(Stalled) // No repair helps: nothing was ever mirrored.
		},
	}, {
		name:  "target-operator-stopped",
		fault: "Ramen's operator on west stopped after its group had become secondary.",
		story: brokenOnTarget(lab.Operator, Stalled),
	}, {
		name:  "target-view-agent-stopped",
		fault: "The view agent on west stopped, and its lease has run out.",
		story: brokenOnTarget(lab.ViewAgent, Stalled),
	}})
}

func TestS3(t *testing.T) {
	play(t, []scenario{{
		name:  "target-s3-down",
		fault: "West's S3 store is down. East's goes down with east.",
		story: brokenOnTarget(lab.S3, Stalled),
	}, {
		name:  "target-other-s3-down",
		fault: "The same, with another vendor's stores.",
		lab:   lab.Options{OtherS3: true}, story: brokenOnTarget(lab.S3, Stalled),
	}, {
		name:  "target-s3-down-home-store-survives",
		fault: "West's S3 store is down. East's survives the outage, and the class needs no maintenance mode.",
		lab:   lab.Options{OtherS3: true, NoMaintenanceMode: true}, // ODF's own would go down with its cluster.
		story: func(r *run) {
			r.protect()
			r.West.Break(lab.S3)
			r.lastLook()
			r.loseCluster()
			r.failOver()
			r.ends(Whole)
		},
	}, {
		name: "home-s3-down", since: "4.18",
		fault: "East's S3 store has been down since before the last sync.",
		story: func(r *run) {
			r.protect()
			r.East.Break(lab.S3)
			r.Await("Ramen to notice", func() bool { return !r.Status().Is("Protected") })
			r.outage()
			r.failOver()
			r.ends(wholeUnlessOn421())
		},
	}})
}

// wholeUnlessOn421 is the outcome for an application that is not Protected, which only that release refuses.
func wholeUnlessOn421() Outcome {
	if release.Name == "4.21" {
		return Refused
	}
	return Whole
}

func TestHub(t *testing.T) {
	play(t, []scenario{{
		name:  "hub-operator-stopped",
		fault: "Ramen's operator on the hub stopped over three intervals ago. The volumes go on syncing.",
		story: func(r *run) {
			r.protect()
			r.Hub().StopOperator()
			r.awaitSyncs(3)
			r.outage()
			r.failOver()
			r.ends(Stalled)
			r.completesAfter(r.Hub().StartOperator)
		},
	}, {
		name:  "placement-deleted",
		fault: "The Placement is deleted, just after east has gone down.",
		story: func(r *run) {
			// While east is up, its next sync would make Ramen look, and remove the protection before any failover.
			r.protect()
			r.outage()
			r.must(r.Hub().Delete(r.t.Context(), r.scenario.app.Placement()))
			r.settle(10 * r.ViewDelay())
			r.failOver()
			r.ends(Refused)
		},
	}, {
		name:  "hub-recovery",
		fault: "The hub is lost with east, and restored from a backup on a new one.",
		story: func(r *run) {
			r.protect()
			r.outage()
			r.RecoverHub()
			r.Await("Ramen to allow a failover", func() bool { return r.Status().Phase == "WaitForUser" })
			r.settle(5 * r.ViewDelay())
			r.failOver()
			r.ends(Whole)
		},
	}})
}

func TestVolumes(t *testing.T) {
	noVolumes := lab.Application{PVCSelector: "{app: other}"}
	selectsNothing := func(r *run) {
		r.enrol()
		// Under Regional-DR the enrolment never completes: Ramen waits for a protected PVC.
		r.Await("the group on west", func() bool {
			group := r.West.Truth().Group
			return group != nil && group.State == "Secondary"
		})
		r.outage()
		r.failOver()
		if release.Name == "4.21" && !r.Metro {
			r.ends(Refused)
		} else {
			r.ends(WithoutVolume)
		}
	}
	play(t, []scenario{{
		name:  "pvc-not-selected",
		fault: "Of the PVCs data and logs, the pvcSelector matches only data.",
		app:   lab.Application{PVCSelector: "{volume: data}"},
		story: func(r *run) {
			r.enrol()
			r.awaitProtection(r.West)
			r.outage()
			r.failOver()
			r.ends(WithoutVolume)
		},
	}, {
		name: "no-pvc-selected", since: "4.18",
		fault: "The pvcSelector matches neither PVC.",
		app:   noVolumes, story: selectsNothing,
	}, {
		name:  "metro-no-pvc-selected",
		fault: "The pvcSelector of a Metro application matches neither PVC.",
		lab:   lab.Options{Metro: true}, app: noVolumes, story: selectsNothing,
	}, {
		name:  "pvc-sync-stalled",
		fault: "The PVC logs stopped syncing over three intervals ago.",
		story: func(r *run) {
			r.protect()
			r.East.Break(lab.LogsSync)
			r.awaitSyncs(3)
			r.outage()
			r.failOver()
			r.ends(Whole)
		},
	}})
}

func TestVelero(t *testing.T) {
	discovered := lab.Application{Discovered: true}
	play(t, []scenario{{
		name:  "velero-never-captured",
		fault: "Velero on east has never answered, so no object was captured.",
		app:   discovered,
		story: func(r *run) {
			r.East.Break(lab.Velero)
			r.enrol()
			r.awaitFirstSync()
			r.outage()
			r.failOver()
			r.ends(WithoutWorkload)
		},
	}, {
		name: "velero-silent-on-target", since: "4.18",
		fault: "Velero on west does not answer.",
		app:   discovered, story: brokenOnTarget(lab.Velero, map[bool]Outcome{true: WithoutWorkload,
			false: Stalled}[release.AtLeast("4.21")]),
	}})
}

func TestDuringAnAction(t *testing.T) {
	play(t, []scenario{{
		name:  "second-failover-during-clean-up",
		fault: "The application has failed over to west, and nobody has cleaned up east, which is back.",
		app:   lab.Application{Discovered: true},
		story: func(r *run) {
			r.protect()
			r.East.Down()
			r.Ask(map[string]any{"action": "Failover", "failoverCluster": West})
			r.awaitOutcome(Whole)
			r.East.Up()
			r.Await("Ramen to ask for a clean-up", func() bool { return r.awaitsCleanUpOn(r.East) })
			r.from, r.to = r.West, r.East
			r.lastLook() // West stays up, so that the live copy is there to be harmed by bad advice.
			r.failOver()
			r.ends(Refused)
		},
	}, {
		name:  "outage-during-test",
		fault: "A test failover to west is under way.",
		story: func(r *run) {
			r.protect()
			r.Ask(map[string]any{"action": "Failover", "failoverCluster": West, "dryRun": true})
			r.Await("the test", func() bool {
				return r.Status().Progression == "TestingFailover" && r.West.Truth().Workload == "Running"
			})
			r.outage()
			r.failOver()
			r.ends(Whole)
		},
	}})
}

func TestFence(t *testing.T) {
	play(t, []scenario{{
		name:  "fence-fails",
		fault: "The NetworkFence fails on west.",
		lab:   lab.Options{Metro: true}, story: brokenOnTarget(lab.Fencing, Stalled),
	}, {
		name: "fence-annotations-missing", since: "4.18",
		fault: "The DRClusters lack the storage's annotations, and there is no NetworkFenceClass.",
		lab:   lab.Options{Metro: true, NoFenceAnnotations: true},
		story: func(r *run) {
			r.enrol()
			r.awaitProtection(r.West)
			r.outage()
			r.failOver()
			r.ends(Stalled)
			r.completesAfter(func() { r.must(r.Hub().Apply(r.t.Context(), r.East.DRCluster(true))) })
		},
	}, {
		name: "fence-by-class", since: "4.20",
		lab: lab.Options{Metro: true, NoFenceAnnotations: true, FenceClass: true},
		story: func(r *run) {
			r.protect()
			r.outage()
			r.failOver()
			if release.AtLeast("4.22") {
				r.ends(Whole)
			} else {
				r.ends(Stalled) // Ramen names the NetworkFence after its class, and looks for it under another name.
			}
		},
	}})
}
