//go:build integration && record

package compat

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/servers"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

var releaseName = flag.String("release", "", "the name to record this checkout under")

var (
	factRoutes = []string{
		"/clusters", "/providers", "/clients", "/pairs", "/mco/client-info", "/applications", "/policies",
	}
	reportRoutes = []string{"/clusters/" + reporter, "/providers?cluster=" + reporter, "/clients?provider=" + reporter}

	// verdictsOf are left out of a route's recording, since other routes have facts of the same names.
	verdictsOf = map[string][]string{
		"/applications": {"protection", "failover", "rpo", "unchecked"}, "/policies": {"state", "applications"},
	}

	// unportable matches comments, psql's commands, and a setting that PostgreSQL 16 and older refuse.
	unportable = regexp.MustCompile(`(?m)^(?:--.*|\\(?:un)?restrict .*|SET transaction_timeout .*)?\n`)
)

// TestRecord writes the files of a release. `make record-release` runs it.
func TestRecord(t *testing.T) {
	require.NotEmpty(t, *releaseName, "name the release, as in `make record-release RELEASE=v1.2.0`")
	require.NoDirExists(t, filepath.Join("testdata", *releaseName), "a release is recorded once")
	r := release(t.TempDir())
	recordStorage(t, r)
	r.write(t, migrationsFile, migrations(t)...)
	r.write(t, flagsFile, flags(t)...)
	r.write(t, valuesFile, chartValues(t)...)
	r.write(t, crdFile, crds(t)...)
	r.write(t, openAPIFile, readFile(t, filepath.Join(checkout, "api", openAPIFile)))
	exportGoAPIs(t, string(r))
	require.NoError(t, os.CopyFS(filepath.Join("testdata", *releaseName), os.DirFS(string(r))))
}

func (r release) write(t *testing.T, file string, lines ...string) {
	text := strings.TrimSpace(strings.Join(lines, "\n")) + "\n"
	require.NoError(t, os.WriteFile(r.path(file), []byte(text), 0o600))
}

func recordStorage(t *testing.T, r release) {
	hub, url := apiserver.New(t, apiserver.HubCRDs...), database.New(t).NewDatabase(t)
	today := func() string { return time.Now().UTC().Format(time.DateOnly) }
	recorded := answers{Day: today(), HubUID: hubUID(t, hub), Watches: map[string][]any{}}
	report := runAgent(t, hub)

	s := serve(t, hub.Kubeconfig, url, "--retention=720h") // A limit that is given is stored.
	var times, cursors []string
	var current story.Parts
	for step, next := range history() {
		require.NoError(t, hub.Apply(t.Context(), story.Manifests(next)))
		require.NoError(t, hub.Delete(t.Context(), story.Manifests(removed(current, next))))
		current = next
		s.awaitSynced()
		times = append(times, time.Now().UTC().Format(time.RFC3339Nano))
		cursors = append(cursors, s.get(t, "/clusters")["revision"].(string))
		if step == 1 {
			require.NoError(t, s.Stop())
			times = append(times, recordCondition(t, hub, url))
			s = serve(t, hub.Kubeconfig, url)
		}
	}
	require.NoError(t, s.Stop())
	recorded.Gathered = recordGather(t, r, hub)

	// With no hub nothing is written, so the answers and the dump are of one state.
	s = serve(t, unreachableHub(t), url)
	recorded.Present, recorded.OfReport = s.getAll(factRoutes, ""), s.getAll(reportRoutes, "")
	recorded.History = s.getAll([]string{
		"/changes", "/changes?kind=Application", "/changes?cluster=west&since=" + cursors[0],
	}, "")
	for _, at := range times[:len(times)-1] {
		for route, answer := range s.getAll(factRoutes, "?at="+at) {
			recorded.History[route] = answer
		}
	}
	for _, since := range []string{cursors[1], cursorWithinRevision(t, s, cursors[1]), cursors[len(cursors)-1]} {
		recorded.Watches[since] = append([]any{}, s.eventsAfter(since)...)
	}
	conn := database.Connect(t, url)
	recorded.Views = viewRows(t, conn)
	requireEveryTableFilled(t, conn)
	require.Equal(t, recorded.Day, today(), "a recording must lie within one day in UTC: run it again")

	r.write(t, answersFile, oneAnswerALine(t, recorded))
	r.write(t, viewsFile, viewColumns(t, conn)...)
	r.write(t, dumpFile, dump(t, url))
	r.write(t, reportFile, report)
	r.write(t, hubFile, odftest.Join(story.Manifests(current), report))
}

// recordCondition runs a collector that cannot list one kind, and gives a time at which that was stored.
func recordCondition(t *testing.T, hub *apiserver.Server, url string) (at string) {
	s := serve(t, withoutDRClusters(t, hub), url)
	eventually.Holds(t, func(t eventually.T) {
		require.NotEmpty(t, s.get(t, "/changes?kind=CollectorCondition")["items"])
	})
	s.awaitSynced()
	at = time.Now().UTC().Format(time.RFC3339Nano)
	s.awaitSynced()
	require.NoError(t, s.Stop())
	return at
}

func recordGather(t *testing.T, r release, hub *apiserver.Server) object {
	drtopo, err := process.Program("drtopo")
	require.NoError(t, err)
	output(t, drtopo, "gather", "--kubeconfig", hub.Kubeconfig, r.path(gatherFile))
	s := serveFile(t, r.path(gatherFile))
	gathered, status := s.getAll(factRoutes, ""), s.get(t, "/status")
	gathered["/status"] = object{"hub": status["hub"], "collectedAt": status["collectedAt"]}
	return gathered
}

// requireEveryTableFilled stops a recording that leaves out what a migration added. Only a feature gate fills copies.
func requireEveryTableFilled(t *testing.T, conn *pgx.Conn) {
	const tables = "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'copies'"
	for _, table := range queryTexts(t, conn, tables) {
		require.NotEmpty(t, queryTexts(t, conn, "SELECT 'row' FROM "+pgx.Identifier{table}.Sanitize()), table)
	}
}

func (s *service) getAll(routes []string, query string) object {
	all := object{}
	for _, route := range routes {
		all[route+query] = without(s.get(s.t, route+query), verdictsOf[route]...)
	}
	return all
}

func (s *service) eventsAfter(since string) []any {
	return s.watch(s.t, since, int(s.get(s.t, "/changes?since="+since)["total"].(float64)))
}

// cursorWithinRevision is that of a watcher that was cut off between two changes of one revision.
func cursorWithinRevision(t *testing.T, s *service, after string) string {
	for _, event := range s.eventsAfter(after) {
		if id := event.(object)["id"].(string); strings.Contains(id, ".") {
			return id
		}
	}
	require.FailNow(t, "no revision of the history has two changes")
	return ""
}

func oneAnswerALine(t *testing.T, recorded answers) string {
	text, err := json.Marshal(recorded)
	require.NoError(t, err)
	breaks := strings.NewReplacer(`"/`, "\n\"/", `{"data":`, "\n{\"data\":", `"current_`, "\n\"current_")
	return breaks.Replace(string(text))
}

func dump(t *testing.T, url string) string {
	programs, err := servers.PostgresDir()
	require.NoError(t, err)
	database.Exec(t, url, "UPDATE collector SET holder = 'recorder'") // It held this machine's name.
	t.Setenv("PGTZ", "UTC")
	sql := output(t, filepath.Join(programs, "pg_dump"), "--inserts", "--no-owner", "--no-privileges", url)
	return unportable.ReplaceAllString(sql, "")
}
