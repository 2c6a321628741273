//go:build integration

package bench

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/servers"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

const regionSize = 200

// isInRegion is true of a hundred providers and their clients.
func isInRegion(cluster int) bool { return cluster < 20*regionSize/2 && cluster%20 <= 4 }

// lostRegion takes 200 clusters down, runs the runbook's script, and then writes what Ramen would.
func (h *hubBench) lostRegion(s *service) {
	h.regionIsLost.Store(true)
	for i := range regionSize {
		h.setAvailable(i/2*20+i%2, false)
	}
	s.poll("/api/v1/clusters/"+name((regionSize/2-1)*20+1), `"available":false`)
	var moving []application
	// The fleet's other clusters that are down are no part of it.
	site := "?down=true&clusters="
	for i := 0; i < regionSize/2; i++ {
		site += name(i*20) + ","
	}
	site = strings.TrimSuffix(site, ",")
	var runbook api.Runbook
	note("The runbook of a lost region", round(timed(func() {
		runbook = read[api.Runbook](s, "/api/v1/runbook"+site+"&script=true")
	})))
	pairs := pairsOf(fleetSize)
	for _, step := range runbook.Steps {
		for _, key := range step.Applications {
			if strings.HasPrefix(step.ID, "failover/") {
				i, err := strconv.Atoi(strings.TrimPrefix(key, applicationNamespace+"/app-"))
				require.NoError(h, err)
				moving = append(moving, applicationOf(pairs, i))
			}
		}
	}
	require.GreaterOrEqual(h, len(moving), 2000)
	note("For comparison: its patches as dry runs from one client", round(h.dryRuns(moving)))
	within(fmt.Sprintf("Its script, until the last of %d failovers is asked for", len(moving)),
		h.runUntilAsked(*runbook.Script, len(moving)), 45*time.Second)

	impact := "/api/v1/impact" + site
	written, seen := make(chan error, 1), map[int]bool{}
	var lastWrite time.Time
	go func() {
		err := h.failOver(moving)
		lastWrite = time.Now()
		written <- err
	}()
	allServe := func() bool {
		answer := read[api.Impact](s, impact)
		serving := answer.Progress[string(api.ProgressServing)]
		seen[serving] = true
		return answer.Current && serving == len(moving)
	}
	for isWritten := false; !isWritten; {
		select {
		case err := <-written:
			require.NoError(h, err)
			isWritten = true
		case <-time.After(2 * time.Second):
			allServe()
		}
	}
	h.until(50*time.Millisecond, allServe)
	within("Those failovers, from the last write until all show as serving", time.Since(lastWrite), 2*time.Second)
	require.Greater(h, len(seen), 5, "the progress shows on the way")
	_, peak := residentMiB(h.B, s.PID())
	note("Peak memory by then", fmt.Sprint(peak, " MiB"))
}

// dryRuns is the least that the API server needs for the script's requests, since it stores none of these.
func (h *hubBench) dryRuns(apps []application) time.Duration {
	controls := h.hub.Dynamic.Resource(apiserver.Resource("drplacementcontrols")).Namespace(applicationNamespace)
	var requests errgroup.Group
	requests.SetLimit(8)
	return timed(func() {
		for _, app := range apps {
			requests.Go(func() error {
				patch := story.Thing{}.Set("spec.action", "Failover").Set("spec.failoverCluster", app.peer)
				_, err := controls.Patch(h.Context(), app.name, types.MergePatchType, []byte(odftest.JSON(patch)),
					metav1.PatchOptions{DryRun: []string{metav1.DryRunAll}})
				return err
			})
		}
		require.NoError(h, requests.Wait())
	})
}

// runUntilAsked counts the requests on the API server, and not in our own answers.
func (h *hubBench) runUntilAsked(script string, count int) time.Duration {
	controls := h.hub.Dynamic.Resource(apiserver.Resource("drplacementcontrols"))
	now, err := controls.List(h.Context(), metav1.ListOptions{Limit: 1})
	require.NoError(h, err)
	events, err := controls.Watch(h.Context(), metav1.ListOptions{
		ResourceVersion: now.GetResourceVersion(), TimeoutSeconds: new(int64(600)),
	})
	require.NoError(h, err)
	defer events.Stop()
	kubectl, err := servers.Find("kubectl")
	require.NoError(h, err)
	dir := h.TempDir()
	require.NoError(h, os.WriteFile(filepath.Join(dir, "runbook.sh"), []byte(script), 0o600))
	started := time.Now()
	shell, err := process.Start(process.Spec{
		Path: "/bin/sh", Args: []string{filepath.Join(dir, "runbook.sh")}, LogFile: filepath.Join(dir, "log"),
		Env: []string{
			"HOME=" + dir, "KUBECONFIG=" + h.hub.Kubeconfig, "PATH=" + filepath.Dir(kubectl) + ":" + os.Getenv("PATH"),
		},
	})
	require.NoError(h, err)
	defer shell.Kill()
	for asked := map[string]bool{}; len(asked) < count; {
		require.False(h, shell.Exited(), "the script has ended")
		control := (<-events.ResultChan()).Object.(*unstructured.Unstructured)
		if action, _, _ := unstructured.NestedString(control.Object, "spec", "action"); action == "Failover" {
			asked[control.GetName()] = true
		}
	}
	return time.Since(started)
}

// failOver takes all applications through each step before the next, as fast as the API server accepts it.
func (h *hubBench) failOver(apps []application) error {
	write := func(app application, patch story.Thing, subresource ...string) error {
		return h.patch("drplacementcontrols", applicationNamespace, app.name, patch, subresource...)
	}
	started := time.Now()
	at := func(app application, phase, progression string) error {
		control := app.control().At(phase, progression).Set("status.actionStartTime", stamp(started)).
			Reports("PeerReady", "False", "Cleaning", "", started)
		for _, condition := range control["status"].(story.Object)["conditions"].([]story.Object) {
			condition["observedGeneration"] = 2
		}
		return write(app, story.Thing{"status": control.Set("status.observedGeneration", 2)["status"]}, "status")
	}
	for _, step := range []func(application) error{
		func(app application) error { return at(app, "FailingOver", "WaitingForResourceRestore") },
		func(app application) error {
			app.home, app.peer = app.peer, app.home
			view := app.view(app.home)
			return errors.Join(write(app, story.Thing{"metadata": story.Object{}}.DeployedOn(app.home)),
				h.patch("managedclusterviews", app.home, view["metadata"].(story.Object)["name"].(string),
					story.Thing{"status": view["status"]}, "status"),
				at(app, "FailedOver", "WaitOnUserToCleanUp"))
		},
	} {
		var writes errgroup.Group
		writes.SetLimit(16)
		for _, app := range apps {
			writes.Go(func() error { return step(app) })
		}
		if err := writes.Wait(); err != nil {
			return err
		}
	}
	return nil
}
