//go:build integration

// Package image_test runs the product from the container image's own layers.
package image_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/standin"
)

func TestTheChartsPodsRunFromTheImage(t *testing.T) {
	ctx := t.Context()
	standin.UseImage(t, makeImage(t).unpack(t))
	world, err := fleet.Start(ctx)
	require.NoError(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(world.Logs())
		}
		world.Close()
	})
	serve, err := world.Serve(ctx)
	require.NoError(t, err)
	east, err := world.Join(ctx, "east", fleet.CSR)
	require.NoError(t, err)
	require.NoError(t, east.Enable(ctx))

	client := connect(t, world, serve)
	eventually.Holds(t, func(t eventually.T) {
		clusters, err := service.List[api.ClusterList](ctx, client, "/clusters", nil)
		require.NoError(t, err)
		require.Len(t, clusters.Items, 1)
		require.EqualValues(t, "Agent", clusters.Items[0].Source)
	})

	agent := east.Kubelet.Pod(fleet.AgentNamespace, "odf-topology-agent")
	for _, pod := range []*standin.Pod{agent, world.Addon, serve} {
		pid := containerPID(t, pod)
		requireConfined(t, pid)
		// Process 1 gets only the signals that it handles.
		require.NoError(t, syscall.Kill(pid, syscall.SIGTERM))
		eventually.Holds(t, func(t eventually.T) { require.True(t, pod.Exited()) })
		require.NoError(t, pod.Wait(ctx))
		require.NotRegexp(t, "(?i)read-only file system|permission denied", pod.Log())
	}
}

// makeImage leaves out -trimpath, with which Go would compile every package again.
func makeImage(t *testing.T) layout {
	dir := t.TempDir()
	build := exec.CommandContext(t.Context(), "make", "-C", "../..", "image", "VERSION=v0.1.0", "RELEASE_FLAGS=",
		"CONTAINER_ENGINE=", "DIST="+dir, "PROGRAMS="+dir)
	output, err := build.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return layout(filepath.Join(dir, "image", "oci"))
}

// connect trusts only the chart's authority, and calls as an account that may get every cluster.
func connect(t *testing.T, world *fleet.Fleet, serve *standin.Pod) *service.Client {
	secret, err := world.Hub.Kube.CoreV1().Secrets(fleet.Namespace).
		Get(t.Context(), "odf-topology-generated-tls", metav1.GetOptions{})
	require.NoError(t, err)
	caller, err := world.Hub.ServiceAccount(t.Context(), fleet.Namespace, "odf-topology-addon")
	require.NoError(t, err)
	caller.CAData = secret.Data["ca.crt"]
	transport, err := rest.HTTPClientFor(caller)
	require.NoError(t, err)
	return &service.Client{Server: "https://" + serve.Address, HTTP: transport}
}

func procFile(t *testing.T, pid int, name string) string {
	content, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	require.NoError(t, err)
	return string(content)
}

// containerPID finds the one child of bubblewrap.
func containerPID(t *testing.T, pod *standin.Pod) int {
	pid, err := strconv.Atoi(strings.TrimSpace(procFile(t, pod.PID(), fmt.Sprintf("task/%d/children", pod.PID()))))
	require.NoError(t, err)
	return pid
}

func requireConfined(t *testing.T, pid int) {
	require.Equal(t, standin.ArbitraryUID, strings.Fields(procFile(t, pid, "uid_map"))[0])
	require.Regexp(t, `(?m)^\S+ / \S+ ro,`, procFile(t, pid, "mounts"))
	require.NoFileExists(t, fmt.Sprintf("/proc/%d/root/etc/passwd", pid), "the root is not the image's")
	require.FileExists(t, fmt.Sprintf("/proc/%d/root/licenses/LICENSE", pid))
}
