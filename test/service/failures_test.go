//go:build integration

package service

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/servers"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestAnotherReplicaTakesOverAndAPausedOneWritesNothingOld(t *testing.T) {
	w := newWorld(t)
	w.apply(story.Provider("a", "v1"))
	paused, successor := roles(w.serve(), w.serve())
	require.NoError(t, paused.Signal(syscall.SIGSTOP))
	t.Cleanup(func() { _ = paused.Signal(syscall.SIGCONT) })
	// The paused collector's watch has both of these waiting for it.
	for _, version := range []string{"v2", "v3"} {
		w.apply(story.Provider("a", version))
		successor.shows("a[" + version + "]")
	}
	revision := successor.revision()
	require.NoError(t, paused.Signal(syscall.SIGCONT))
	paused.shows("a[v3]")
	collector, standby := roles(paused, successor)
	standby.settles()
	require.Equal(t, revision, standby.revision())

	collector.Kill()
	w.apply(story.Provider("a", "v4"))
	standby.shows("a[v4]")
	standby.degraded(healthy)
}

func TestReadsGoOnWhilePostgresIsAway(t *testing.T) {
	w := newWorld(t)
	server := w.ownPostgres()
	w.apply(story.Provider("a", "start"))
	replicas, shown := []*replica{w.serve(), w.serve()}, "a[start]"
	for _, fault := range []struct {
		name          string
		begin, finish func()
	}{
		{"crash", server.Crash, func() { server.Recover(t) }},
		{"hang", func() { server.Signal(syscall.SIGSTOP) }, func() { server.Signal(syscall.SIGCONT) }},
	} {
		fault.begin()
		began := time.Now()
		w.apply(story.Provider("a", fault.name))
		for _, r := range replicas {
			r.degraded("DatabaseUnavailable")
			require.Equal(t, shown, r.fleet(t, ""))
			require.True(t, r.collectedAt(t).Before(began))
			require.Equal(t, http.StatusOK, r.get(t, "/readyz").status)
		}
		replicas[0].refuses(t, "/api/v1/changes", http.StatusServiceUnavailable, "database")
		fault.finish()
		shown = "a[" + fault.name + "]"
		for _, r := range replicas {
			r.shows(shown)
			r.degraded(healthy)
		}
	}

	server.Crash()
	late := w.start().await("/healthz")
	late.degraded("DatabaseUnavailable")
	late.refuses(t, "/readyz", http.StatusServiceUnavailable, "snapshot")
	server.Recover(t)
	require.Equal(t, shown, late.await("/readyz").fleet(t, ""))
	address, err := url.Parse(w.databaseURL)
	require.NoError(t, err)
	password, _ := address.User.Password()
	require.NotContains(t, late.Log()+replicas[0].Log(), password)
}

func TestTheHubIsDownAlsoAtStart(t *testing.T) {
	w := newWorld(t)
	w.apply(story.Provider("a"))
	admin := w.caller("outage-admin", everyCluster)
	running := w.serve()
	revision := running.revision()

	w.hub.Stop()
	stopped := time.Now()
	started, checking := w.serve(), w.serve("--auth=kubernetes").with(admin)
	for _, r := range []*replica{running, started} {
		r.degraded("HubUnreachable")
		require.Equal(t, "a[]", r.fleet(t, ""))
		require.True(t, r.collectedAt(t).Before(stopped))
	}
	for _, path := range everyPath("a", "absent") {
		checking.refuses(t, path, http.StatusServiceUnavailable, "cannot be checked")
	}

	w.restartHub()
	started.settles()
	require.Equal(t, revision, started.revision())
	w.apply(story.Provider("b"))
	checking.shows("a[] b[]")
	running.degraded(healthy)
}

func TestAfterAPauseOfTheHubNothingIsListedAgain(t *testing.T) {
	w := newWorld(t)
	w.apply(story.Provider("a"))
	kubeconfig := w.kubeconfigOf("pause")
	w.grant("pause", rule("*", "*", "get list watch"))
	leader, standby := roles(w.serve("--kubeconfig", kubeconfig), w.serve("--kubeconfig", kubeconfig))
	leader.settles()
	standby.isWarm()
	lists := func() (count int) {
		requests, err := w.hub.Requests()
		require.NoError(t, err)
		for _, request := range requests {
			if request.User == "pause" && request.Verb == "list" {
				count++
			}
		}
		return count
	}
	before := lists()
	require.NotZero(t, before)

	require.NoError(t, w.hub.Pause())
	eventually.Holds(t, func(t eventually.T) { require.False(t, read[api.Status](t, leader, "/status").Collector) })
	w.awaitFreeLease()
	require.NoError(t, w.hub.Resume())

	w.apply(story.Provider("a", "x"))
	standby.shows("a[x]")
	standby.degraded(healthy)
	require.Equal(t, before, lists())
}

