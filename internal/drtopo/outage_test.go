package drtopo_test

import (
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/proxied"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func TestOutageCommands(t *testing.T) {
	east := Provider("east", "stranger").With(Down, func(c *Cluster) { c.Labels = map[string]string{"site": "one"} })
	outage := Parts{protectedFleet(), east, Application("blocked", "east", "west").Says("PeerReady", "False")}
	onlyDR := Parts{Regional("east", "west"), Application("shop", "east", "west")}
	for _, c := range []struct {
		fleet          Part
		line           string
		status         int
		stdout, stderr string
	}{
		{outage, "impact --down", 0, `(?s)has happened.*shop +east +west +True .*does not manage.*id-stranger`, ""},
		{outage, "impact -l site=one", 0, `has happened. Not available: east\.`, ""},
		{outage, "impact east,west", 0, `in part`, ""},
		{outage, "impact west", 0, `(?s)is supposed.*no cluster left.*shop +east +west`, ""},
		{outage, "impact -l site=two", 2, `^$`, "no cluster matches"},
		{outage, "impact east wset", 2, `^$`, `did you mean "west"`},
		{outage, "impact", 2, `^$`, "usage"},
		{protectedFleet(), "impact --down", 0, `^No cluster is down`, ""},
		{onlyDR, "impact --down", 2, `No cluster is known to be down`, "name the lost ones"},
		{onlyDR, "runbook --down -o sh", 2, `^$`, "name the lost ones"},
		{
			outage, "runbook --down", 0,
			`(?s)\[ \] 1\. Fail over from east to west\n.*\n    kubectl patch .*` +
				`Skipped: apps/blocked\n.*PeerNotReady.*# kub`,
			"",
		},
		{
			outage, "runbook --down -o sh", 0,
			`(?s)^#!/bin/sh\n.*run_batch '[^']+' \\\n +kubectl patch.*skipped apps/blocked PeerNotReady`, "",
		},
		{outage, "runbook east --back", 0, `No protected application has left`, ""},
		{outage, "runbook --down --back", 2, `^$`, "name them"},
		{outage, "runbook east -n shop", 0, `Only DRPlacementControls in namespace shop were looked at`, ""},
		{Parts{east}, "runbook east", 2, `^$`, "nothing is known of applications"},
		{outage, "diff --since 2h", 2, `^$`, "come from files"},
		{outage, "status -o sh", 2, `^$`, "--output is"},
	} {
		t.Run(c.line, func(t *testing.T) {
			got := ask(c.fleet, c.line)
			require.Regexp(t, c.stdout, got.stdout)
			require.Regexp(t, c.stderr, got.stderr)
			require.Equal(t, c.status, got.status)
		})
	}

	damaged := run(Manifests(outage)+"\n---\napiVersion: ramendr.openshift.io/v1alpha1\n",
		"drtopo --from - runbook east -o sh")
	require.Empty(t, damaged.stdout, "it would be piped to sh")
	require.Equal(t, 2, damaged.status)
}

func TestValidateNamesTheFileAndTheObject(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for name, text := range map[string]string{
		"good/pair.yaml": Manifests(Peering("north", "harbour"), MCOKnows()), "good/notes.txt": "{",
		"second.yaml": Manifests(Peering("west", "east")), "other.yaml": Manifests(MCOKnows()), "broken.yaml": "a: [",
		"bare.yaml": Manifests(Application("new", "east", "west").Set("metadata.namespace", nil)),
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
	for _, c := range []struct {
		line           string
		status         int
		stdout, stderr string
	}{
		{"-f good", 0, `good/pair.yaml: MirrorPeer peer-north-harbour`, "not judged: 1"},
		{"-f good second.yaml", 1, `(?s)second.yaml: MirrorPeer peer-west-east.*blocker DuplicateMirrorPeer`, ""},
		{"-f second.yaml -o json", 1, `(?s)"file": "second.yaml".*"valid": false`, ""},
		{"-f bare.yaml", 1, `needs a valid namespace`, ""},
		{"-f bare.yaml -n team", 0, `team/new`, ""},
		{"-f other.yaml", 2, `^$`, "found no MirrorPeer"},
		{"-f good -f broken.yaml", 2, `^$`, "broken.yaml: .*line 1"},
		{"-f absent.yaml", 2, `^$`, "absent.yaml"},
		{"-f -", 2, `^$`, "both the fleet and the manifests"},
	} {
		got := ask(proxied.Sample(), "validate "+c.line)
		require.Regexp(t, c.stdout, got.stdout, c.line)
		require.Regexp(t, c.stderr, got.stderr, c.line)
		require.Equal(t, c.status, got.status, c.line)
	}
}

func TestACellThatStartsLikeAFormulaStaysText(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+1": "'+1", "-1": "'-1", "@SUM(A1)": "'@SUM(A1)", " =1": "' =1", "\t=1": `\t=1`,
		"a;=1": "a;'=1", `a,"b"`: `a,"b"`, "a\r\n=1": `a\r\n=1`,
	} {
		east := Provider("east")
		east.Storage[0].Clients = []odf.Client{{Name: name, ClusterID: ID("elsewhere")}}
		rows, err := csv.NewReader(strings.NewReader(ask(east, "clients -o csv").stdout)).ReadAll()
		require.NoError(t, err)
		require.Len(t, rows, 2)
		require.Contains(t, rows[1], want)
	}
}

