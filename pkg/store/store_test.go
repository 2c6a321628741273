//go:build integration

package store

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/migrations"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

var postgres *database.Server

func TestMain(m *testing.M) {
	story.Seed()
	var err error
	postgres, err = database.Start(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	code := m.Run()
	postgres.Close()
	os.Exit(code)
}

func open(t *testing.T, url string) *Store {
	t.Helper()
	s, err := Open(url)
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return s
}

type fixture struct {
	*Store
	ctx   context.Context
	url   string
	lease *Lease
}

func setup(t *testing.T) fixture {
	t.Helper()
	t.Parallel()
	f := fixture{ctx: t.Context(), url: postgres.NewDatabase(t)}
	f.Store = open(t, f.url)
	require.NoError(t, f.Migrate(f.ctx))
	var err error
	f.lease, err = f.Acquire(f.ctx, Bid{Holder: "first", HubUID: "hub"})
	require.NoError(t, err)
	return f
}

// become makes the database hold what the parts describe.
func (f fixture) become(t require.TestingT, parts ...story.Part) (Revision, *inventory.Fleet) {
	stored, _ := f.lease.Stored()
	now := facts.Timestamp(time.Now())
	fleet := story.Then(stored, now, parts...)
	require.NoError(t, f.lease.Write(f.ctx, inventory.Diff(stored.Facts(), fleet.Facts()), now))
	head, err := f.Head(f.ctx)
	require.NoError(t, err)
	require.Equal(t, now, head.CollectedAt)
	return head.Revision, fleet
}

func TestThePastAndTheChangesAreOneMechanism(t *testing.T) {
	f := setup(t)
	first, firstFleet := f.become(t, story.Plain("start"))
	last, lastFleet := first, firstFleet
	rapid.Check(t, func(t *rapid.T) {
		revision, fleet := f.become(t, story.Random(t))
		for revision, want := range map[Revision]*inventory.Fleet{first: firstFleet, last: lastFleet, revision: fleet} {
			loaded, err := f.Load(f.ctx, revision, nil)
			require.NoError(t, err)
			require.Equal(t, want.Facts(), loaded.Facts())
		}

		var changes []inventory.Change
		for span := (Span{last.End(), revision}); span.After != revision.End(); {
			events, _, err := f.Changes(f.ctx, span, Filter{}, atMost(7))
			require.NoError(t, err)
			require.NotEmpty(t, events)
			for _, event := range events {
				changes, span.After = append(changes, event.Change), event.Cursor
			}
		}
		require.Equal(t, inventory.Diff(lastFleet.Facts(), fleet.Facts()), changes)
		last, lastFleet = revision, fleet
	})
}

func TestWhatIsReadBackSharesItsMemoryWithWhatWasWritten(t *testing.T) {
	f := setup(t)
	first, up := f.become(t, story.Provider("east"))
	second, down := f.become(t, story.Provider("east").With(story.Down))
	present, err := f.Load(f.ctx, second, nil)
	require.NoError(t, err)
	require.Same(t, down.Cluster("east"), present.Cluster("east"))
	events, _, err := f.Changes(f.ctx, Span{After: first.End(), Through: second}, Filter{}, atMost(1))
	require.NoError(t, err)
	require.Same(t, down.Cluster("east"), events[0].After)
	past, err := f.Load(f.ctx, first, nil)
	require.NoError(t, err)
	require.Equal(t, up.Facts(), past.Facts())
}

func TestARevisionOfSeveralChunksIsWholeAndIsReadBack(t *testing.T) {
	f := setup(t)
	first, firstFleet := f.become(t, story.Plain("start"))
	var many story.Parts
	for i := range 2 * bytesPerChunk / changeOverhead {
		many = append(many, story.Plain(fmt.Sprint("cluster-", i)))
	}
	revision, fleet := f.become(t, many)
	span, want := Span{first.End(), revision}, inventory.Diff(firstFleet.Facts(), fleet.Facts())

	events, _, err := f.Changes(f.ctx, span, Filter{}, atMost(int32(len(want))))
	require.NoError(t, err)
	require.Len(t, events, len(want))
	for i, event := range events {
		require.Equal(t, want[i], event.Change)
		require.Equal(t, i == len(want)-1, event.Cursor == revision.End())
	}
	head, err := f.Head(f.ctx)
	require.NoError(t, err)
	require.EqualValues(t, SizeOfChanges(want), head.HistoryBytes)
}

func TestAFewLargeFactsGetTimeOnASlowServer(t *testing.T) {
	f := setup(t)
	database.Exec(t, f.url, `
		CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(4); RETURN NULL; END';
		CREATE TRIGGER slow AFTER INSERT ON revisions FOR EACH STATEMENT EXECUTE FUNCTION slow()`)
	var clusters []inventory.Fact
	for i := range 10 {
		claims := map[string]string{"large": strings.Repeat("x", 1<<20)}
		clusters = append(clusters, &inventory.Cluster{Name: fmt.Sprint("c", i), Claims: claims})
	}
	require.NoError(t, f.lease.Write(f.ctx, inventory.Diff(nil, clusters), nil))
	head, err := f.Head(f.ctx)
	require.NoError(t, err)
	fleet, err := f.Load(f.ctx, head.Revision, nil)
	require.NoError(t, err)
	require.Empty(t, inventory.Diff(clusters, fleet.Facts()))
}

func TestTheViewsGiveAReadOnlyRoleTheSameAnswers(t *testing.T) {
	f := setup(t)
	database.Exec(t, f.url,
		"CREATE ROLE dashboards; GRANT SELECT ON current_clusters, current_providers, current_clients TO dashboards")
	reader := database.Connect(t, f.url)
	_, err := reader.Exec(f.ctx, "SET ROLE dashboards; SET TIME ZONE 'UTC'")
	require.NoError(t, err)
	_, err = reader.Exec(f.ctx, "SELECT signing_key FROM collector")
	require.ErrorContains(t, err, "permission denied")

	same := func(t *rapid.T, query string, want [][]any) {
		rows, _ := reader.Query(f.ctx, query)
		got, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) ([]any, error) { return row.Values() })
		require.NoError(t, err)
		require.Equal(t, asSortedJSON(t, want), asSortedJSON(t, got))
	}
	rapid.Check(t, func(t *rapid.T) {
		_, fleet := f.become(t, story.Random(t), story.Provider("awaiting").With(story.Silent),
			story.Plain("bad").With(story.Key("k", "{")),
			story.Plain("missing").With(func(c *story.Cluster) { c.Report.Claim = "a/b" }))
		view := aggregate.NewView(fleet, aggregate.Access{})
		var clusters, providers, clients [][]any
		for _, c := range view.Clusters(aggregate.ClusterFilter{}) {
			clusters = append(clusters, []any{
				c.Name, c.ID, c.Labels, c.Claims, c.Available, slices.Contains(c.Roles, api.RoleProvider),
				slices.Contains(c.Roles, api.RoleClient),
				c.State, c.Source, c.Stale, c.StaleSince, c.ObservedAt,
			})
		}
		same(t, `SELECT name, id, labels, claims, available, is_provider, is_client, state, source, stale,
			stale_since AT TIME ZONE 'UTC', observed_at AT TIME ZONE 'UTC' FROM current_clusters`, clusters)
		for _, p := range view.Providers(aggregate.ProviderFilter{}) {
			providers = append(providers, []any{
				p.Cluster, p.Namespace, p.Name, p.Version, p.DeploymentType, p.FSID, p.Endpoint, p.PublicEndpoint,
				p.Phase, p.Health, p.Stale,
			})
		}
		same(t,
			"SELECT cluster, namespace, name, version, deployment_type, fsid, endpoint, public_endpoint, phase, "+
				"health, stale FROM current_providers", providers)
		for _, c := range view.Clients(aggregate.ClientFilter{}) {
			clients = append(clients, []any{
				c.Name, c.ClientID, c.ClusterID, c.Cluster, c.Resolution, c.Local, c.Confirmed, c.Provider.Cluster,
				c.Stale,
			})
		}
		same(t,
			"SELECT name, client_id, cluster_id, cluster, resolution, is_local, confirmed, provider_cluster, stale "+
				"FROM current_clients", clients)
	})
}

