//go:build ramen

package ramen

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/lab"
	"github.com/odf-topology/odf-topology/test/harness/process"
)

// drtopo returns what the program printed. Bad news is in its exit status too, so that is no failure here.
func (r *run) drtopo(args ...string) (out []byte, complaint string) {
	path, err := process.Program("drtopo")
	r.must(err)
	var stderr strings.Builder
	command := exec.CommandContext(r.t.Context(), path, args...)
	command.Env, command.Stderr = append(os.Environ(), "KUBECONFIG="+r.Hub().Kubeconfig), &stderr
	out, _ = command.Output()
	return out, stderr.String()
}

// verdict is the part of the product's answer that says whether the application would come back.
type verdict struct {
	Cluster, Protection string
	Failover            struct {
		Ready   *bool
		Reasons []struct{ Code string }
	}
}

func (v verdict) String() string {
	ready, _ := json.Marshal(v.Failover.Ready) // A pointer to a bool always encodes.
	return fmt.Sprintf("%s on %s, ready %s %v", v.Protection, v.Cluster, ready, v.Failover.Reasons)
}

func (r *run) verdictFrom(t require.TestingT, source string) verdict {
	out, complaint := r.drtopo(source, "applications", "-n", r.scenario.app.Namespace(), "-o", "json")
	var list struct{ Items []verdict }
	require.NoError(t, json.Unmarshal(out, &list), complaint)
	require.Len(t, list.Items, 1, complaint)
	return list.Items[0]
}

// expect fails the test if the product does not come to pass a check. The story goes on, since its recording is what
// the product is then fixed against.
func (r *run) expect(check func(*assert.CollectT)) {
	r.t.Helper()
	assert.EventuallyWithT(r.t, check, 30*time.Second+2*r.ViewDelay(), time.Second)
}

// askProduct logs the verdict, which the replay scores. It checks that a recorded state gives the service's verdict,
// so that the replay judges what a user would have been told.
func (r *run) askProduct() {
	r.t.Helper()
	var live verdict
	file := filepath.Join(r.t.TempDir(), "hub.json")
	r.expect(func(t *assert.CollectT) {
		require.NoError(t, os.WriteFile(file, r.State().Gathered(), 0o600))
		live = r.verdictFrom(t, "--server="+r.Hub().Service)
		assert.Equal(t, live.String(), r.verdictFrom(t, "--from="+file).String())
	})
	r.t.Logf("the product says: %s", live)
}

func (r *run) expectHealthyOn(home *lab.Site) {
	r.t.Helper()
	r.expect(func(t *assert.CollectT) {
		live := r.verdictFrom(t, "--server="+r.Hub().Service)
		assert.Equal(t, "Protected on "+home.Name, live.Protection+" on "+live.Cluster, live)
		out, complaint := r.drtopo("--server="+r.Hub().Service, "findings", "-o", "json")
		var findings struct{ Items []struct{ Code string } }
		require.NoError(t, json.Unmarshal(out, &findings), complaint)
		assert.Empty(t, findings.Items)
	})
}
