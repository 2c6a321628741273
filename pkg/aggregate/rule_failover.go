package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// failover is the question whether Ramen would move one application from its home to the target.
type failover struct {
	View
	app          *Application
	policy       *DRPolicy
	home, target string
	// hit starts with the lost cluster.
	hit []string
}

var failoverRules = []struct {
	code api.ReasonCode
	// test returns the cluster at fault and a message, or an empty message.
	test func(failover) (cluster, message string)
	// fatal leaves the application with nowhere to go.
	fatal  bool
	remedy string
}{
	{api.ReasonCodePeerNotReady, peerNotReady, false, "Let the last failover or relocation finish its clean-up."},
	{
		api.ReasonCodeFenceFirst, fenceFirst, false,
		"Set spec.clusterFence of its DRCluster to Fenced, and wait for the condition Fenced.",
	},
	{api.ReasonCodeTargetFenced, targetFenced, false, "Unfence its DRCluster."},
	{api.ReasonCodeTargetDown, targetDown, true, "Bring that cluster back."},
	{api.ReasonCodeTargetProviderDown, targetProviderDown, true, "Bring that provider back."},
}

func (v View) planFailover(app *Application, hit []string) api.HitApplication {
	f := failover{View: v, app: app, policy: v.fleet.policies.get(app.Policy, ""), home: app.runsOn(), hit: hit}
	answer := api.HitApplication{Namespace: app.Namespace, Name: app.Name, Cluster: f.home, Reasons: []api.Reason{}}
	if f.policy == nil {
		return answer
	}
	clusters := f.policy.Mentions()
	answer.Hidden = !v.seesAll(clusters...)
	if !answer.Hidden {
		answer.Policy = &app.Policy
	}
	at := slices.Index(clusters, f.home)
	if at < 0 || len(clusters) != 2 {
		return answer
	}
	f.target = clusters[1-at]
	if !answer.Hidden {
		answer.FailoverTo = &f.target
	}
	for _, rule := range failoverRules {
		cluster, message := rule.test(f)
		if message == "" {
			continue
		}
		reason := api.Reason{
			Code: rule.code, Severity: api.ReasonSeverityBlocker, Message: message, Remedy: rule.remedy,
		}
		if v.sees(cluster) {
			reason.Cluster = &cluster
		}
		answer.Reasons = append(answer.Reasons, reason)
		if rule.fatal {
			answer.FailoverTo = nil
		}
	}
	isKnown := app.PeerReady != nil && len(v.fleet.notListed(kindApplication, kindDRPolicy, kindDRCluster)) == 0
	if blocked := len(answer.Reasons) > 0; blocked || isKnown {
		answer.Ready = new(!blocked)
	}
	return answer
}

func peerNotReady(f failover) (cluster, message string) {
	if isFalse(f.app.PeerReady) {
		message = "Ramen says that the peer, " + f.name(f.target) + ", is not ready for this application."
	}
	return f.target, message
}

func fenceFirst(f failover) (cluster, message string) {
	if home := f.fleet.drClusters.get(f.home, ""); f.policy.mode() == api.ModeMDR && (home == nil ||
		!isTrue(home.Fenced)) {
		message = "A Metro failover starts only when " + f.home + " is fenced."
	}
	return f.home, message
}

func targetFenced(f failover) (cluster, message string) {
	if target := f.fleet.drClusters.get(f.target, ""); target != nil &&
		(isTrue(target.Fenced) || target.Fence == "Fenced" || target.Fence == "ManuallyFenced") {
		message = "The target, " + f.name(f.target) + ", is fenced."
	}
	return f.target, message
}

func targetDown(f failover) (cluster, message string) {
	if target := f.fleet.cluster(f.target); f.target == f.hit[0] {
		message = "The target, " + f.target + ", is the lost cluster."
	} else if target == nil || !target.Available {
		message = "The target, " + f.name(f.target) + ", is not available."
	}
	return f.target, message
}

func targetProviderDown(f failover) (cluster, message string) {
	target, _ := f.fleet.sideNamed(f.target)
	for _, st := range target.storage {
		if st.host.Name != f.target && (!st.host.Available || slices.Contains(f.hit, st.host.Name)) {
			if !f.sees(f.target) {
				return f.target, "The target's provider is hit too, or is not available."
			}
			return st.host.Name, "The target, " + f.target + ", gets its storage from " + f.name(st.host.Name) +
				", which is hit too or is not available."
		}
	}
	return "", ""
}