func asSortedJSON(t require.TestingT, rows [][]any) (lines []string) {
	for _, row := range rows {
		line, err := json.Marshal(row)
		require.NoError(t, err)
		lines = append(lines, string(line))
	}
	slices.Sort(lines)
	return lines
}

func TestHostileTextIsStoredAsText(t *testing.T) {
	f := setup(t)
	hostile := "'); DROP TABLE clusters; --\x00\"\\u0000{,}" + strings.Repeat("é", 5000)
	long := strings.Repeat("/~", 150)
	revision, fleet := f.become(t,
		story.Provider("a").With(story.Key(hostile, hostile), story.Classes(story.Class(hostile, hostile)),
			func(c *story.Cluster) {
				c.Claims = map[string]string{hostile: hostile}
				c.Report.StorageClusters = []v1alpha1.StorageCluster{
					{Namespace: "openshift-storage", Name: "ocs-storagecluster", Phase: hostile},
				}
				c.Storage[0].Clients[0].Name, c.Storage[0].Clients[0].ClusterID = long, long
			}),
		story.Legacy("b").With(func(c *story.Cluster) { c.Claims["storageclustername.odf.openshift.io"] = hostile }),
		story.Peering(hostile, "x").Set("metadata.name", "peer"), story.Policy(hostile+"1", "x", hostile).
			Set("metadata.name", "policy"),
		story.Application("app", hostile, "x"),
		story.Plain("late").With(story.Silent), story.Plain("early").With(story.Silent),
		story.Thing(story.Plain("late").StorageReport()).
			Set("spec", story.Object{"kubeSystemUID": "uid", "changedAt": "9999-12-31T23:59:59-01:00"}),
		story.Thing(story.Plain("early").StorageReport()).
			Set("spec", story.Object{"kubeSystemUID": "uid", "changedAt": "0000-01-01T00:00:00Z"}),
	)
	loaded, err := f.Load(f.ctx, revision, nil)
	require.NoError(t, err)
	require.Equal(t, fleet.Facts(), loaded.Facts())
}

