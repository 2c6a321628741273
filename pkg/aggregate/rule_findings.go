package aggregate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/odf-topology/odf-topology/api"
)

// maxObjects bounds the objects that a finding lists.
const maxObjects = 100

type findingList = []api.Finding

// finding is an answer that may be kept.
type finding struct {
	api.Finding
	// rank is the place of its severity. order is that, its code and its clusters, as one text that is quick to sort.
	rank  int
	order string
	// behind are the applications of a SyncBehind that was worded for no moment, and lagged its last wording for one.
	behind []*Application
	lagged atomic.Pointer[laggedFinding]
}

// audit is one run of the finding rules.
type audit struct {
	View
	rule *findingRule
	// drafts has each cause once, however many clusters, pairs or applications lead to it.
	drafts map[draftKey]*draft
	// counted has the number of applications under each policy that has been asked about.
	counted map[*DRPolicy]int
}

// findingRule is one finding code with its test, which is of each cluster, pair or application, of several
// applications, or of the whole fleet.
type findingRule struct {
	code         api.FindingCode
	severity     api.FindingSeverity
	remedy       string
	cluster      func(*audit, side)
	pair         func(*audit, pair)
	application  func(*audit, *failover)
	applications func(*audit, []*Application)
	whole        func(*audit)
	// worseIfPaired makes it an error for a cluster that DR depends on.
	worseIfPaired bool
}

type draftKey struct {
	code              api.FindingCode
	clusters, message string
}

// draft is a finding that can still grow.
type draft struct {
	api.Finding
	message phrase
	objects []Fact
	// It hits all applications of the policies, and the applications that are listed.
	policies     []*DRPolicy
	applications []*Application
	// namesApplications puts the listed applications before the message.
	namesApplications bool
}

var severityOrder = []api.FindingSeverity{api.FindingSeverityError, api.FindingSeverityWarning, api.FindingSeverityInfo}

func (v View) newAudit() *audit {
	return &audit{View: v, drafts: map[draftKey]*draft{}, counted: map[*DRPolicy]int{}}
}

// audit runs the rules about clusters, pairs and applications.
func (v View) audit(m members) []*finding {
	a := v.newAudit()
	for _, cluster := range m.clusters {
		if v.sees(cluster.Name) {
			s := v.fleet.side(cluster)
			a.run(clusterFindingRules, func() { a.rule.cluster(a, s) })
		}
	}
	for _, p := range m.pairs {
		if v.seesEither(p) {
			a.run(pairFindingRules, func() { a.rule.pair(a, p) })
		}
	}
	planner := v.newPlanner(nil)
	for _, app := range m.applications {
		if v.counts(app) {
			f := planner.plan(app)
			a.run(applicationFindingRules, func() { a.rule.application(a, f) })
			a.run(actionFindingRules, func() { a.rule.application(a, f) })
		}
	}
	a.run(syncFindingRules, func() { a.rule.applications(a, m.applications) })
	return a.findings()
}

// auditFleet runs the rules about the fleet as a whole.
func (v View) auditFleet() []*finding {
	a := v.newAudit()
	a.run(fleetFindingRules, func() { a.rule.whole(a) })
	return a.findings()
}

func (a *audit) run(rules []findingRule, test func()) {
	for i := range rules {
		a.rule = &rules[i]
		test()
	}
}

func (a *audit) findings() []*finding {
	findings := make([]*finding, 0, len(a.drafts))
	for _, d := range a.drafts {
		f := &finding{Finding: a.finish(d), rank: slices.Index(severityOrder, d.Severity)}
		f.order = strings.Join(append([]string{strconv.Itoa(f.rank), string(f.Code)}, f.Clusters...), "\x00")
		if d.Code == api.FindingCodeSyncBehind && a.moment == nil {
			f.behind = d.applications
		}
		findings = append(findings, f)
	}
	return findings
}

func compareFindings(a, b *finding) int {
	if order := strings.Compare(a.order, b.order); order != 0 {
		return order
	}
	return strings.Compare(a.Message, b.Message)
}

// report records the running rule. The first cluster is the one that it is about.
func (a *audit) report(message phrase, clusters ...string) *draft {
	isWorse := a.rule.worseIfPaired && a.fleet.isPaired(clusters[0])
	clusters = distinct(clusters...)
	shown := a.visible(clusters)
	key := draftKey{a.rule.code, strings.Join(shown, "/"), message.text}
	d := a.drafts[key]
	if d == nil {
		d = &draft{message: message, Finding: api.Finding{
			Code: a.rule.code, Severity: a.rule.severity, Clusters: shown, Remedy: a.rule.remedy,
		}}
		a.drafts[key] = d
	}
	d.Hidden = d.Hidden || len(shown) < len(clusters)
	return d.errorIf(isWorse)
}

func (d *draft) errorIf(isError bool) *draft {
	if isError {
		d.Severity = api.FindingSeverityError
	}
	return d
}

// about names the objects. Without any, a finding is about its clusters.
func (d *draft) about(objects ...Fact) *draft {
	for _, object := range objects {
		if len(d.objects) < maxObjects && !slices.Contains(d.objects, object) {
			d.objects = append(d.objects, object)
		}
	}
	return d
}

func (d *draft) hitsAllOf(policies ...*DRPolicy) *draft {
	d.policies = append(d.policies, policies...)
	return d
}

func (d *draft) hits(applications ...*Application) *draft {
	d.applications = append(d.applications, applications...)
	return d
}

func (a *audit) finish(d *draft) api.Finding {
	finding := d.Finding
	finding.Applications = len(d.applications)
	slices.SortFunc(d.policies, func(x, y *DRPolicy) int { return cmp.Compare(x.Name, y.Name) })
	for _, policy := range slices.Compact(d.policies) {
		if _, ok := a.counted[policy]; !ok {
			a.counted[policy] = len(a.applicationsUnder(policy))
		}
		finding.Applications += a.counted[policy]
	}
	if d.namesApplications {
		d.message = say("%s: %s", a.listApplications(d.applications), d.message)
	}
	finding.Message, finding.Params = d.message.text, d.message.describe()
	finding.Objects = []api.ObjectRef{}
	for _, object := range d.objects {
		if ref, ok := a.refOf(object); ok {
			finding.Objects = append(finding.Objects, ref)
		}
	}
	if d.objects == nil {
		for _, name := range finding.Clusters[:min(len(finding.Clusters), maxObjects)] {
			finding.Objects = append(finding.Objects, api.ObjectRef{Kind: kindCluster, Name: name})
		}
	}
	return finding
}

// applicationsUnder gives those that the caller may count.
func (v View) applicationsUnder(policy *DRPolicy) []*Application {
	return slices.DeleteFunc(v.fleet.applicationsByPolicy.members(policy.Name), func(app *Application) bool {
		return !v.counts(app)
	})
}

func (v View) refOf(object Fact) (ref api.ObjectRef, isVisible bool) {
	if app, ok := object.(*Application); ok {
		return api.ObjectRef{Kind: kindApplication, Namespace: &app.Namespace, Name: app.Name}, v.seesApplication(app)
	}
	return api.ObjectRef{Kind: string(object.Kind()), Name: object.Key()}, v.seesAll(object.Mentions()...)
}
