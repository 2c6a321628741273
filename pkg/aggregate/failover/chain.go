// Package failover judges whether an application would come back if its cluster were lost. Each link between it and its
// copy is a check, and all that is said of the application is read from those.
package failover

import (
	"slices"
	"sync"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// link is one check with its rule. A rule that gives neither a reason nor evidence leaves it unknown, with this need.
type link struct {
	name api.Link
	need need
	rule func(*checker)
	// isShared is true of a rule that does not look at the application, and so runs once for its direction.
	isShared bool
	// needsTarget is true of a rule that runs only if the policy names the home and one other cluster.
	needsTarget bool
}

var chain = []link{
	{name: api.LinkApplicationStatus, need: forRunbook, rule: checkApplication},
	{name: api.LinkRamenRelease, need: forRunbook, rule: checkRelease},
	{name: api.LinkPlacement, rule: checkPlacement},
	{name: api.LinkHubOperator, rule: checkHubOperator},
	{name: api.LinkPolicyStatus, need: forRunbook, rule: checkPolicy, isShared: true},
	{name: api.LinkDRClusterStatus, need: forRunbook, rule: checkDRClusters, isShared: true, needsTarget: true},
	{name: api.LinkFencing, rule: checkFencing, isShared: true, needsTarget: true},
	{name: api.LinkHomeAvailability, need: forProtection, rule: checkHome, isShared: true},
	{name: api.LinkTargetAvailability, need: forRunbook, rule: checkTarget, isShared: true},
	{name: api.LinkTargetGroup, need: forReadiness, rule: checkTargetGroup, needsTarget: true},
	{name: api.LinkTargetServices, rule: checkTargetServices, needsTarget: true},
	{name: api.LinkMirrorPeer, rule: checkMirrorPeer, isShared: true, needsTarget: true},
	{name: api.LinkCephHealth, rule: checkCeph, isShared: true, needsTarget: true},
	{name: api.LinkStorageHealth, rule: checkOtherStorage, isShared: true, needsTarget: true},
	{name: api.LinkMirroringHealth, rule: checkMirroring, isShared: true, needsTarget: true},
	{name: api.LinkNetwork, rule: checkNetwork, isShared: true, needsTarget: true},
	{name: api.LinkVolumes, rule: checkVolumes, needsTarget: true},
	{name: api.LinkObjects, rule: checkObjects},
	{name: api.LinkLastSync, need: forProtection, rule: checkLastSync},
}

var noGoodState = phrase.Say("It is in no state that is known to be good.").Because("NoGoodState")

// checker is what a rule works with.
type checker struct {
	*Check
	*Direction
	fleet *inventory.Fleet
	// app is nil in a rule that is shared.
	app *inventory.Application
}

func (l link) run(c checker) {
	*c.Check = Check{Link: l.name, need: l.need, Evidence: noGoodState}
	switch {
	case !l.needsTarget || c.Target != "":
		l.rule(&c)
	case c.Policy == nil && !c.fleet.KnowsAll(inventory.KindDRPolicy):
		c.lacks(optional, phrase.Say("Its target is not known."))
	default:
		c.skip("It has no target.")
	}
}

// seesAll reports whether every object of a kind is known, and notes it if not.
func (c *checker) seesAll(n need, kind string) bool {
	switch name := phrase.Value("kind", kind); {
	case c.fleet.KnowsAll(kind):
		return true
	case c.fleet.NotInFiles(kind):
		c.lacks(n, phrase.Say("The files hold no object of kind %s.", name).Because("NotInFiles"))
	default:
		c.lacks(n, phrase.Say("%s objects cannot be listed.", name).Because("KindNotListed"))
	}
	return false
}

// Direction is what the applications have in common that run on one cluster under one policy.
type Direction struct {
	PolicyName string
	// Policy is nil if there is none of that name.
	Policy *inventory.DRPolicy
	// Target is empty unless the policy has the home and one other cluster. The pair and its sides are then unset.
	Home, Target         string
	Pair                 inventory.Pair
	HomeSide, TargetSide inventory.Side

	loss inventory.Loss
	// isLossGiven is true in an impact or a runbook, where the state of the home is no news.
	isLossGiven   bool
	hasMixedModes bool
	// blockedMembers has, by replication group, an application of it that cannot fail over, or nil.
	blockedMembers sync.Map
	// checks has the shared ones, each at its place in the chain.
	checks []Check
}

// newDirection takes nil for the loss of the home alone.
func newDirection(fleet *inventory.Fleet, policy, home string, loss *inventory.Loss) *Direction {
	d := &Direction{PolicyName: policy, Policy: fleet.Policy(policy), Home: home, isLossGiven: loss != nil}
	if loss != nil {
		d.loss = *loss
	} else {
		d.loss = fleet.LossOf(home)
		d.loss.HubLost = false // That is a finding of its own, and would leave all on the hub Unprotected.
	}
	if d.Policy != nil {
		clusters := d.Policy.Mentions()
		if at := slices.Index(clusters, home); at >= 0 && len(clusters) == 2 {
			d.Target, d.Pair = clusters[1-at], fleet.PairOf(clusters[0], clusters[1])
			sides := fleet.SidesOf(d.Pair)
			d.HomeSide, d.TargetSide = sides[at], sides[1-at]
			d.hasMixedModes = !causes.ModeMismatch(fleet, d.Pair).IsEmpty()
		}
	}
	d.checks = make([]Check, len(chain))
	for i, l := range chain {
		if l.isShared {
			l.run(checker{Check: &d.checks[i], Direction: d, fleet: fleet})
		}
	}
	return d
}

// check runs the whole chain for one application.
func (d *Direction) check(fleet *inventory.Fleet, app *inventory.Application) []Check {
	checks := d.checkAlone(fleet, app)
	if app.ReplicationGroup == "" || hasFault(checks) {
		return checks
	}
	if member := d.blockedMember(fleet, app.ReplicationGroup); member != nil {
		checks[0].block(codes.ReplicationGroupSplit, "",
			phrase.Say("Ramen moves its replication group only whole, and %s cannot fail over.",
				causes.OfApplication(member, phrase.Value("applications", member.Key()), "another member")).
				Because("MemberIsBlocked"))
	}
	return checks
}

func hasFault(checks []Check) bool {
	return slices.ContainsFunc(checks, func(c Check) bool { return slices.ContainsFunc(c.Reasons, isFault) })
}

func (d *Direction) blockedMember(fleet *inventory.Fleet, group string) (blocked *inventory.Application) {
	if known, ok := d.blockedMembers.Load(group); ok {
		return known.(*inventory.Application)
	}
	for _, member := range fleet.ApplicationsUnder(d.PolicyName) {
		if blocked == nil && member.ReplicationGroup == group && member.RunsOn() == d.Home &&
			member.Is(api.WorkloadStateRunning) &&
			hasFault(d.checkAlone(fleet, member)) {
			blocked = member
		}
	}
	d.blockedMembers.Store(group, blocked)
	return blocked
}

func (d *Direction) checkAlone(fleet *inventory.Fleet, app *inventory.Application) []Check {
	checks := slices.Clone(d.checks)
	for i, l := range chain {
		if !l.isShared {
			l.run(checker{&checks[i], d, fleet, app})
		}
	}
	// Ramen reports most other blockers as an error too.
	if !hasFault(checks) {
		checkRamenError(&checker{&checks[0], d, fleet, app})
	}
	for i := range checks {
		(&checker{&checks[i], d, fleet, app}).accept()
	}
	return checks
}

func (d *Direction) HomeName() phrase.Phrase   { return phrase.Subject(d.Home) }
func (d *Direction) TargetName() phrase.Phrase { return phrase.Cluster("target", d.Target) }
func (d *Direction) IsRegional() bool          { return d.Policy != nil && d.Policy.Mode() == api.ModeRDR }

func (d *Direction) sides() [2]inventory.Side { return [2]inventory.Side{d.HomeSide, d.TargetSide} }