func TestFiltersOfTheFeed(t *testing.T) {
	f := setup(t)
	start, _ := f.become(t, story.Provider("p"), story.Plain("c"))
	end, _ := f.become(t, story.Provider("p", "c"), story.Plain("c"), story.Application("shop", "c", "x"),
		story.Fenced("p"))
	for filter, want := range map[Filter]string{
		{}:                             "Application Client DRCluster",
		{Cluster: "c"}:                 "Application Client",
		{Cluster: "p", Kind: "Client"}: "Client",
		{Cluster: "c", ExceptKind: "Application"}: "Client",
	} {
		events, _, err := f.Changes(f.ctx, Span{start.End(), end}, filter, atMost(10))
		require.NoError(t, err)
		var kinds []string
		for _, event := range events {
			kinds = append(kinds, string(event.Fact().Kind()))
		}
		require.Equal(t, want, strings.Join(kinds, " "))
		count, err := f.CountChanges(f.ctx, Span{start.End(), end}, filter)
		require.NoError(t, err)
		require.EqualValues(t, len(kinds), count)
	}
}

func TestPruningNeverTouchesThePresent(t *testing.T) {
	f := setup(t)
	old, _ := f.become(t, story.Provider("kept"), story.Provider("removed"))
	f.become(t, story.Provider("kept"))
	atCutoff, fleetAtCutoff := f.become(t, story.Provider("kept"), story.Plain("x"))
	database.Exec(t, f.url, "UPDATE revisions SET committed_at = committed_at - interval '2 days'")
	present, fleet := f.become(t, story.Provider("kept"), story.Plain("y"))
	require.NoError(t, f.Prune(f.ctx, 24*time.Hour))

	_, err := f.Load(f.ctx, old, nil)
	require.ErrorIs(t, err, ErrGone)
	_, _, err = f.Changes(f.ctx, Span{old.End(), present}, Filter{}, atMost(10))
	require.ErrorIs(t, err, ErrGone)
	_, err = f.RevisionAt(f.ctx, time.Now().Add(-72*time.Hour))
	require.ErrorIs(t, err, ErrGone)
	found, err := f.RevisionAt(f.ctx, time.Now().Add(-23*time.Hour))
	require.NoError(t, err)
	require.Equal(t, atCutoff, found)
	loaded, err := f.Load(f.ctx, found, nil)
	require.NoError(t, err)
	require.Equal(t, fleetAtCutoff.Facts(), loaded.Facts())
	var removed int
	require.NoError(t, f.pool.QueryRow(f.ctx, "SELECT count(*) FROM providers WHERE cluster = 'removed'").
		Scan(&removed))
	require.Zero(t, removed)

	require.NoError(t, f.Prune(f.ctx, 0))
	loaded, err = f.Load(f.ctx, present, nil)
	require.NoError(t, err)
	require.Equal(t, fleet.Facts(), loaded.Facts())
	events, _, err := f.Changes(f.ctx, Span{Through: present}, Filter{}, atMost(10))
	require.NoError(t, err)
	require.Len(t, events, 2)
}

