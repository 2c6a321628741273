package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// failoverRule is one reason code with its test, which is of a direction or of one application. A test returns the
// cluster at fault and a message, or an empty message.
type failoverRule struct {
	code        api.ReasonCode
	direction   func(*direction) (cluster string, message phrase)
	application func(*failover) (cluster string, message phrase)
	// fatal leaves the application with nowhere to go.
	fatal  bool
	remedy string
}

// direction is what the applications have in common that run on one cluster under one policy.
type direction struct {
	View
	loss       loss
	policyName string
	// part holds the policy and its applications.
	part *part
	// policy is nil if there is none of that name.
	policy *DRPolicy
	// target is empty unless the policy has the home and one other cluster. The pair and its sides are then unset.
	home, target         string
	pair                 pair
	homeSide, targetSide side

	verdict verdict
}

// verdict is what the rules have found.
type verdict struct {
	blockers, warnings []api.Reason
	unchecked          []api.Link
	// lacksEvidence is true if something that a ready failover needs is not known.
	lacksEvidence bool
	hasNoTarget   bool
	// isInFlux is true while Ramen is to change, or is changing, what the verdict rests on.
	isInFlux bool
}

// failover is the question whether Ramen would move one application from its home to the target.
type failover struct {
	*direction
	app *Application
	// verdict starts as a copy of the direction's.
	verdict verdict
}

// planner plans the failovers of one answer, and judges each direction once.
type planner struct {
	View
	// loss is nil if each application is to lose its own cluster.
	loss       *loss
	losses     map[string]loss
	directions map[[2]string]*direction
}

func (v View) newPlanner(l *loss) *planner {
	return &planner{View: v, loss: l, losses: map[string]loss{}, directions: map[[2]string]*direction{}}
}

func (p *planner) lossFor(home string) loss {
	if p.loss != nil {
		return *p.loss
	}
	if _, ok := p.losses[home]; !ok {
		l := p.fleet.lossOf(home)
		l.hubLost = false // That is a finding of its own, and would leave all on the hub Unprotected.
		p.losses[home] = l
	}
	return p.losses[home]
}

func (p *planner) directionOf(policy, home string) *direction {
	key := [2]string{policy, home}
	if p.directions[key] == nil {
		p.directions[key] = p.keptDirection(policy, home)
	}
	return p.directions[key]
}

// keptDirection judges a direction once for as long as its part lasts, where that holds for other callers too.
func (p *planner) keptDirection(policy, home string) *direction {
	at := p.fleet.partAt(linkPolicy, policy)
	if !p.keepsAnswers() || !p.losesOnly(home) {
		return p.newDirection(at, policy, home)
	}
	kept := at.kept[p.keptAt()].directions.get([2]string{policy, home}, func() *direction {
		if at != p.fleet.partOf(home) {
			return nil // No application of the fleet goes this way.
		}
		judged := p.newDirection(at, policy, home)
		judged.View = View{}
		return judged
	})
	if kept == nil {
		return p.newDirection(at, policy, home)
	}
	d := *kept
	d.View = p.View
	return &d
}

// losesOnly is true if the planner's loss is the one that an application on this cluster is judged by.
func (p *planner) losesOnly(home string) bool {
	l := p.loss
	return l == nil || !l.hubLost && l.causes[home] == api.CauseSelf && l.clusters[0] == home &&
		(len(l.clusters) == 1 || l.causes[l.clusters[1]] != api.CauseSelf)
}

func (p *planner) newDirection(at *part, policy, home string) *direction {
	d := &direction{View: p.View, part: at, policyName: policy, home: home, policy: p.fleet.policies.get(policy, "")}
	d.loss = p.lossFor(d.home)
	if d.policy != nil {
		clusters := d.policy.Mentions()
		if at := slices.Index(clusters, d.home); at >= 0 && len(clusters) == 2 {
			d.target, d.pair = clusters[1-at], p.fleet.pairOf(clusters[0], clusters[1])
			sides := p.fleet.sidesOf(d.pair)
			d.homeSide, d.targetSide = sides[at], sides[1-at]
		}
	}
	d.judge()
	return d
}

func (d *direction) judge() {
	run := func(rules []failoverRule, severity api.ReasonSeverity) {
		for i := range rules {
			if rule := &rules[i]; rule.direction != nil {
				cluster, message := rule.direction(d)
				d.verdict.record(d.View, rule, severity, cluster, message)
			}
		}
	}
	run(policyBlockers, api.ReasonSeverityBlocker)
	if d.target != "" {
		run(targetBlockers, api.ReasonSeverityBlocker)
		run(failoverWarnings, api.ReasonSeverityWarning)
	}
	d.noteUnchecked()
}

func (p *planner) plan(app *Application) *failover { return p.planFrom(app.runsOn(), app) }