func TestAWipedOrRestoredDatabaseConverges(t *testing.T) {
	w := newWorld(t)
	dead := story.Provider("dead").With(story.Down)
	w.apply(story.Provider("a", "old"), dead)
	replicas := []*replica{w.serve(), w.serve()}
	restore := postgres.Dump(t, w.databaseURL)
	w.remove(story.Thing(dead.StorageReport()))

	for name, harm := range map[string]func(){
		"restored": restore,
		"wiped":    func() { database.Exec(t, w.databaseURL, "DROP SCHEMA public CASCADE; CREATE SCHEMA public") },
	} {
		w.apply(story.Provider("a", "before"))
		for _, r := range replicas {
			r.shows("a[before] dead[]!")
		}
		lost := replicas[1].revision()
		watcher := record(t.Context(), replicas[1].Client, api.WatchChangesParams{Since: &lost})
		harm()
		w.apply(story.Provider("a", name))
		for _, r := range replicas {
			r.shows("a[" + name + "] dead[]!")
			r.degraded(healthy)
			r.refuses(t, "/api/v1/changes?since="+lost, http.StatusGone, "list again")
		}
		watcher.endsWith(t, http.StatusGone)
	}
}

func TestHubRecovery(t *testing.T) {
	old := newWorld(t)
	asAddon := func(c *story.Cluster) { c.Report.Addon = true }
	lost, survivor := story.Provider("lost", "x").With(asAddon), story.Provider("survivor").With(asAddon)
	addon := func(cluster, status string) story.Thing {
		return story.Addon(cluster, "odf-topology", status, story.Morning)
	}
	dr := func() story.Parts {
		return story.Parts{
			story.Peering("lost", "survivor"), story.Policy("lost", "survivor", "5m"),
			story.DRCluster("lost"), story.DRCluster("survivor"), story.Application("shop", "lost", "survivor"),
		}
	}
	old.apply(lost, survivor, addon("lost", "True"), addon("survivor", "True"), story.Plain("not-restored"), dr())
	before := old.serve()
	before.shows("lost[x] not-restored survivor[]")
	require.NoError(t, before.Stop())

	w := &world{t: t, hub: borrowHub(t), databaseURL: postgres.NewDatabase(t)}
	fresh, passive := w.serve(), w.start("--database-url", old.databaseURL).await("/healthz")
	w.apply(story.Thing(lost.StorageReport()), story.Thing(survivor.StorageReport()))
	for _, object := range dr() {
		w.apply(object.(story.Thing).Restored())
	}
	fresh.settles()
	require.Empty(t, fresh.fleet(t, ""))
	w.apply(story.Thing(lost.ManagedCluster()).Restored(), story.Thing(survivor.ManagedCluster()).Restored(),
		addon("lost", "").Restored())
	fresh.shows("lost[x]! survivor[]!")
	w.apply(survivor, addon("survivor", "True"))
	fresh.shows("lost[x]! survivor[]")
	application := read[api.Impact](t, fresh, "/clusters/lost/impact").Applications[0]
	require.Equal(t, new("survivor"), application.FailoverTo)
	require.Nil(t, application.Ready)

	require.Contains(t, passive.degraded("DatabaseOfAnotherHub"), "--adopt-database")
	passive.refuses(t, "/api/v1/clusters", http.StatusServiceUnavailable, "another hub")
	w.serve("--database-url", old.databaseURL, "--adopt-database")
	passive.shows("lost[x]! survivor[]")
	passive.degraded(healthy)
}

func TestARowThatCannotBeReadIsNotAnOutageOfTheDatabase(t *testing.T) {
	w := newWorld(t)
	w.apply(story.Provider("a"))
	running := w.serve()
	database.Exec(t, w.databaseURL, `UPDATE providers SET pools = '"not a list"'`)
	running.refuses(t, "/api/v1/changes", http.StatusInternalServerError, "its log says why")
	require.Contains(t, w.start().await("/healthz").degraded("SnapshotFailing"), "pools")
}

