package client_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/odf-topology/odf-topology/client"
	"github.com/odf-topology/odf-topology/client/api"
	"github.com/odf-topology/odf-topology/client/fake"
)

const patience = time.Minute

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	polls, end := time.NewTicker(5*time.Millisecond), time.Now().Add(patience)
	defer polls.Stop()
	for !holds() {
		if (<-polls.C).After(end) {
			t.Fatal("never happened: " + what)
		}
	}
}

func start(t *testing.T, c *client.Client) *client.Cache {
	cache, stopped := client.NewCache(c), make(chan error)
	go func() { stopped <- cache.Start(t.Context()) }()
	t.Cleanup(func() { is(t, <-stopped, nil) })
	return cache
}

// changesOf gives a function that waits for the next call to a handler.
func changesOf(t *testing.T, cache *client.Cache) func() []string {
	calls := make(chan []string, 100)
	cache.OnChange(func(clusters []string) { calls <- clusters })
	return func() []string {
		select {
		case clusters := <-calls:
			return clusters
		case <-time.After(patience):
			return nil
		}
	}
}

func twoSites(t *testing.T) *fake.Service {
	t.Parallel()
	service := fake.New(func(f *fake.Fleet) {
		f.AddProvider("east", "4.20.1", "ceph-east")
		f.AddProvider("west", "4.20.1", "ceph-west")
		f.AddClient("east-apps", "east", "storage-client")
		f.AddClient("west-apps", "west", "storage-client")
	})
	t.Cleanup(service.Close)
	return service
}

func TestOnlyClustersWhoseAnswersChangedAreTold(t *testing.T) {
	service := twoSites(t)
	cache := start(t, service.Client)
	is(t, cache.WaitForSync(t.Context()), nil)
	next := changesOf(t, cache)
	equal(t, []string{"east", "east-apps", "west", "west-apps"}, next())

	service.Update(func(f *fake.Fleet) { f.Providers[0].Stale = true })
	equal(t, []string{"east", "east-apps"}, next())
	apps, err := cache.Cluster("east-apps")
	is(t, err, nil)
	equal(t, true, apps.Providers[0].Stale)

	service.Update(func(f *fake.Fleet) { f.AddPair("east-apps", "west-apps", api.ModeRDR) })
	equal(t, []string{"east-apps", "west-apps"}, next())

	service.Update(func(f *fake.Fleet) { f.ClientInfo.StaleKeys = []string{"west-apps_storage-client"} })
	equal(t, []string{"west-apps"}, next())
	entry, err := cache.ClientInfo("west-apps_storage-client")
	is(t, err, nil)
	equal(t, true, entry.Stale)

	service.Update(func(f *fake.Fleet) { delete(f.Clusters, "west-apps") })
	equal(t, []string{"west-apps"}, next())
	_, err = cache.Cluster("west-apps")
	is(t, err, client.ErrNotFound)
	_, err = cache.ClientInfo("east_other")
	is(t, err, client.ErrNotFound)
}

func TestLookUpsGoOnThroughAnOutageAndTellTheirAge(t *testing.T) {
	service := twoSites(t)
	service.SetAge(time.Hour)
	cache := start(t, service.Client)
	is(t, cache.WaitForSync(t.Context()), nil)
	equal(t, true, cache.Age() >= time.Hour && cache.Age() < 2*time.Hour)

	service.Fail(http.StatusServiceUnavailable)
	eventually(t, "the cause shows", func() bool { return errors.Is(cache.Err(), client.ErrUnavailable) })
	service.SetAge(0)
	service.Update(func(f *fake.Fleet) { f.AddCluster("new") })
	names, err := cache.Names()
	is(t, err, nil)
	equal(t, []string{"east", "east-apps", "west", "west-apps"}, names)
	equal(t, true, cache.Age() >= time.Hour)

	service.Fail(0)
	eventually(t, "it is current again", func() bool { return cache.Err() == nil && cache.Age() < time.Hour })
	_, err = cache.Cluster("new")
	is(t, err, nil)
}

