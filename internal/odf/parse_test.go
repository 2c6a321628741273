package odf

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const layout417 = `version: 4.17.3-rhodf
deploymentType: internal
clients:
- name: hosted
  clusterId: "1234"
storageCluster:
  namespacedName:
    namespace: storage
    name: main
  storageProviderEndpoint: 192.0.2.4:31659
  cephClusterFSID: ceph
  isDrOptimized: "false"
storageSystemName: main-storagesystem
`

const layout420 = `version: 4.20.0-rhodf
deploymentType: internal
clients:
    - name: hosted
      clusterId: "1234"
      clientId: abcd
storageCluster:
    namespacedName:
        namespace: storage
        name: main
    storageProviderEndpoint: ""
    cephClusterFSID: ceph
    storageClusterUID: uid
    annotations: {}
    infoCephBlockPools:
        - name: second
          mirrorEnabled: true
        - name: first
          mirrorEnabled: false
`

func TestEveryLayoutAsPeopleSaveIt(t *testing.T) {
	want := Info{
		Version: "4.17.3-rhodf", DeploymentType: Internal, Clients: []Client{{Name: "hosted", ClusterID: "1234"}},
		StorageCluster: StorageCluster{
			NamespacedName: NamespacedName{"storage", "main"}, Endpoint: "192.0.2.4:31659", FSID: "ceph",
			DROptimized: "false",
		},
	}
	for name, text := range map[string]string{
		"clean":          layout417,
		"CRLF and a BOM": "\ufeff" + strings.ReplaceAll(layout417, "\n", "\r\n"),
		"markers":        "---\n# nothing\n---\n\n" + layout417 + "\n---\n",
		"another case": strings.NewReplacer("clusterId", "clusterID", "namespace:", "Namespace:", "internal",
			"Internal").Replace(layout417),
		"an unquoted ID":  strings.ReplaceAll(layout417, `"1234"`, "1234"),
		"an unknown part": layout417 + "tls: {profiles: [{name: modern}]}\n",
		"JSON": `{"version":"4.17.3-rhodf","deploymentType":"internal",` +
			`"clients":[{"name":"hosted","clusterId":"1234"}],` +
			`"storageCluster":{"namespacedName":{"namespace":"storage","name":"main"},` +
			`"storageProviderEndpoint":"192.0.2.4:31659","cephClusterFSID":"ceph","isDrOptimized":false}}`,
	} {
		got, err := Parse(text)
		require.NoError(t, err, name)
		require.Equal(t, want, got, name)
	}
}

func TestRenderingGivesTheOperatorsBytes(t *testing.T) {
	info, err := Parse(layout420)
	require.NoError(t, err)
	require.Equal(t, []Pool{{"second", true}, {"first", false}}, info.StorageCluster.Pools)
	text, err := Render(info)
	require.NoError(t, err)
	require.Equal(t, layout420, text)
}

func TestRefusalsNameTheCause(t *testing.T) {
	bomb, wide := "a0: &a0 [x, x, x, x, x, x, x, x]\n", ""
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 8))
	}
	for i := range maxMappingKeys {
		wide += fmt.Sprintf("k%d: 1\n", i)
	}
	for cause, text := range map[string]string{
		"it is empty":                 " \n# nothing\n",
		"not a YAML mapping":          "hello",
		"line 2":                      "version: 1\nclients: 7\n",
		"second document":             layout417 + "---\n" + layout420,
		"lacks its namespace or name": "version: 4.20.0\n",
		"already defined":             layout417 + "Version: 1\n",
		"holds a NUL":                 strings.ReplaceAll(layout417, "hosted", `"a\0b"`),
		"invalid UTF-8":               strings.ReplaceAll(layout417, "hosted", "!!binary /w=="),
		"the limit is 300":            strings.ReplaceAll(layout417, "hosted", strings.Repeat("x", 301)),
		"the limit is 1048576":        layout417 + strings.Repeat("#", MaxBytes),
		"the limit is 5000": strings.ReplaceAll(layout417, "clients:\n",
			"clients:\n"+strings.Repeat("- {}\n", MaxClients)),
		"limit of 32 levels":    layout417 + "deep: " + strings.Repeat("[", 40) + strings.Repeat("]", 40),
		"limit of 100000 nodes": layout417 + bomb,
		"limit of 500 keys":     layout417 + wide,
		"nested deeper":         layout417 + "loop: &loop [*loop]\n",
	} {
		_, err := Parse(text)
		require.ErrorContains(t, err, cause)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(layout417)
	f.Add(layout420)
	f.Add("base: &base {name: n, namespace: ns}\nstorageCluster: {namespacedName: {<<: *base}}\nclients: [*base]\n")
	f.Fuzz(func(t *testing.T, text string) {
		info, err := Parse(text)
		if err != nil {
			return
		}
		// Whatever is accepted must be storable, and must mean the same when the agent writes it out.
		info.StorageCluster.Annotations = map[string]string{
			ExportedAddressAnnotation: info.StorageCluster.Annotations[ExportedAddressAnnotation],
		}
		rendered, err := Render(info)
		require.NoError(t, err)
		again, err := Parse(rendered)
		require.NoError(t, err)
		require.Equal(t, fmt.Sprintf("%#v", withEmptyLists(info)), fmt.Sprintf("%#v", again))
	})
}

func withEmptyLists(info Info) Info {
	info.Clients = append([]Client{}, info.Clients...)
	info.StorageCluster.Pools = append([]Pool{}, info.StorageCluster.Pools...)
	return info
}
