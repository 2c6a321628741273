package drtopo_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func protectedFleet() Parts {
	return Parts{
		MCO(Version), Provider("east"), Provider("west"), Regional("east", "west"),
		Application("shop", "east", "west").SyncedAt(Noon.Add(-time.Minute)).Set("status.lastUpdateTime", Noon),
	}
}

func TestApplicationCommands(t *testing.T) {
	const anHourLater = " --at 2026-03-01T13:00:00Z"
	for _, c := range []struct {
		line           string
		status         int
		stdout, stderr string
	}{
		{
			"status --max-age 100y", 0,
			`\nApplications: 1 Protected, 0 AtRisk, 0 Unknown, 0 Unprotected\nPairs: +1 ready`,
			"newest time",
		},
		{"status" + anHourLater, 1, `(?s)1 Unprotected.*error +SyncBehind +east,west +1 .*61m ago`, "from --at"},
		{
			"applications", 0,
			`\napps +shop +east +Protected +Met +2026-03-01T11:59:00Z +west +True +<none> +Running +Target\S+\n$`,
			"",
		},
		{
			"apps --rpo critical --sort LAG" + anHourLater, 0, `shop +east +Unprotected +Critical .* True +SyncBehind`,
			"",
		},
		{"applications --protection unprotected", 0, `^$`, "No applications found"},
		{"applications --policy policy-east-wset", 2, `^$`, "there is no policy"},
		{"applications --cluster esat", 2, `^$`, `did you mean "east"`},
		{
			"applications apps/shop" + anHourLater, 0,
			`(?s)Unchecked: +HubOperator,TargetServices,MirroringHealth,Network,Volumes.*SyncBehind.*Remedy`, "",
		},
		{"applications -n apps shop -o json", 0, `"protection": "Protected"`, ""},
		{"applications shop", 2, `^$`, "NAMESPACE/NAME"},
		{"applications apps/mail", 2, `^$`, `no application "mail"`},
		{"policies", 0, `\npolicy-east-west +east,west +RDR +5m +Validated +1 +0 +0 +0 +rbd\n$`, ""},
		{"impact east", 0, `shop +east +west +True +<none> +1m +2026-03-01T11:59:00Z`, ""},
	} {
		t.Run(c.line, func(t *testing.T) {
			got := ask(protectedFleet(), c.line)
			require.Regexp(t, c.stdout, got.stdout)
			require.Regexp(t, c.stderr, got.stderr)
			require.Equal(t, c.status, got.status)
		})
	}
}

func TestAKindThatTheFilesLackIsUnknown(t *testing.T) {
	without := func(kind string) (parts Parts) {
		for _, object := range protectedFleet().Objects() {
			if !strings.Contains(kind, object["kind"].(string)) {
				parts = append(parts, Thing(object))
			}
		}
		return parts
	}
	for kinds, want := range map[string]string{
		"ManagedCluster, " +
			"StorageReport": `0 Protected, 0 AtRisk, 1 Unknown, 0 Unprotected\nPairs: +0 ready, 0 not ready, 1 unk`,
		"ManagedCluster":     `1 Unknown`,
		"DRCluster":          `0 Protected, 0 AtRisk, 1 Unknown, 0 Unprotected`,
		"DRPolicy":           `0 Protected, 0 AtRisk, 1 Unknown, 0 Unprotected`,
		"MirrorPeer":         `1 Protected.*\nPairs: +0 ready, 0 not ready, 1 unknown`,
		"StorageReport":      `1 Protected`,
		"DRPlacementControl": `Applications: <unknown>`,
	} {
		got, first := ask(without(kinds), "status --max-age 100y"), strings.Split(kinds, ",")[0]
		require.Regexp(t, want, got.stdout, kinds)
		warnings := map[bool]string{true: "1", false: "0"}[strings.Contains(want, "1 Unknown")] // It says why.
		require.Regexp(t, `Findings: +0 error, `+warnings+` warning.*\nNot seen: .*`+first, got.stdout, kinds)
		require.Regexp(t, "so unknown: "+first, got.stderr)
		isProven := strings.Contains(want, "1 Protected") && !strings.HasPrefix(kinds, "ManagedCluster")
		require.Equal(t, map[bool]int{true: 0, false: 2}[isProven], got.status, kinds)
	}
	require.Regexp(t, `shop +east +west +<unknown>`,
		ask(without("ManagedCluster, StorageReport"), "impact east").stdout)
	require.Regexp(t, `\neast +<unknown>`, ask(without("ManagedCluster"), "clusters").stdout)
	require.Contains(t, ask(without("DRPlacementControl"), "impact east").stdout, "is not known")
	require.Contains(t, ask(without("DRPlacementControl"), "applications").stderr,
		"Whether there are applications is not known")
}

func TestTheMomentOfFiles(t *testing.T) {
	gathered := DRCluster("east").Set("metadata.annotations",
		Object{"kubectl-gather.nirs.github.com/cluster-time": "2026-03-01T12:10:00Z"})
	got := ask(Parts{protectedFleet(), gathered}, "applications")
	require.Contains(t, got.stderr, "at 2026-03-01T12:10:00Z, when the files were gathered")
	require.Regexp(t, "AtRisk +Warning", got.stdout)

	clean := ask(protectedFleet(), "applications")
	syncedAt := func(spelling string) outcome {
		files := strings.ReplaceAll(Manifests(protectedFleet()), "2026-03-01T11:59:00Z", spelling)
		return run(files, "drtopo --from - applications")
	}
	for _, spelling := range []string{
		"2026-03-01 11:59:00Z", "2026-03-01t11:59:00z", "2026-03-01T13:59:00+0200", "2026-03-01 11:59:00",
		"2026-03-01 11:59:00 +0000 UTC", "2026-03-01T06:59:00-05",
	} {
		require.Equal(t, clean, syncedAt(spelling), spelling)
	}
	got = syncedAt("01/03/2026 11:59")
	require.Contains(t, got.stderr, `the time "01/03/2026 11:59" must be written as`)
	require.Equal(t, 2, got.status)
}