func TestPruningKeepsAllThatIsWithinTheRetention(t *testing.T) {
	f := setup(t)
	young, _ := f.become(t, story.Plain("a"))
	f.become(t, story.Plain("b"))
	database.Exec(t, f.url, "UPDATE revisions SET committed_at = committed_at - interval '23 hours'")
	require.NoError(t, f.Prune(f.ctx, 24*time.Hour))
	require.NoError(t, f.Check(f.ctx, young))
	require.NoError(t, f.Prune(f.ctx, 22*time.Hour))
	require.ErrorIs(t, f.Check(f.ctx, young), ErrGone)
}

var oneChange = []inventory.Change{{After: &inventory.DRCluster{Name: "late"}}}

func TestOnlyTheHolderWrites(t *testing.T) {
	f := setup(t)
	database.Exec(t, f.url, "UPDATE collector SET lease_expires_at = now() + interval '1 hour'")
	_, err := f.Acquire(f.ctx, Bid{Holder: "second", HubUID: "hub"})
	require.ErrorIs(t, err, ErrLeaseHeld)
	_, err = f.Acquire(f.ctx, Bid{Holder: "second", HubUID: "passive"})
	require.ErrorIs(t, err, ErrOtherHub)

	require.NoError(t, f.lease.Release(f.ctx))
	second, err := f.Acquire(f.ctx, Bid{Holder: "second", HubUID: "hub"})
	require.NoError(t, err)
	require.ErrorIs(t, f.lease.Write(f.ctx, oneChange, nil), ErrLeaseLost)
	require.ErrorIs(t, f.lease.Renew(f.ctx, nil), ErrLeaseLost)
	require.NoError(t, second.Write(f.ctx, oneChange, nil))

	_, err = f.Acquire(f.ctx, Bid{Holder: "third", HubUID: "new", Adopt: true})
	require.NoError(t, err)
	require.ErrorIs(t, second.Renew(f.ctx, nil), ErrLeaseLost)
}

func TestAHolderPausedInATransactionIsDropped(t *testing.T) {
	f := setup(t)
	paused, err := f.pool.BeginTx(f.ctx, pgx.TxOptions{BeginQuery: beginWrite})
	require.NoError(t, err)
	require.NoError(t, f.lease.fence(f.ctx, f.queries.WithTx(paused), Revision{}, nil))
	eventually.Holds(t, func(t eventually.T) {
		_, err := f.Acquire(f.ctx, Bid{Holder: "second", HubUID: "hub"})
		require.NoError(t, err)
	})
	require.Error(t, paused.Commit(f.ctx))
}

