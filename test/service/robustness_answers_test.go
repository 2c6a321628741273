//go:build integration

package service

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// referee holds the replicas' answers to those that the rules give for the model.
type referee struct {
	model *model
	// stored are the facts at the revision, by kind and key, as the change feed tells them.
	stored   map[string]story.Object
	revision string
	// applications are those facts whole, for what the collector remembers in them.
	applications map[string]inventory.Fact
	// compared counts the answers, and verdicts the protections, RPOs and finding codes that were in them.
	compared int
	verdicts map[string]int
}

// newReferee starts from a replica of an empty hub, whose only fact is that there is no MCO.
func newReferee(t *testing.T, r *replica) *referee {
	j := &referee{
		stored: map[string]story.Object{}, applications: map[string]inventory.Fact{}, revision: r.revision(),
		verdicts: map[string]int{},
	}
	for _, fact := range story.Fleet().Facts() {
		j.stored[fmt.Sprint(fact.Kind(), " ", fact.Key())] = without(t, odftest.JSON(fact))
	}
	return j
}

// check waits until a replica has the model's facts. Its answers then get no second try: a later change, or the next
// minute, could repair one that was kept for too long.
func (j *referee) check(t *testing.T, r *replica) {
	t.Helper()
	var fleet *inventory.Fleet
	answers := map[string]response{}
	eventually.Holds(t, func(t eventually.T) {
		j.follow(t, r)
		fleet = j.model.fleet(time.Now(), slices.Collect(maps.Values(j.applications)))
		j.requireStored(t, fleet)
		require.Equal(t, j.model.String(), r.providers(t))
		requireSyncTimes(t, r, fleet)
		require.Equal(t, j.revision, read[api.ClusterList](t, r, "/clusters?limit=1").Revision)
		for path := range j.questions(fleet) {
			answers[path] = r.get(t, "/api/v1"+path)
		}
		require.Equal(t, j.revision, read[api.ClusterList](t, r, "/clusters?limit=1").Revision)
	})
	for path, ask := range j.questions(fleet) {
		got := answers[path]
		require.Equal(t, http.StatusOK, got.status, "%s: %s", path, got.body)
		moment, err := time.Parse(time.RFC3339, got.header.Get("Collected-At"))
		require.NoError(t, err)
		want, err := ask(aggregate.NewView(fleet, aggregate.Access{}).At(&moment, inventory.SyncTimes{}))
		require.NoError(t, err)
		require.NotContains(t, got.body, `"current":false`, path)
		envelope := []string{"continue", "hub", "collectedAt", "current"}
		require.Equal(t, without(t, odftest.JSON(want), envelope...), without(t, got.body, envelope...),
			"%s from %s at revision %s", path, r.address, j.revision)
		j.compared++
	}
	j.countVerdicts(aggregate.NewView(fleet, aggregate.Access{}))
}

// unmodelled has a field that rests on what the collector happened to see, one that is stored only while it does not
// tick, and those that the API server sets.
var unmodelled = []string{"seenCurrent", "lastSyncTime", "uid", "generation"}

// mark returns a function that takes the referee back to its present revision.
func (j *referee) mark() (rewind func()) {
	revision, stored, applications := j.revision, maps.Clone(j.stored), maps.Clone(j.applications)
	return func() { j.revision, j.stored, j.applications = revision, stored, applications }
}

func (j *referee) follow(t require.TestingT, r *replica) {
	changes, err := service.List[api.ChangeList](r.ctx, r.Client, "/changes",
		api.ListChangesParams{Since: new(j.revision)})
	require.NoError(t, err)
	j.revision = changes.Revision
	for _, change := range changes.Items {
		key := fmt.Sprint(change.Kind, " ", change.Key)
		delete(j.stored, key)
		delete(j.applications, key)
		if change.After == nil {
			continue
		}
		j.stored[key] = without(t, string(*change.After), unmodelled...)
		if change.Kind == api.FactKindApplication {
			j.applications[key] = &inventory.Application{}
			require.NoError(t, json.Unmarshal(*change.After, j.applications[key]))
		}
	}
}

func (j *referee) requireStored(t require.TestingT, fleet *inventory.Fleet) {
	want := map[string]story.Object{}
	for _, fact := range fleet.Facts() {
		want[fmt.Sprint(fact.Kind(), " ", fact.Key())] = without(t, odftest.JSON(fact), unmodelled...)
	}
	require.Equal(t, slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(j.stored)))
	for key, fact := range want {
		require.Equal(t, fact, j.stored[key], key)
	}
}

// requireSyncTimes waits for them apart, since a sync that is on time makes no revision.
func requireSyncTimes(t require.TestingT, r *replica, fleet *inventory.Fleet) {
	got, err := service.List[api.ApplicationList](r.ctx, r.Client, "/applications", nil)
	require.NoError(t, err)
	for _, app := range got.Items {
		want := fleet.Application(app.Namespace + "/" + app.Name)
		require.NotNil(t, want, app.Name)
		require.Equal(t, want.LastSyncTime, app.LastSyncTime, app.Name)
	}
}

