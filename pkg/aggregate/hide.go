package aggregate

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/findings"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
	"github.com/odf-topology/odf-topology/pkg/aggregate/runbook"
	"github.com/odf-topology/odf-topology/pkg/aggregate/validate"
)

// This file decides what a caller may know, and takes the rest out of verdicts.

// Access is what a caller may see. The zero value sees everything.
type Access struct {
	// Sees reports whether the caller may see a cluster. Nil means all.
	Sees func(cluster string) bool
	// HideApplications leaves only the counts of applications.
	HideApplications bool
	// ApplicationNamespace is a namespace whose applications are shown despite HideApplications.
	ApplicationNamespace string
}

func (v View) seesEveryCluster() bool { return v.access.Sees == nil }

func (v View) sees(cluster string) bool {
	return v.seesEveryCluster() || cluster != "" && v.access.Sees(cluster)
}

func (v View) seesAll(clusters ...string) bool {
	return v.seesEveryCluster() || !slices.ContainsFunc(clusters, func(cluster string) bool { return !v.sees(cluster) })
}

func (v View) seesAny(clusters ...string) bool { return slices.ContainsFunc(clusters, v.sees) }

// counts reports whether the caller may know that an application exists.
func (v View) counts(app *inventory.Application) bool { return v.sees(app.RunsOn()) }

func (v View) seesApplication(app *inventory.Application) bool {
	return (!v.access.HideApplications || app.Namespace == v.access.ApplicationNamespace) && v.counts(app)
}

// selects lets a hidden application pass, so that counts tell nothing of its labels.
func (v View) selects(app *inventory.Application) bool {
	return v.selector == nil || !v.seesApplication(app) || v.selector.Matches(labels.Set(app.Labels))
}

// seesClient hides an ambiguous or unmanaged client if any cluster that it could be is hidden.
func (v View) seesClient(client *inventory.Client, resolved *inventory.Cluster) bool {
	if resolved != nil {
		return v.sees(resolved.Name)
	}
	return v.seesAll(v.fleet.PossibleClustersOf(client)...)
}

// hidesPolicy is true if the caller may not see all clusters of the policy, whose name often holds theirs.
func (v View) hidesPolicy(name string) bool {
	if policy := v.fleet.Policy(name); policy != nil {
		return !v.seesAll(policy.Clusters...)
	}
	return !v.seesEveryCluster()
}

func (v View) visible(clusters []string) []string {
	return slices.DeleteFunc(append([]string{}, clusters...), func(cluster string) bool { return !v.sees(cluster) })
}

// counted and listable edit the list that they are given.
func (v View) counted(apps []*inventory.Application) []*inventory.Application {
	return slices.DeleteFunc(apps, func(app *inventory.Application) bool { return !v.counts(app) })
}

func (v View) listable(apps []*inventory.Application) []*inventory.Application {
	return slices.DeleteFunc(apps, func(app *inventory.Application) bool { return !v.seesApplication(app) })
}

func (v View) find(name string) (*inventory.Cluster, error) {
	// Rights come first, so that a hidden cluster and a missing one cost the same.
	if v.sees(name) {
		if cluster := v.fleet.Cluster(name); cluster != nil {
			return cluster, nil
		}
	}
	return nil, &NotFoundError{name}
}

func (v View) providerRef(cluster, namespace, name string) api.ProviderRef {
	if !v.sees(cluster) {
		return api.ProviderRef{Hidden: true}
	}
	return api.ProviderRef{Cluster: &cluster, Namespace: generic.NilIfEmpty(namespace), Name: &name}
}

func (v View) objectRef(object inventory.Fact) (ref api.ObjectRef, isVisible bool) {
	if app, ok := object.(*inventory.Application); ok {
		return api.ObjectRef{Kind: inventory.KindApplication, Namespace: &app.Namespace, Name: app.Name},
			v.seesApplication(app)
	}
	return api.ObjectRef{Kind: string(object.Kind()), Name: object.Key()}, v.seesAll(object.Mentions()...)
}

// reader is a view as phrases see it.
type reader struct{ *View }

func (r reader) Moment() *time.Time { return r.moment }

func (r reader) MayKnow(ref phrase.Ref) bool {
	switch ref := ref.(type) {
	case phrase.ClustersRef:
		return r.seesAll(ref...)
	case phrase.ApplicationRef:
		return r.seesApplication(ref.Application)
	case phrase.AnyCluster:
		return r.seesEveryCluster()
	}
	return r.seesEveryCluster() && !r.access.HideApplications
}