func TestARestoredDumpFencesTheHolderAndItsRevisions(t *testing.T) {
	f := setup(t)
	f.become(t, story.Plain("a"))
	restore := postgres.Dump(t, f.url)
	lost, _ := f.become(t, story.Plain("b"))
	restore()
	require.ErrorIs(t, f.lease.Write(f.ctx, oneChange, nil), ErrLeaseLost)

	var err error
	f.lease, err = f.Acquire(f.ctx, Bid{Holder: "first", HubUID: "hub"})
	require.NoError(t, err)
	reused, _ := f.become(t, story.Plain("c"))
	require.Equal(t, lost.Number, reused.Number)
	require.ErrorIs(t, f.Check(f.ctx, lost), ErrGone)
}

func TestReplicasMigrateTogether(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	var replicas errgroup.Group
	for range 6 {
		s := open(t, url)
		replicas.Go(func() error { return s.Migrate(t.Context()) })
	}
	require.NoError(t, replicas.Wait())
	_, err := open(t, url).Head(t.Context())
	require.ErrorIs(t, err, ErrEmpty)
}

// The file is the stored format of the first schema, written out: it must open in every later release.
func TestDataOfTheFirstSchemaOpensWhole(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	s := open(t, url)
	provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(s.pool), migrations.Files)
	require.NoError(t, err)
	_, err = provider.UpTo(t.Context(), 1)
	require.NoError(t, err)
	rows, err := os.ReadFile("testdata/schema1.sql")
	require.NoError(t, err)
	database.Exec(t, url, string(rows))

	require.NoError(t, s.Migrate(t.Context()))
	head, err := s.Head(t.Context())
	require.NoError(t, err)
	fleet, err := s.Load(t.Context(), head.Revision, nil)
	require.NoError(t, err)
	got, err := json.Marshal(fleet.Facts())
	require.NoError(t, err)
	want, err := os.ReadFile("testdata/schema1.json")
	require.NoError(t, err)
	// Facts may gain fields.
	var wantFacts, gotFacts []map[string]any
	require.NoError(t, json.Unmarshal(want, &wantFacts))
	require.NoError(t, json.Unmarshal(got, &gotFacts))
	require.Len(t, gotFacts, len(wantFacts))
	for i := range wantFacts {
		requireHolds(t, wantFacts[i], gotFacts[i])
	}
}

func requireHolds(t *testing.T, want, got map[string]any) {
	t.Helper()
	for name, value := range want {
		require.Contains(t, got, name)
		if nested, ok := value.(map[string]any); ok {
			requireHolds(t, nested, got[name].(map[string]any))
		} else {
			require.Equal(t, value, got[name], name)
		}
	}
}

func TestANewerSchemaIsLeftUntouched(t *testing.T) {
	f := setup(t)
	f.become(t, story.Plain("a"))
	database.Exec(t, f.url, fmt.Sprintf("INSERT INTO goose_db_version (version_id, is_applied) VALUES (%d, true)",
		schemaVersion+1))
	require.ErrorIs(t, f.Migrate(f.ctx), ErrNewerSchema)
	require.ErrorIs(t, f.lease.Write(f.ctx, oneChange, nil), ErrLeaseLost)
	_, err := f.Acquire(f.ctx, Bid{Holder: "first", HubUID: "hub"})
	require.ErrorIs(t, err, ErrNewerSchema)
	_, err = f.Head(f.ctx)
	require.ErrorIs(t, err, ErrNewerSchema)
}

func TestACommitWakesListeners(t *testing.T) {
	f := setup(t)
	woken := make(chan struct{}, 100)
	go f.Listen(f.ctx, func() { woken <- struct{}{} })
	eventually.Holds(t, func(t eventually.T) {
		var listeners int
		require.NoError(t,
			f.pool.QueryRow(f.ctx,
				"SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%' "+
					"AND state = 'idle'").Scan(&listeners))
		require.Equal(t, 1, listeners)
	})
	f.become(t, story.Plain("a"))
	eventually.Holds(t, func(t eventually.T) { require.Len(t, woken, 1) })
}