func TestANewerSchemaIsRefused(t *testing.T) {
	w := newWorld(t)
	w.apply(story.Provider("a"))
	running := w.serve()
	database.Exec(t, w.databaseURL, "INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, true)")
	running.degraded("NewerSchema")
	w.apply(story.Provider("b"))

	refused := w.start()
	require.Error(t, refused.Wait(t.Context()))
	require.Contains(t, refused.Log(), "newer schema")
	require.Equal(t, "a[]", running.fleet(t, ""))
	var clusters int
	require.NoError(t, database.Connect(t, w.databaseURL).QueryRow(t.Context(), "SELECT count(*) FROM clusters").
		Scan(&clusters))
	require.Equal(t, 1, clusters)
}

func TestSIGTERMLetsARequestFinish(t *testing.T) {
	w := newWorld(t)
	r := w.serve()
	lock, err := database.Connect(t, w.databaseURL).Begin(t.Context())
	require.NoError(t, err)
	_, err = lock.Exec(t.Context(), "LOCK TABLE changes")
	require.NoError(t, err)
	answered := make(chan error)
	go func() {
		_, err := service.List[api.ChangeList](t.Context(), r.Client, "/changes", api.ListChangesParams{})
		answered <- err
	}()
	eventually.Holds(t, func(attempt eventually.T) {
		var waiting bool
		require.NoError(attempt,
			lock.QueryRow(t.Context(), `SELECT EXISTS (SELECT FROM pg_locks WHERE relation = 'changes'::regclass
			AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
			AND mode = 'AccessShareLock' AND NOT granted)`).Scan(&waiting))
		require.True(attempt, waiting)
	})

	require.NoError(t, r.Signal(syscall.SIGTERM))
	eventually.Holds(t, func(attempt eventually.T) {
		require.Error(attempt, process.Answers(r.http, r.base+"/readyz")(t.Context()))
	})
	require.NoError(t, lock.Rollback(t.Context()))
	require.NoError(t, <-answered)
	require.NoError(t, r.Wait(t.Context()))
}

func TestThroughPgBouncerInTransactionMode(t *testing.T) {
	w := newWorld(t)
	w.databaseURL = startPgBouncer(t, w.databaseURL)
	w.apply(story.Provider("a"))
	first, second := w.start(), w.start()
	_, standby := roles(first.await("/readyz"), second.await("/readyz"))
	since, then := standby.revision(), time.Now().UTC()
	watcher := record(t.Context(), standby.Client, api.WatchChangesParams{Since: &since})
	w.apply(story.Provider("a", "x"))
	standby.shows("a[x]")
	watcher.equals(t, read[api.ChangeList](t, standby, "/changes?since="+since).Items)
	require.Equal(t, "a[]", standby.fleet(t, "?at="+then.Format(time.RFC3339Nano)))
	standby.degraded(healthy)
	require.NotContains(t, first.Log()+second.Log(), "WARN")
}

func startPgBouncer(t *testing.T, databaseURL string) string {
	t.Helper()
	program, err := servers.Find("pgbouncer")
	require.NoError(t, err)
	target, err := url.Parse(databaseURL)
	require.NoError(t, err)
	password, _ := target.User.Password()
	address, err := process.FreeAddress()
	require.NoError(t, err)
	host, port, _ := net.SplitHostPort(address)

	dir := t.TempDir()
	config := fmt.Sprintf(
		"[databases]\n* = host=%s port=%s user=%s password=%s\n[pgbouncer]\nlisten_addr = %s\nlisten_port = %s\n"+
			"unix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = "+
			"4\nserver_round_robin = 1\n",
		target.Hostname(), target.Port(), target.User.Username(), password, host, port)
	if os.Geteuid() == 0 {
		config += "user = nobody\n"
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "pgbouncer.ini"), []byte(config), 0o600))
	bouncer, err := process.Start(process.Spec{
		Path: program, Args: []string{filepath.Join(dir, "pgbouncer.ini")}, LogFile: filepath.Join(dir, "log"),
	})
	require.NoError(t, err)
	t.Cleanup(bouncer.Kill)
	eventually.Holds(t, func(t eventually.T) { require.Contains(t, bouncer.Log(), "process up") })
	target.Host = address
	return target.String()
}
