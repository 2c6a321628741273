//go:build integration

package chart_test

import (
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/yaml"

	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/standin"
)

const claimName = "data-odf-topology-postgres-0"

func (r reader) database(t *testing.T) *appsv1.StatefulSet {
	set, err := r.Kube.AppsV1().StatefulSets(manualNamespace).
		Get(t.Context(), "odf-topology-postgres", metav1.GetOptions{})
	require.NoError(t, err)
	return set
}

// bindClaim plays the StatefulSet's controller, and a provisioner whose volumes can be expanded.
func (r reader) bindClaim(t *testing.T) {
	require.NoError(t, r.Apply(t.Context(), `apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: expandable}
provisioner: example.com/disks
allowVolumeExpansion: true`))
	set, claims := r.database(t), r.Kube.CoreV1().PersistentVolumeClaims(manualNamespace)
	claim := &set.Spec.VolumeClaimTemplates[0]
	claim.Name += "-" + set.Name + "-0"
	claim.Spec.StorageClassName = new("expandable")
	eventually.Holds(t, func(attempt eventually.T) {
		_, err := claims.Create(t.Context(), claim, metav1.CreateOptions{})
		require.NoError(attempt, err)
	})
	// No controller runs that would remove the claim's finalizer.
	bound := []byte(`{"metadata": {"finalizers": null}, "status": {"phase": "Bound"}}`)
	for _, subresource := range [][]string{nil, {"status"}} {
		_, err := claims.Patch(t.Context(), claim.Name, types.MergePatchType, bound, metav1.PatchOptions{},
			subresource...)
		require.NoError(t, err)
	}
}

func (r reader) testLargerVolume(t *testing.T) {
	r.bindClaim(t)
	requireHistoryLimit := func(size string) {
		t.Helper()
		require.Contains(t, r.deployment(t).Spec.Template.Spec.Containers[0].Args, "--max-history-size="+size)
	}
	notes := r.run(t, upgrade("database.bundled.storage=7.5Gi"))
	require.Contains(t, notes, "volume is still 5Gi")
	requireHistoryLimit("2.500Gi")

	r.run(t, regexp.MustCompile(`kubectl .* patch pvc .*\n.*`).FindString(notes))
	require.NotContains(t, r.run(t, upgrade("database.bundled.storage=7.5Gi")), "volume is still")
	requireHistoryLimit("3840.000Mi")

	r.run(t, commands(t, "Grow the volume")[0])
	requireHistoryLimit("10.000Gi")

	_, refusal, err := r.try(t, upgrade("database.bundled.storageClassName=another"))
	require.Error(t, err)
	require.Contains(t, refusal, "storageClassName cannot change")
}

func (r reader) testExternalDatabase(t *testing.T) {
	address, err := url.Parse(r.postgres.NewDatabase(t))
	require.NoError(t, err)
	address.RawQuery = ""
	authority := r.turnOnDatabaseTLS(t)
	stranger, _, err := cert.GenerateSelfSignedCertKey(address.Hostname(), nil, nil)
	require.NoError(t, err)
	r.run(t, commands(t, "An external database")[0])
	start := func(host string, authority []byte) *standin.Pod {
		address.Host = net.JoinHostPort(host, address.Port())
		r.applySecret(t, "topology-db-app", map[string][]byte{"uri": []byte(address.String())})
		r.applySecret(t, "topology-db-ca", map[string][]byte{"ca.crt": authority})
		return r.startPod(t)
	}

	for refusal, pod := range map[string]*standin.Pod{
		"certificate signed by unknown authority": start("127.0.0.1", stranger),
		"wanted to match localhost":               start("localhost", authority),
	} {
		eventually.Holds(t, func(t eventually.T) { require.Contains(t, pod.Log(), refusal) })
	}
	awaitReady(t, start("127.0.0.1", authority))
}

// turnOnDatabaseTLS gives the server a certificate for 127.0.0.1, and returns the authority.
func (r reader) turnOnDatabaseTLS(t *testing.T) []byte {
	admin := database.Connect(t, r.postgres.URL())
	var dir string
	require.NoError(t, admin.QueryRow(t.Context(), "SHOW data_directory").Scan(&dir))
	var owner syscall.Stat_t
	require.NoError(t, syscall.Stat(dir, &owner))
	chain, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	require.NoError(t, err)
	for name, content := range map[string][]byte{"server.crt": chain, "server.key": key} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
		require.NoError(t, os.Chown(filepath.Join(dir, name), int(owner.Uid), int(owner.Gid)))
	}
	database.Exec(t, r.postgres.URL(), "ALTER SYSTEM SET ssl = on")
	database.Exec(t, r.postgres.URL(), "SELECT pg_reload_conf()")
	eventually.Holds(t, func(attempt eventually.T) {
		var ssl string
		require.NoError(attempt, admin.QueryRow(t.Context(), "SHOW ssl").Scan(&ssl))
		require.Equal(attempt, "on", ssl)
	})
	return chain
}

func bundledDatabase(t *testing.T) (set appsv1.StatefulSet) {
	rendered := mustRun(t, "helm", "template", chart, "--show-only", "templates/postgres.yaml")
	require.NoError(t, yaml.UnmarshalStrict([]byte(rendered[strings.Index(rendered, "apiVersion: apps/v1"):]), &set))
	return set
}

// Users' volumes were written under these settings.
func TestTheBundledDatabaseOpensAReleasedVolume(t *testing.T) {
	set := bundledDatabase(t)
	require.Equal(t, claimName, set.Spec.VolumeClaimTemplates[0].Name+"-"+set.Name+"-0")
	pod := set.Spec.Template.Spec
	require.EqualValues(t, 999, *pod.SecurityContext.RunAsUser)
	postgres := pod.Containers[0]
	require.Equal(t, "docker.io/library/postgres:17", postgres.Image)
	require.Contains(t, postgres.Env, corev1.EnvVar{Name: "PGDATA", Value: "/var/lib/postgresql/data/pgdata"})
	for _, path := range []string{"/var/lib/postgresql/data", "/var/lib/pgsql/data"} {
		require.Contains(t, postgres.VolumeMounts, corev1.VolumeMount{Name: "data", MountPath: path})
	}
}

func TestAnImageRefusesTheOtherKindsVolume(t *testing.T) {
	check := bundledDatabase(t).Spec.Template.Spec.InitContainers[0]
	require.Equal(t, []corev1.EnvVar{{Name: "VOLUME", Value: check.VolumeMounts[0].MountPath}}, check.Env)
	const dockers, redHats = "docker-entrypoint.sh", "run-postgresql"
	for _, c := range []struct {
		entrypoint, folder string
		starts             bool
	}{
		{dockers, "lost+found", true}, {dockers, "pgdata", true}, {dockers, "userdata", false},
		{redHats, "lost+found", true}, {redHats, "userdata", true}, {redHats, "pgdata", false},
	} {
		programs, volume := t.TempDir(), t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(programs, c.entrypoint), nil, 0o755))
		require.NoError(t, os.Mkdir(filepath.Join(volume, c.folder), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(volume, c.folder, "PG_VERSION"), nil, 0o600))
		container := exec.CommandContext(t.Context(), check.Command[0], check.Command[1:]...)
		container.Env = []string{"PATH=" + programs, "VOLUME=" + volume}
		output, err := container.CombinedOutput()
		require.Equal(t, c.starts, err == nil, "%v: %s", c, output)
		require.Equal(t, c.starts, !strings.Contains(string(output), "Set database.bundled.image back"))
	}
}
