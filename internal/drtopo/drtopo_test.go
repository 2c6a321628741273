package drtopo_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo"
	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/proxied"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

type outcome struct {
	status         int
	stdout, stderr string
}

func run(stdin, line string) outcome {
	var stdout, stderr bytes.Buffer
	status := drtopo.Run(strings.Fields(line), strings.NewReader(stdin), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func ask(fleet story.Part, line string) outcome {
	return run(story.Manifests(fleet), "drtopo --from - "+line)
}

func TestAnswersAndExitStatuses(t *testing.T) {
	for _, c := range []struct {
		line           string
		status         int
		stdout, stderr string
	}{
		{
			"clusters --stale --role PROVIDER", 0, `^NAME   AVAILABLE .* STALE\nedge   False .* since 2026-\S+\n$`,
			`^Read \d+ objects from 1 file`,
		},
		{"clusters --stale=false -l name=none", 0, `^$`, "No clusters found"},
		{"providers --deployment-type external", 0, `^CLUSTER .*\nmetro-a .*\nmetro-b .*\n$`, ""},
		{"clients --resolution unmanaged", 0, `\nsouth +<none> +<img`, ""},
		{"pairs --mode mdr", 0, `\nmetro-a,metro-b +MDR +True +peer-metro-a-metro-b +policy-metro-a-metro-b +1\n$`, ""},
		{"findings --cluster south", 0, `(?s)warning +UnmanagedClient.*Remedies\n  \w+: \w`, ""},
		{"findings --cluster suoth", 2, `^$`, `--at\.\ndrtopo: .*no cluster "suoth"; did you mean "south"`},
		{"findings --cluster suoth -o json", 2, `^$`, `no cluster "suoth"`},
		{"findings --cluster=", 2, `^$`, "cluster"},
		{"findings --code StaleClustr", 2, `^$`, "not one of the allowed values"},
		{"providers --cluster suoth", 2, `^$`, `did you mean "south"`},
		{"providers --cluster lab", 0, `^$`, "No providers found"},
		{"clients --cluster suoth", 2, `^$`, `did you mean "south"`},
		{"clients --cluster east --provider suoth", 2, `^$`, `did you mean "south"`},
		{"pairs --cluster suoth", 2, `^$`, `did you mean "south"`},
		{"topology --cluster suoth", 2, `^$`, `did you mean "south"`},
		{"candidates suoth", 2, `^$`, `did you mean "south"`},
		{"check north harbour", 0, `^Eligible: harbour and north can pair for Regional-DR`, ""},
		{"check north harbour --mco-version 4.22", 1, "blocker VersionMismatch", ""},
		{"check east north", 1, `(?s)^Not eligible.*blocker AlreadyPaired \(east\).*Remedy: \w`, ""},
		{
			"check north harbour --manifests --interval 1h", 0,
			`(?s)^---\n.*kind: MirrorPeer.*---\n.*schedulingInterval: 1h\n$`, "Eligible",
		},
		{"check east north --manifests", 1, `^$`, "AlreadyPaired"},
		{"candidates north", 0, `\nharbour +RDR +NoPublicEndpoint`, ""},
		{"impact metro-a", 0, `(?s)ledger +metro-a +metro-b +After fencing +FenceFirst.*Remedy`, ""},
		{"client-info east-apps_client", 0, `\neast-apps_client +east +4\.21`, ""},
		{"topology --cluster metro-a -o mermaid", 0, `n0\[\("metro-a"\)\]\n.*\n  n0 <==>\|"MDR pair"\| n1\n$`, ""},
		{
			"topology", 0,
			`^east  provider  <-> west \(RDR pair\)\n├── east-apps  client  <-> west-apps \(RDR pair\)\n` +
				`└── east-test  client\n`, "",
		},
		{"check north Habour", 2, `^$`, `no cluster "Habour"; did you mean "harbour"\?`},
		{"impact zanzibar", 2, `^$`, `no cluster "zanzibar"\n$`},
		{"check north", 2, `^$`, "usage: drtopo check CLUSTER PEER"},
		{"clusters -o mermaid", 2, `^$`, "--output is"},
		{"clusters --role boss", 2, `^$`, `one of \[provider client\]`},
		{"clusters --at 2026-03-02T10:00:00Z", 0, `^NAME `, "Lag is measured at 2026-03-02T10:00:00Z, from --at"},
		{"clusters --at 01/02/2026", 2, `^$`, "taken for each other"},
		{"clusters --mco-version new", 2, `^$`, "not a version"},
		{"clusters --server http://127.0.0.1:1", 2, `^$`, "not both"},
		{"changes --watch", 2, `^$`, "come from files"},
		{"serve --listen :0", 2, `^$`, "loopback only"},
		{"clusters --role provider -o name", 0, `^east\nedge\n(?:[a-z-]+\n)+$`, ""},
		{"applications --cluster metro-a -o name", 0, `^apps/ledger\n$`, ""},
		{"pairs --mode MDR --no-headers", 0, `^metro-a,metro-b +MDR .*\n$`, ""},
		{"findings --cluster south --code UnmanagedClient --no-headers", 0, `^warning +UnmanagedClient.*\n$`, ""},
		{"clusters -o wide", 0, `^NAME .* PARTNERS +HEALTH\n(?s:.*)\neast-apps .* east +west-apps `, ""},
		{"status -o name", 2, `^$`, "--output is one of table, wide, json, yaml,"},
		{"describe cluster east", 0, `(?s)^Cluster: +east\n.*Clients:.*east-test.*Pairs:.*east,west.*Findings:`, ""},
		{"describe cluster/metro-a -o json", 0, `(?s)"applications": \[.*"ledger"`, ""},
		{"describe east-apps", 0, `(?s)Provider: +east\n.*StorageClusters: <none>`, ""},
		{"describe cluster suoth", 2, `^$`, `did you mean "south"`},
		{"describe cluster", 2, `^$`, "usage: drtopo describe"},
		{"describe pod east", 2, `^$`, "usage: drtopo describe"},
		{"describe application apps/ledger", 0, `^Application: +apps/ledger\n`, ""},
		{"describe drpc/ledger -n apps", 0, `^Application: +apps/ledger\n`, ""},
		{"describe apps/ledger", 0, `^Application: +apps/ledger\n`, ""},
		{"explain syncbehind", 0, `(?s)^SyncBehind\n\nFailover: warning\n.*Findings: error if.*Remedy:\n  Check`, "^$"},
		{"explain SyncBehnd", 2, `^$`, `did you mean "SyncBehind"`},
		{"version", 0, `^Client Version: \S+\n$`, "^$"},
		{"finding5", 2, `^$`, "Did you mean this. findings"},
	} {
		t.Run(c.line, func(t *testing.T) {
			got := ask(proxied.Sample(), c.line)
			require.Regexp(t, c.stdout, got.stdout)
			require.Regexp(t, c.stderr, got.stderr)
			require.Equal(t, c.status, got.status)
		})
	}
}

func TestAnErrorFindingIsANegativeAnswer(t *testing.T) {
	dangling := story.Parts{story.Provider("east"), story.Peering("east", "gone")}
	require.Equal(t, 1, ask(dangling, "findings -o json").status)
	require.Equal(t, 0, ask(dangling, "findings --severity info").status)
}

func TestWhatMentionsAMissingClusterIsPrintedButIsNoAnswer(t *testing.T) {
	got := ask(story.Parts{story.Provider("east"), story.Peering("east", "gone")}, "pairs --cluster gone")
	require.Contains(t, got.stdout, "east,gone")
	require.Contains(t, got.stderr, `no cluster "gone"`)
	require.Equal(t, 2, got.status)
}

func TestDamagedInputIsNoAnswerButTheRestIsPrinted(t *testing.T) {
	cut := story.Manifests(proxied.Sample()) + "\n---\napiVersion: ramendr.openshift.io/v1alpha1\n"
	for _, line := range []string{
		"clusters", "providers", "clients", "pairs", "findings", "findings -o json", "topology", "client-info",
		"check north harbour", "check east north", "candidates north", "impact east",
		"status", "applications", "policies",
	} {
		got := run(cut, "drtopo --from - "+line)
		require.Equal(t, ask(proxied.Sample(), line).stdout, got.stdout, line)
		require.Regexp(t, `(?s)cut short.*drtopo: some input is damaged`, got.stderr, line)
		require.Equal(t, 2, got.status, line)
	}
	require.NotContains(t, run(cut, "drtopo --from - findings --cluster lab").stderr, "No findings")

	got := run(cut, "drtopo --from - check north harbour --manifests")
	require.Empty(t, got.stdout, "it would be piped to kubectl")
	require.Contains(t, got.stderr, "Eligible")
	require.Equal(t, 2, got.status)
}

func TestOnlyTheSourceComesFromTheEnvironment(t *testing.T) {
	all := ask(proxied.Sample(), "findings")
	t.Setenv("ODF_TOPOLOGY_CLUSTER", "lab")
	t.Setenv("ODF_TOPOLOGY_AT", "2h")
	t.Setenv("ODF_TOPOLOGY_TOKEN", "hunter2")
	got := ask(proxied.Sample(), "findings")
	require.Equal(t, all.stdout, got.stdout)
	require.Regexp(t, `^Ignoring ODF_TOPOLOGY_AT.*\nIgnoring ODF_TOPOLOGY_CLUSTER.*\nRead `, got.stderr)

	t.Setenv("ODF_TOPOLOGY_MCO_VERSION", "4.21")
	require.Contains(t, ask(proxied.Sample(), "clusters").stderr, "Using --mco-version=4.21 from")
}

func TestTextFromAClusterStaysText(t *testing.T) {
	const name = "a\x1b[2J\u009b\u202e\U000e0001\n\"]; click n0 <b>`"
	east := story.Provider("east")
	east.Storage[0].Clients = []odf.Client{{Name: name, ClusterID: story.ID("elsewhere")}}
	for _, line := range []string{
		"clients", "findings", "topology", "topology -o mermaid", "clients -o json", "clients -o yaml",
	} {
		got := ask(east, line)
		require.Contains(t, got.stdout, "click n0", got.stderr)
		require.NotRegexp(t, "[\x1b\u009b\u202e\U000e0001]", got.stdout, line)
	}
	require.Regexp(t, `\n  n1\["[\w#; ]+ \(unmanaged\)"\]:::troubled\n`, ask(east, "topology -o mermaid").stdout)
	for _, format := range []string{"json", "yaml"} {
		var list api.ClientList
		text := []byte(ask(east, "clients -o "+format).stdout)
		if format == "json" {
			require.NoError(t, json.Unmarshal(text, &list))
		} else {
			require.NoError(t, yaml.Unmarshal(text, &list))
		}
		require.Equal(t, name, *list.Items[0].Name)
	}
}

func TestJSONJoinsAllPages(t *testing.T) {
	var clusters strings.Builder
	for i := range 5001 {
		fmt.Fprintf(&clusters, `{"kind": "ManagedCluster", "metadata": {"name": "c%d"}}`, i)
	}
	var list api.ClusterList
	require.NoError(t, json.Unmarshal([]byte(run(clusters.String(), "drtopo --from - clusters -o json").stdout), &list))
	require.Len(t, list.Items, 5001)
	require.Nil(t, list.Continue)
}

func TestItIsAKubectlPlugin(t *testing.T) {
	require.Contains(t, run("", "/usr/local/bin/kubectl-drtopo check --help").stdout,
		"kubectl drtopo check CLUSTER PEER")
	require.Contains(t, run("", "drtopo completion bash").stdout, "__start_drtopo")
	require.Regexp(t, `^drtopo version \S+`, run("", "drtopo --version").stdout)
}

func TestDescribeDoesNotCallAbsentWhatTheFilesLack(t *testing.T) {
	got := ask(story.Thing(story.Provider("east").ManagedCluster()), "describe cluster east").stdout
	for _, section := range []string{"StorageClusters", "Clients", "Pairs", "Applications", "Findings"} {
		require.Contains(t, got, section+": <unknown>")
	}
}