func (v View) word(message phrase.Phrase) phrase.Worded { return message.Word(reader{&v}) }

func (v View) wordReasons(reasons codes.Reasons) []api.Reason {
	answers := make([]api.Reason, len(reasons))
	for i, r := range reasons {
		message := v.word(r.Message)
		answers[i] = api.Reason{
			Code: api.ReasonCode(r.Code.Name), Message: message.Text, Params: new(message.Params()), Remedy: r.Remedy,
			Accepted: r.IsAccepted,
			Severity: generic.If(r.IsBlocker, api.ReasonSeverityBlocker, api.ReasonSeverityWarning),
		}
		if v.sees(r.Cluster) && r.Message.IsWhollyFor(reader{&v}) {
			answers[i].Cluster = generic.NilIfEmpty(r.Cluster)
		}
	}
	// Those of one code come in the order of the objects that they are about, which would tell of hidden names.
	for start, end := 0, 0; start < len(answers) && !v.seesEveryCluster(); start = end {
		for end < len(answers) && answers[end].Code == answers[start].Code &&
			answers[end].Severity == answers[start].Severity {
			end++
		}
		slices.SortStableFunc(answers[start:end], func(a, b api.Reason) int {
			return cmp.Compare(a.Message, b.Message)
		})
	}
	return answers
}

// placeOf says whether the caller is told of a finding, and on which clusters. One that lies on hidden clusters alone
// is put on those that it affects.
func (v View) placeOf(f *findings.Finding) (clusters []string, isTold bool) {
	if f.Affected != nil && !v.seesAny(f.Affected...) || v.seesAny(f.CoveredBy...) {
		return nil, false
	}
	if clusters = v.visible(f.Clusters); len(clusters) == 0 && len(f.Clusters) > 0 {
		clusters = generic.Distinct(v.visible(f.Affected)...)
	}
	return clusters, true
}

// lostSites groups the clusters that are down by their site.
func (v View) lostSites() map[string][]findings.Lost {
	sites := map[string][]findings.Lost{}
	for _, lost := range findings.LostClusters(v.fleet) {
		if v.sees(lost.Name) {
			site := v.siteOf(lost.Side, defaultSiteLabel)
			sites[site] = append(sites[site], findings.Lost{Side: lost.Side, Clients: v.visible(lost.Clients)})
		}
	}
	return sites
}

// siteOf falls back on the provider's site, since that is where a client's data lies.
func (v View) siteOf(s inventory.Side, label string) string {
	if site := cmp.Or(s.Labels[label], s.Claims[label]); site != "" || !s.HasStorage() {
		return site
	}
	if host := s.Storage[0].Host; v.sees(host.Name) {
		return cmp.Or(host.Labels[label], host.Claims[label])
	}
	return ""
}

// holdBack keeps a runbook from naming a hidden cluster in a command.
func (v View) holdBack(m *runbook.Move) {
	if m.Policy != nil && v.hidesPolicy(m.PolicyName) {
		m.Obstacles = append(m.Obstacles.Without(func(r codes.Reason) bool { return r.Code == codes.ReadinessUnknown }),
			codes.TargetHidden.Blocker(codes.InRunbook, "",
				phrase.Say("The other cluster of its policy is hidden from you, so no command can name it.")))
	}
}

// excludedFrom has a hidden cluster judged like a missing one, so that no verdict tells the two apart.
func (v View) excludedFrom(manifests []validate.Manifest) validate.Excluded {
	excluded := validate.Excluded{"": !v.sees("")}
	for _, name := range validate.Mentions(v.fleet, manifests) {
		excluded[name] = !v.sees(name)
	}
	return excluded
}

// audience is the callers who get the same answer about a piece of the fleet, since they see all of its clusters.
type audience[T any] struct{ seesEveryCluster, hidesApplications bool }

// shared keeps an answer for its audience. It is made for no moment. A caller who sees only some of the clusters has it
// worded afresh, from the same verdicts.
func shared[T any](v View, memo *inventory.Memo, clusters func() []string, answer func(View) T) T {
	v = NewView(v.fleet, v.access)
	if v.access.ApplicationNamespace != "" || !v.seesEveryCluster() && !v.seesAll(clusters()...) {
		return answer(v)
	}
	if !v.seesEveryCluster() {
		v.access.Sees = func(string) bool { return true } // A review that fails halfway must not be kept.
	}
	return inventory.Keep(memo, audience[T]{v.seesEveryCluster(), v.access.HideApplications}, func() T {
		return answer(v)
	})
}
