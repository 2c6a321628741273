package aggregate

import (
	"fmt"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/odf-topology/odf-topology/api"
)

const (
	fenceTimeout  = "10m"
	actionTimeout = "30m"
)

func fenceStep(r route) api.Step {
	step := api.Step{Title: "Fence " + r.from, Notes: []string{
		"This cuts every workload on " + r.from + " off from its storage, also those that do not fail over.",
	}}
	object := drClusterObject(r.from)
	// A fence that was made by hand must stay one.
	if !r.fleet.drClusters.get(r.from, "").isManuallyFenced() {
		step.Commands = append(step.Commands, object.patch(spec{ClusterFence: "Fenced"}))
	}
	step.Commands = append(step.Commands, object.wait("condition=Fenced", fenceTimeout))
	return step
}

func failoverStep(r route) api.Step {
	step := api.Step{Title: "Fail over from " + r.from + " to " + r.to}
	for _, m := range r.moves {
		fields := spec{Action: actionFailover, FailoverCluster: r.to, PreferredCluster: r.from}
		step.Commands = append(step.Commands, m.request(fields))
		step.Notes = append(step.Notes, m.describeRisks()...)
	}
	return step
}

// request ends a test failover, which would otherwise make the action another test.
func (m move) request(fields spec) string {
	if m.app.DryRun {
		fields.DryRun = new(false)
	}
	return applicationObject(m.app).patch(fields)
}

func (m move) describeRisks() (notes []string) {
	switch lost, isKnown := m.dataLoss(); {
	case !isKnown:
		notes = append(notes, m.app.Key()+": How much data it loses is not known.")
	case lost > 0:
		notes = append(notes, m.app.Key()+": It loses up to "+duration.HumanDuration(lost)+" of writes.")
	}
	for _, warning := range m.verdict.warnings {
		if warning.Code != api.ReasonCodeSyncBehind {
			notes = append(notes, m.app.Key()+": "+warning.Message)
		}
	}
	return notes
}

func awaitFailoverStep(r route) api.Step {
	step := api.Step{Title: "Wait until the applications of " + r.from + " are available on " + r.to}
	for _, m := range r.moves {
		object := applicationObject(m.app)
		// The status of an earlier failover would end the waits at once.
		if m.app.Phase == "FailedOver" && (m.app.runsOn() != m.home || m.app.destination() != r.to) {
			step.Commands = append(step.Commands, m.awaitStart())
		}
		step.Commands = append(step.Commands, object.waitForStatus("phase", "FailedOver", actionTimeout),
			object.wait("condition=Available", actionTimeout))
	}
	return step
}

func (m move) awaitStart() string {
	object := applicationObject(m.app)
	if m.app.DryRun && m.app.FailoverCluster == m.target {
		// A test that becomes the real failover keeps its start time, and only leaves this progression.
		return object.waitWhileStatus("progression", progressionTest)
	}
	var started string
	if m.app.ActionStartTime != nil {
		started = m.app.ActionStartTime.UTC().Format(time.RFC3339)
	}
	return object.waitWhileStatus("actionStartTime", started)
}

func cleanUpStep(r route, title string) api.Step {
	step := api.Step{Title: title, Manual: true, Notes: []string{
		"ACM does not deploy these, so Ramen cannot remove them. Wait until each shows the progression " +
			progressionCleanUp + ".",
	}}
	for _, m := range r.moves {
		step.Notes = append(step.Notes,
			fmt.Sprintf("%s: Its workload is in %s.", m.app.Key(), strings.Join(m.app.workloadNamespaces(), ", ")))
	}
	return step
}

func cleanUpLaterStep(r route) api.Step {
	return cleanUpStep(r, "When "+r.from+" is back, clean up: delete the discovered workloads there")
}

func cleanUpHomeStep(r route) api.Step {
	return cleanUpStep(r, "Clean up "+r.to+": delete the discovered workloads that the failover left there")
}

func cleanUpSourceStep(r route) api.Step {
	return cleanUpStep(r, "Clean up "+r.from+": delete the discovered workloads there, so that the relocation goes on")
}

func stopPodsStep(r route) api.Step {
	return api.Step{
		Title: "Check that no pod on " + r.to + " uses the volumes of an application that failed over", Manual: true,
		Notes: []string{
			"Once the fence is lifted, such a pod would write to volumes that the other cluster has in use.",
			"The fence is the whole cluster's, so check the applications that this runbook leaves out too.",
		},
	}
}

func unfenceStep(r route) api.Step {
	step, state := api.Step{Title: "Unfence " + r.to}, "Unfenced"
	if strings.HasPrefix(r.fleet.drClusters.get(r.to, "").Fence, "Manually") {
		state = "ManuallyUnfenced"
		step.Notes = []string{"It was fenced by hand. Lift that fence first: this only tells Ramen."}
	}
	object := drClusterObject(r.to)
	step.Commands = []string{
		object.patch(spec{ClusterFence: state}), object.waitForStatus("phase", "Unfenced", fenceTimeout),
	}
	return step
}

func rebootStep(r route) api.Step {
	return api.Step{
		Title: "Drain and reboot the nodes of " + r.to + ", so that they reach the storage again", Manual: true,
	}
}

func awaitPeerStep(r route) api.Step {
	step := api.Step{Title: "Wait until " + r.to + " is ready to take the applications from " + r.from}
	for _, m := range r.moves {
		object := applicationObject(m.app)
		step.Commands = append(step.Commands, object.wait("condition=PeerReady", actionTimeout))
		// A failover clears the sync time, so any is a fresh one.
		if m.isRegional() && m.policy.period() > 0 {
			timeout := max(30*time.Minute, 2*m.policy.period())
			step.Commands = append(step.Commands,
				object.wait("jsonpath={.status.lastGroupSyncTime}", fmt.Sprintf("%.0fm", timeout.Minutes())))
		}
	}
	return step
}

func relocateStep(r route) api.Step {
	step := api.Step{
		Title: "Relocate from " + r.from + " to " + r.to,
		Notes: []string{"Each application is stopped until it runs on " + r.to + "."},
	}
	for _, m := range r.moves {
		fields := spec{Action: actionRelocate, FailoverCluster: r.from, PreferredCluster: r.to}
		step.Commands = append(step.Commands, m.request(fields))
	}
	return step
}

func awaitRelocationStep(r route) api.Step {
	step := api.Step{Title: "Wait until the applications from " + r.from + " run on " + r.to}
	for _, m := range r.moves {
		object := applicationObject(m.app)
		step.Commands = append(step.Commands, object.waitForStatus("phase", "Relocated", actionTimeout),
			object.waitForStatus("progression", progressionCompleted, actionTimeout))
	}
	return step
}