func TestPruningBySizeKeepsTheNewest(t *testing.T) {
	f := setup(t)
	var revisions []Revision
	for i := range 10 {
		revision, _ := f.become(t,
			story.Plain("a").With(story.Classes(story.Class(fmt.Sprint(i), strings.Repeat("x", 1000)))))
		revisions = append(revisions, revision)
	}
	before, err := f.Head(f.ctx)
	require.NoError(t, err)
	require.NoError(t, f.PruneToSize(f.ctx, before.HistoryBytes))
	require.NoError(t, f.Check(f.ctx, revisions[0]))

	require.NoError(t, f.PruneToSize(f.ctx, before.HistoryBytes/2))
	require.ErrorIs(t, f.Check(f.ctx, revisions[4]), ErrGone)
	require.NoError(t, f.Check(f.ctx, revisions[5]))
	var rows int
	require.NoError(t, f.pool.QueryRow(f.ctx, "SELECT count(*) FROM clusters").Scan(&rows))
	require.Equal(t, 6, rows, "five revisions, and what the first of them changed")

	require.NoError(t, f.PruneToSize(f.ctx, 0))
	fleet, err := f.Load(f.ctx, revisions[9], nil)
	require.NoError(t, err)
	require.Equal(t, []string{"a"}, fleet.ClusterNames())
}

func TestTheLimitsStayWithTheData(t *testing.T) {
	f := setup(t)
	const day = 24 * time.Hour
	for i, step := range []struct{ flag, configMap, want time.Duration }{
		{0, 0, 400 * day},
		{90 * day, 0, 90 * day},
		{0, 0, 90 * day},
		{7 * day, 365 * day, 365 * day},
		{7 * day, 0, 365 * day}, // The ConfigMap is lost.
		{0, 0, 365 * day},
		{8 * day, 0, 8 * day},
		{8 * day, day, day},
		{8 * day, 0, 8 * day},
	} {
		got, err := f.lease.SettleHistoryLimits(f.ctx, HistoryLimits{Retention: step.flag},
			HistoryLimits{Retention: step.configMap})
		require.NoError(t, err)
		require.Equal(t, HistoryLimits{step.want, DefaultMaxHistoryBytes}, got, "step %d", i)
	}
	_, err := f.Acquire(f.ctx, Bid{Holder: "other", HubUID: "new", Adopt: true})
	require.NoError(t, err)
	_, err = f.lease.SettleHistoryLimits(f.ctx, HistoryLimits{Retention: time.Second}, HistoryLimits{})
	require.ErrorIs(t, err, ErrLeaseLost)
}

func TestAnUpgradeKeepsAHistoryThatIsOlderThanTheDefault(t *testing.T) {
	t.Parallel()
	for days, kept := range map[int]bool{29: false, 200: true} {
		url := postgres.NewDatabase(t)
		s := open(t, url)
		provider, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(s.pool), migrations.Files)
		require.NoError(t, err)
		_, err = provider.UpTo(t.Context(), 2)
		require.NoError(t, err)
		database.Exec(t, url, fmt.Sprintf(`
			INSERT INTO collector (hub_uid, holder, epoch, lease_expires_at, collected_at)
			VALUES ('hub', 'old', 1, now(), now());
			INSERT INTO revisions VALUES (1, 1, now() - interval '300 days'), (2, 2, now() - interval '%d days')`,
			days))
		require.NoError(t, s.Migrate(t.Context()))
		lease, err := s.Acquire(t.Context(), Bid{Holder: "new", HubUID: "hub"})
		require.NoError(t, err)
		limits, err := lease.SettleHistoryLimits(t.Context(), HistoryLimits{}, HistoryLimits{})
		require.NoError(t, err)
		require.Equal(t, kept, limits.Retention > DefaultRetention, "%d days", days)
	}
}

func atMost(events int32) PageSize { return PageSize{Events: events, Bytes: 1 << 30} }