// providers reads as a model does.
func (r *replica) providers(t require.TestingT) string {
	clients := read[api.ClientList](t, r, "/clients").Items
	var words []string
	for _, provider := range read[api.ProviderList](t, r, "/providers").Items {
		var remote []string
		for _, client := range clients {
			if *client.Provider.Cluster == provider.Cluster && !client.Local {
				remote = append(remote, strings.TrimPrefix(*client.ClusterID, "id-"))
			}
		}
		words = append(words, providerWord(provider.Cluster, *provider.Version, remote, provider.Stale))
	}
	return strings.Join(words, " ")
}

func without(t require.TestingT, object string, fields ...string) (rest story.Object) {
	require.NoError(t, json.Unmarshal([]byte(object), &rest))
	for _, field := range fields {
		delete(rest, field)
	}
	return rest
}

// question gives the answer that a route should have.
type question func(aggregate.View) (any, error)

// questions are by path.
func (j *referee) questions(fleet *inventory.Fleet) map[string]question {
	const all, few = 500, 3
	questions := map[string]question{
		"/applications": listed(j, all, aggregate.View.Applications, aggregate.ApplicationFilter{}),
		"/applications?sort=lag&limit=3": listed(j, few, aggregate.View.Applications,
			aggregate.ApplicationFilter{ByLag: true}),
		"/applications?protection=Unprotected": listed(j, all, aggregate.View.Applications,
			aggregate.ApplicationFilter{Protection: new(api.ProtectionUnprotected)}),
		"/findings":         listed(j, all, aggregate.View.Findings, aggregate.FindingFilter{}),
		"/findings?limit=3": listed(j, few, aggregate.View.Findings, aggregate.FindingFilter{}),
		"/clusters":         listed(j, all, aggregate.View.Clusters, aggregate.ClusterFilter{}),
		"/providers":        listed(j, all, aggregate.View.Providers, aggregate.ProviderFilter{}),
		"/clients":          listed(j, all, aggregate.View.Clients, aggregate.ClientFilter{}),
		"/pairs":            listed(j, all, aggregate.View.Pairs, aggregate.PairFilter{}),
		"/policies":         listed(j, all, aggregate.View.Policies, nil),
		"/topology":         j.topology(nil),
		"/summary": func(v aggregate.View) (any, error) {
			summary := v.Summary()
			summary.Revision = j.revision
			return summary, nil
		},
	}
	for _, app := range aggregate.NewView(fleet, aggregate.Access{}).Applications(aggregate.ApplicationFilter{}) {
		questions["/applications/"+app.Namespace+"/"+app.Name] = func(v aggregate.View) (any, error) {
			answer, _ := v.Application(app.Namespace, app.Name)
			return answer, nil
		}
	}
	// The same few are asked about each time, so that an answer kept for one of them is asked for again.
	if names := fleet.ClusterNames(); len(names) >= 2 {
		name, peer := names[0], names[1]
		questions["/topology?cluster="+name] = j.topology(&name)
		questions["/findings?cluster="+peer] = listed(j, all, aggregate.View.Findings,
			aggregate.FindingFilter{Cluster: &peer})
		questions["/clusters/"+name+"/impact"] = func(v aggregate.View) (any, error) { return v.Impact(name) }
		questions["/runbook?clusters="+name] = func(v aggregate.View) (any, error) {
			runbook, err := v.Runbook(aggregate.RunbookRequest{
				Site: aggregate.Site{Names: []string{name}}, Direction: api.DirectionFailover,
			})
			runbook.Revision = j.revision
			return runbook, err
		}
		questions["/clusters/"+name+"/pairing/"+peer] = func(v aggregate.View) (any, error) {
			return v.Pairing(name, peer, "")
		}
	}
	return questions
}

// listed is the first page of a list.
func listed[Filter, Item any](j *referee, limit int, list func(aggregate.View, Filter) []Item, filter Filter) question {
	return func(v aggregate.View) (any, error) {
		items := append([]Item{}, list(v, filter)...)
		return story.Object{"revision": j.revision, "total": len(items), "items": items[:min(limit, len(items))]}, nil
	}
}

func (j *referee) topology(cluster *string) question {
	return func(v aggregate.View) (any, error) {
		topology, err := v.Topology(cluster)
		topology.Revision = j.revision
		return topology, err
	}
}

func (j *referee) countVerdicts(v aggregate.View) {
	for _, app := range v.Applications(aggregate.ApplicationFilter{}) {
		j.verdicts[string(app.Protection)]++
		j.verdicts["RPO"+string(app.RPO)]++
		j.verdicts["state "+string(app.State)]++
	}
	for _, finding := range v.Findings(aggregate.FindingFilter{}) {
		j.verdicts[string(finding.Code)]++
	}
}
