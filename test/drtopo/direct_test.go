//go:build integration

package drtopo

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/proxied"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func TestWithNothingInstalled(t *testing.T) {
	t.Parallel()
	hub := apiserver.New(t, "managedclusters", "managedclusterviews", "mirrorpeers", "drpolicies", "drclusters",
		"drplacementcontrols", "placements")
	const password = "hunter2"
	secret := Object{
		"apiVersion": "v1", "kind": "Secret", "metadata": Object{"namespace": "east", "name": "odf-info"},
		"stringData": Object{"password": password},
	}
	east := Provider("east").With(ByView)
	require.NoError(t, hub.Apply(t.Context(), Manifests(
		east, Provider("west").With(ByView), Regional("east", "west"), Thing(secret),
		Thing(east.View()).Set("metadata.name", "of-a-secret").Set("status.result", secret),
		Thing(east.ManagedCluster()).Set("metadata.annotations",
			Object{"kubectl.kubernetes.io/last-applied-configuration": password}),
	)))
	require.NotEmpty(t, hub.Config.CertData, "the administrator has a client certificate")
	admin, file := userOf(t, hub.Config), filepath.Join(t.TempDir(), "hub.json")

	t.Run("the hub and its gathered file give one answer", func(t *testing.T) {
		status, _ := admin.run(t, 0, "drtopo --direct status")
		require.Regexp(t, `(?s)^Applications: 0 Protected.*\nPairs: +1 ready.*\nHub: +`+hub.Config.Host, status)
		admin.run(t, 0, "drtopo gather "+file)
		admin.run(t, 0, "drtopo gather "+file+".gz")
		for _, line := range []string{"status", "clusters -o json", "impact east", "check east west"} {
			direct, _ := admin.run(t, 0, "drtopo --direct "+line)
			for _, saved := range []string{file, file + ".gz"} {
				fromFile, _ := admin.run(t, 0, "drtopo --from "+saved+" "+line)
				asOf := regexp.MustCompile(`As of.*|"collectedAt".*`)
				require.Equal(t, asOf.ReplaceAllString(direct, ""), asOf.ReplaceAllString(fromFile, ""), line)
			}
		}
	})

	t.Run("it writes nothing, and reads no Secret", func(t *testing.T) {
		reader := readerOf(t, hub, "auditor", `{apiGroups: ["*"], resources: ["*"], verbs: ["*"]}`)
		saved, _ := userOf(t, reader).run(t, 0, "drtopo gather -")
		require.Contains(t, saved, "ceph-east")
		require.NotContains(t, saved, password)
		eventually.Holds(t, func(c eventually.T) {
			requests, err := hub.Requests()
			require.NoError(c, err)
			var resources []string
			for _, request := range requests {
				if request.User == "system:serviceaccount:people:auditor" {
					require.Equal(c, "list", request.Verb)
					resources = append(resources, request.Resource)
				}
			}
			require.Contains(c, resources, "drplacementcontrols")
			require.NotContains(c, resources, "secrets")
		})
	})

	t.Run("a kind that is refused is no all-clear", func(t *testing.T) {
		narrow := userOf(t, readerOf(t, hub, "narrow",
			`{apiGroups: [cluster.open-cluster-management.io], resources: [managedclusters], verbs: [list]}`))
		_, advice := narrow.run(t, 2, "drtopo --direct status")
		require.Contains(t, advice, "could not be listed")
		partial := filepath.Join(t.TempDir(), "partial.json")
		_, advice = narrow.run(t, 2, "drtopo gather "+partial)
		require.Contains(t, advice, "DRPlacementControl objects could not be listed")
		narrow.run(t, 2, "drtopo --from "+partial+" findings")
		_, advice = narrow.run(t, 2, "drtopo gather "+file)
		require.Contains(t, advice, "the earlier file is kept")
		require.FileExists(t, file+".partial")
		narrow.run(t, 0, "drtopo --from "+file+" findings")
		script, _ := narrow.run(t, 2, "drtopo --direct runbook east -o sh")
		require.Empty(t, script)
	})

	t.Run("a hub that is down does not cost the last file", func(t *testing.T) {
		before, err := os.ReadFile(file)
		require.NoError(t, err)
		hub.Stop()
		admin.run(t, 2, "drtopo gather "+file)
		admin.run(t, 2, "drtopo --direct status")
		after, err := os.ReadFile(file)
		require.NoError(t, err)
		require.Equal(t, before, after)
	})
}

func readerOf(t *testing.T, hub *apiserver.Server, name, rule string) *rest.Config {
	config := hub.Anonymous()
	config.BearerToken = (&proxied.Service{Hub: hub}).Token(t, name, rule)
	eventually.Holds(t, func(c eventually.T) {
		client, err := dynamic.NewForConfig(config)
		require.NoError(c, err)
		_, err = client.Resource(apiserver.Resource("managedclusters")).List(t.Context(), metav1.ListOptions{})
		require.NoError(c, err)
	})
	return config
}