func TestEveryListIsCSV(t *testing.T) {
	for _, line := range []string{
		"applications", "policies", "clusters", "providers", "clients", "pairs", "findings", "candidates north",
		"client-info", "clusters -l name=none",
	} {
		got := ask(proxied.Sample(), line+" -o csv")
		rows, err := csv.NewReader(strings.NewReader(got.stdout)).ReadAll()
		require.NoError(t, err, line)
		require.NotEmpty(t, rows, got.stderr)
		require.Greater(t, len(rows[0]), 1, line)
		require.Equal(t, strings.HasSuffix(line, "none"), len(rows) == 1, line)
	}
}

func TestTheReportStandsAloneAndKeepsTextAsText(t *testing.T) {
	file := filepath.Join(t.TempDir(), "dr.html")
	shop := Application("shop", "east", "west").SyncedAt(Noon.Add(-time.Minute))
	got := ask(Parts{proxied.Sample(), shop}, "report --at 2026-03-01T13:00:00Z "+file)
	require.Zero(t, got.status, got.stderr)
	page, err := os.ReadFile(file)
	require.NoError(t, err)
	for _, part := range []string{
		`As of</th><td>2026-03-01T13:00:00Z`, `1 Unprotected`, `<svg.*\n.*>east-apps<.*client of east`,
		`(?s)apps/shop</td>.{1,120}Critical</td><td>61m<`, `SyncBehind`, `&lt;img src=x`,
	} {
		require.Regexp(t, part, string(page))
	}
	require.NotRegexp(t, `<img|<script|<link|url\(|href=`, string(page))

	partial := ask(Provider("east"), "report").stdout
	require.Contains(t, partial, "Whether there are applications is not known")
	require.Contains(t, partial, "These kinds were not seen")
}

func TestNamesStayTextInTheScript(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a'; touch owned; '", "$(touch owned)`touch owned`", "a\ntouch owned\n#", `-a\"b *`} {
		home, target := "h"+name, "t"+name
		app := func(suffix string) Thing {
			return Application(name+suffix, home, target).SyncedAt(Noon).Set("metadata.namespace", name+suffix)
		}
		fleet := Parts{
			External(home, "ceph").With(Down), External(target, "ceph"), Metro(home, target), MCO(Version),
			app("1").Set("spec.protectedNamespaces", []string{name}), app("2").Says("PeerReady", "False"),
		}
		got := ask(fleet, "runbook --down -o sh")
		require.Zero(t, got.status, got.stderr)
		shell := exec.CommandContext(t.Context(), "sh")
		shown := strings.ReplaceAll(name, "\n", "\ufffd")
		shell.Env = append(os.Environ(), "WAIT_SECONDS=0", "TARGET=t"+shown)
		shell.Stdin = strings.NewReader(`exec 3>calls; kubectl() {
			printf '<%s>' "$@" >&3
			case $* in *--filename=-*) cat >&3 ;; esac
			case $* in
			*range*) printf 'managedcluster/%s\t\tTrue\t\n' "$TARGET" ;;
			*drcluster/*) echo Fenced,True,, ;;
			esac
		}` + "\n" + got.stdout)
		outcomes, _ := shell.Output()
		require.Contains(t, string(outcomes), shown+"2: Skipped")
		calls, err := os.ReadFile("calls")
		require.NoError(t, err)
		require.Contains(t, string(calls), `"kind":"DRCluster","metadata":{"name":`+odftest.JSON("h"+shown)+"}}")
		require.Contains(t, string(calls), "<patch><drcluster/h"+shown+"><--type=merge>")
		require.Contains(t, string(calls), "<get><drplacementcontrol/"+shown+"1><--namespace="+shown+"1><--output=")
		require.NotContains(t, string(calls), shown+"2", "the skipped one gives no call")
		require.NoFileExists(t, "owned")
	}
}