func (p *planner) planFrom(home string, app *Application) *failover {
	d := p.directionOf(app.Policy, home)
	f := &failover{direction: d, app: app, verdict: d.verdict}
	// The application's own reasons come first, and must not be written into what the direction shares.
	f.verdict.blockers, f.verdict.warnings, f.verdict.unchecked = nil, nil, nil
	run := func(rule *failoverRule, severity api.ReasonSeverity) {
		cluster, message := rule.application(f)
		f.verdict.record(f.View, rule, severity, cluster, message)
	}
	runAll := func(rules []failoverRule, severity api.ReasonSeverity) {
		for i := range rules {
			run(&rules[i], severity)
		}
	}
	if !app.isDeployed() {
		runAll(actionBlockers, api.ReasonSeverityBlocker)
		runAll(actionWarnings, api.ReasonSeverityWarning)
		f.verdict.isInFlux = !app.is(api.WorkloadStateTesting)
	}
	runAll(applicationBlockers, api.ReasonSeverityBlocker)
	// An impact takes the loss of the home as given.
	if p.loss == nil {
		runAll(homeRules, api.ReasonSeverityWarning)
	}
	if release, _ := f.fleet.mcoRelease(); release == refusesUnprotected {
		run(&notProtectedRule, api.ReasonSeverityBlocker)
	} else {
		run(&notProtectedRule, api.ReasonSeverityWarning)
	}
	run(&syncBehindRule, api.ReasonSeverityWarning)
	f.verdict.blockers = append(f.verdict.blockers, d.verdict.blockers...)
	f.verdict.warnings = append(f.verdict.warnings, d.verdict.warnings...)
	// Ramen reports most other blockers in this way too.
	switch {
	case f.isBlocked():
	case app.Available.failsWith(reasonError):
		run(&applicationErrorRule, api.ReasonSeverityBlocker)
	default:
		run(&applicationErrorRule, api.ReasonSeverityWarning)
	}
	f.noteUnchecked()
	return f
}

func (r *verdict) record(v View, rule *failoverRule, severity api.ReasonSeverity, cluster string, message phrase) {
	if message.isEmpty() {
		return
	}
	if cluster != "" && !v.sees(cluster) {
		cluster = ""
	}
	reason := newReason(rule.code, severity, cluster, message, rule.remedy)
	if severity == api.ReasonSeverityBlocker {
		r.blockers = append(r.blockers, reason)
	} else {
		r.warnings = append(r.warnings, reason)
	}
	r.hasNoTarget = r.hasNoTarget || rule.fatal
}

func (r *verdict) has(code api.ReasonCode) bool {
	return slices.ContainsFunc(r.blockers, func(reason api.Reason) bool { return reason.Code == code })
}

// isBlocked leaves out the fence and the hub's recovery, which are steps of a failover and no fault of the application.
func (f *failover) isBlocked() bool {
	return slices.ContainsFunc(f.verdict.blockers, func(r api.Reason) bool {
		return r.Code != api.ReasonCodeFenceFirst && r.Code != api.ReasonCodeHubDown
	})
}

func (f *failover) ready() *bool {
	if blocked := len(f.verdict.blockers) > 0; blocked || !f.verdict.lacksEvidence && !f.verdict.isInFlux {
		return new(!blocked)
	}
	return nil
}

func (f *failover) protection() api.Protection {
	switch {
	case f.isBlocked() || f.app.RPO == api.RPOCritical ||
		f.app.Protected.failsWith(reasonError) && f.app.Protected.Status == "False":
		return api.ProtectionUnprotected
	case f.verdict.lacksEvidence || f.verdict.isInFlux:
		return api.ProtectionUnknown
	case len(f.verdict.warnings) > 0:
		return api.ProtectionAtRisk
	case slices.Contains(f.verdict.unchecked, api.LinkLastSync):
		// Nothing shows that the target holds a copy.
		return api.ProtectionUnknown
	}
	return api.ProtectionProtected
}

// hidesPolicy is true if the caller may not see all clusters of the policy, whose name often holds theirs.
func (d *direction) hidesPolicy() bool {
	if d.policy == nil {
		return !d.seesEveryCluster()
	}
	return !d.seesAll(d.policy.Clusters...)
}

func (f *failover) describe() api.Failover {
	answer := api.Failover{
		Ready: f.ready(), Reasons: append(append([]api.Reason{}, f.verdict.blockers...), f.verdict.warnings...),
	}
	if !f.hidesPolicy() && !f.verdict.hasNoTarget {
		answer.To = known(f.target)
	}
	return answer
}

// state does not rest on the direction, which an impact may plan from the cluster that the application is leaving.
func (f *failover) state() api.WorkloadState {
	home := f.homeSide
	if f.target == "" || f.home != f.app.runsOn() {
		home, _ = f.fleet.sideNamed(f.app.runsOn())
	}
	return f.fleet.stateOn(home, f.app)
}

func (d *direction) homeName() phrase   { return d.name("cluster", d.home) }
func (d *direction) targetName() phrase { return d.name("target", d.target) }

func (d *direction) isRegional() bool { return d.policy != nil && d.policy.mode() == api.ModeRDR }

func (d *direction) sides() [2]side { return [2]side{d.homeSide, d.targetSide} }