func TestACacheThatNeverListedKnowsNothing(t *testing.T) {
	service := twoSites(t)
	service.Fail(http.StatusNotFound)
	cache := start(t, service.Client)
	eventually(t, "it has tried", func() bool { return errors.Is(cache.Err(), client.ErrNotFound) })
	over, cancel := context.WithCancel(t.Context())
	cancel()
	_, ofCluster := cache.Cluster("east")
	_, ofEntry := cache.ClientInfo("east_ocs-storagecluster")
	_, ofNames := cache.Names()
	for _, err := range []error{ofCluster, ofEntry, ofNames, cache.WaitForSync(over)} {
		is(t, err, client.ErrNotSynced)
		equal(t, false, errors.Is(err, client.ErrNotFound))
	}
	equal(t, client.UnknownAge, cache.Age())
}

func TestWhatMayExistIsNotCalledAbsent(t *testing.T) {
	service := twoSites(t)
	cache := start(t, service.Client)
	is(t, cache.WaitForSync(t.Context()), nil)
	next := changesOf(t, cache)
	all := next()
	for _, state := range []api.State{api.StateUnparsable, api.StateAwaitingReport, api.StateConfigMapMissing} {
		for _, step := range []struct {
			state api.State
			want  error
		}{{state, client.ErrUnknown}, {api.StateReported, client.ErrNotFound}} {
			service.Update(func(f *fake.Fleet) { f.Clusters["west"].State = step.state })
			equal(t, all, next())
			_, err := cache.ClientInfo("east-apps_other")
			equal(t, step.want, errors.Unwrap(err))
		}
	}

	service.Update(func(f *fake.Fleet) { clear(f.Clusters) })
	equal(t, all, next())
	_, err := cache.Cluster("east")
	equal(t, client.ErrUnknown, errors.Unwrap(err))
}

func TestAbsenceNeedsProof(t *testing.T) {
	service := twoSites(t)
	cache := start(t, service.Client)
	lookUpsGive := func(want, never error) {
		t.Helper()
		eventually(t, want.Error(), func() bool {
			_, ofCluster := cache.Cluster("north")
			_, ofKey := cache.ClientInfo("east-apps_other")
			either := errors.Join(ofCluster, ofKey)
			return errors.Is(ofCluster, want) && errors.Is(ofKey, want) && !errors.Is(either, never)
		})
	}
	lookUpsGive(client.ErrNotFound, client.ErrUnknown)
	next := changesOf(t, cache)
	all := next()

	service.Update(func(f *fake.Fleet) { f.HidesClusters = true })
	equal(t, all, next())
	lookUpsGive(client.ErrUnknown, client.ErrNotFound)
	_, err := service.Client.Cluster(t.Context(), "north")
	is(t, err, client.ErrUnknown)
	equal(t, false, errors.Is(err, client.ErrNotFound))

	service.Update(func(f *fake.Fleet) { f.HidesClusters = false })
	lookUpsGive(client.ErrNotFound, client.ErrUnknown)
	service.SetAge(2 * time.Minute)
	lookUpsGive(client.ErrUnknown, client.ErrNotFound)
}

func TestAServiceThatDoesNotSayWhatItHidesProvesNoAbsence(t *testing.T) {
	cache := start(t, connect(t, client.Config{}, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Collected-At", time.Now().Format(time.RFC3339))
		write(w, `{"revision": "1-a", "items": [{"name": "east"}]}`)
	}))
	is(t, cache.WaitForSync(t.Context()), nil)
	_, err := cache.Cluster("west")
	is(t, err, client.ErrUnknown)

	service := connect(t, client.Config{}, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/problem+json")
		w.WriteHeader(http.StatusNotFound)
		write(w, `{"detail": "there is no cluster west"}`)
	})
	_, err = service.Cluster(t.Context(), "west")
	is(t, err, client.ErrUnknown)
	equal(t, false, errors.Is(err, client.ErrNotFound))
}

func TestALiveProviderComesBeforeAStaleOne(t *testing.T) {
	service := twoSites(t)
	service.Update(func(f *fake.Fleet) {
		f.Clients[2].Stale = true
		f.AddClient("east-apps", "west", "storage-client")
	})
	cache := start(t, service.Client)
	is(t, cache.WaitForSync(t.Context()), nil)
	moved, err := cache.Cluster("east-apps")
	is(t, err, nil)
	equal(t, []string{"west", "east"}, []string{moved.Providers[0].Cluster, moved.Providers[1].Cluster})
}

func TestAReplicaThatIsBehindTakesNothingBack(t *testing.T) {
	var revision atomic.Int32
	revision.Store(7)
	cache := start(t, connect(t, client.Config{}, func(w http.ResponseWriter, r *http.Request) {
		if path.Base(r.URL.Path) == "watch" {
			revision.Store(6)
			return
		}
		w.Header().Set("Collected-At", time.Unix(int64(revision.Load()), 0).Format(time.RFC3339))
		write(w, `{"revision": "%d", "items": [{"name": "of-%[1]d"}]}`, revision.Load())
	}))
	eventually(t, "it refuses", func() bool { return strings.Contains(fmt.Sprint(cache.Err()), "older facts") })
	_, err := cache.Cluster("of-7")
	is(t, err, nil)
}

func TestAGoneRevisionMeansListingAgain(t *testing.T) {
	for name, gone := range map[string]func(http.ResponseWriter){
		"as the answer": func(w http.ResponseWriter) { refuse(w, http.StatusGone) },
		"in the stream": func(w http.ResponseWriter) {
			write(w, "event: error\ndata: %s\n\n", `{"status": 410, "detail": "pruned"}`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			var mu sync.Mutex
			revision, watched := "1-old", []string{}
			cache := start(t, connect(t, client.Config{}, func(w http.ResponseWriter, r *http.Request) {
				mu.Lock()
				defer mu.Unlock()
				switch path.Base(r.URL.Path) {
				case "watch":
					revision, watched = "1-new", append(watched, r.URL.Query().Get("since"))
					gone(w)
				case "clusters":
					write(w, `{"revision": %q, "items": [{"name": %[1]q}]}`, revision)
				default:
					write(w, `{"revision": %q, "items": []}`, revision)
				}
			}))
			eventually(t, "the cause shows", func() bool { return errors.Is(cache.Err(), client.ErrGone) })
			eventually(t, "it watches from the new list", func() bool {
				mu.Lock()
				defer mu.Unlock()
				return slices.Contains(watched, "1-new")
			})
			names, err := cache.Names()
			is(t, err, nil)
			equal(t, []string{"1-new"}, names)
		})
	}
}

func TestAnUnchangedListIsKeptAndItsAgeRenewed(t *testing.T) {
	cache := start(t, connect(t, client.Config{}, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case path.Base(r.URL.Path) == "watch":
			refuse(w, http.StatusForbidden)
		case path.Base(r.URL.Path) == "view":
			write(w, ": keep-alive\n\n")
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		case r.Header.Get("If-None-Match") == `W/"a"`:
			w.Header().Set("Collected-At", time.Now().Format(time.RFC3339))
			w.WriteHeader(http.StatusNotModified)
		default:
			w.Header().Set("ETag", `W/"a"`)
			write(w, `{"revision": "1-a", "items": [{"name": "east"}]}`)
		}
	}))
	eventually(t, "the age is known", func() bool { return cache.Age() != client.UnknownAge })
	_, err := cache.Cluster("east")
	is(t, err, nil)
	is(t, cache.Err(), nil)
}

func TestTheFakeMakesUpNoAnswer(t *testing.T) {
	service, east := twoSites(t), "east"
	_, unset := service.Client.Pairing(t.Context(), "east", "west", api.GetPairingParams{})
	_, filtered := service.Client.Clients(t.Context(), api.ListClientsParams{Cluster: &east})
	for _, err := range []error{unset, filtered} {
		var refused *client.StatusError
		equal(t, true, errors.As(err, &refused))
		equal(t, http.StatusNotImplemented, refused.Status)
	}
	_, err := service.Client.Cluster(t.Context(), "north")
	is(t, err, client.ErrNotFound)

	service.Update(func(f *fake.Fleet) { f.Answers["/clusters/east/pairing/west"] = api.Pairing{Eligible: true} })
	answer, err := service.Client.Pairing(t.Context(), "east", "west", api.GetPairingParams{})
	is(t, err, nil)
	equal(t, true, answer.Body.Eligible)
}
