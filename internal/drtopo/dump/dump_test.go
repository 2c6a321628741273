package dump_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mholt/archives"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"github.com/odf-topology/odf-topology/internal/drtopo/dump"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/test/harness/proxied"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// tree maps paths to contents.
type tree map[string]string

// enter writes the tree and makes it the working directory.
func (files tree) enter(t testing.TB) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	}
}

func (files tree) zip() string {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		_, _ = must(writer.Create(name)).Write([]byte(files[name]))
	}
	_ = writer.Close()
	return archive.String()
}

func (files tree) tarGz() string { return zipped(files.tar()) }

func (files tree) tar() string {
	var archive bytes.Buffer
	writer := tar.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		_ = writer.WriteHeader(&tar.Header{Name: name, Size: int64(len(files[name]))})
		_, _ = writer.Write([]byte(files[name]))
	}
	_ = writer.Close()
	return archive.String()
}

func zipped(content string) string { return packed(archives.Gz{}, content) }

func packed(format archives.Compressor, content string) string {
	var out bytes.Buffer
	writer := must(format.OpenWriter(&out))
	_, _ = writer.Write([]byte(content))
	_ = writer.Close()
	return out.String()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func asYAML(value any) string { return string(must(yaml.Marshal(value))) }
func asJSON(value any) string { return string(must(json.MarshalIndent(value, "", "    "))) }

func list(kind string, items ...story.Object) story.Object {
	return story.Object{"apiVersion": "v1", "kind": kind, "items": items}
}

func each(objects []story.Object, render func(any) string, between string) string {
	var texts []string
	for _, object := range objects {
		texts = append(texts, render(object))
	}
	return strings.Join(texts, between)
}

func read(t testing.TB, stdin string, sources ...string) (result dump.Result, warnings []string, err error) {
	result, err = dump.Read(t.Context(), sources, dump.Options{
		Stdin: strings.NewReader(stdin), Warn: func(message string) { warnings = append(warnings, message) },
	})
	return result, warnings, err
}

func TestEveryWayOfSavingGivesTheSameFleet(t *testing.T) {
	objects := proxied.Sample().Objects()
	yamlList, jsonList := asYAML(list("List", objects...)), asJSON(list("List", objects...))
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	for name, content := range map[string]string{
		"a YAML List":     yamlList,
		"a JSON List":     jsonList,
		"a List of Lists": asYAML(list("List", list("List", objects...))),
		"YAML documents": "%YAML 1.1\n---\n# Saved by hand.\n\n" + each(objects, asYAML,
			"\n...\n--- # next\n") + "---\n",
		"JSON values":         each(objects, asJSON, "\n"),
		"JSON between dashes": each(objects, asJSON, "\n---\n"),
		"a JSON array":        asJSON(objects),
		"a YAML sequence":     asYAML(objects),
		"indented items": "kind: List\nitems:\n\n  # All of them.\n  " + strings.ReplaceAll(asYAML(objects), "\n",
			"\n  "),
		"CRLF and a BOM":  "\ufeff" + strings.ReplaceAll(yamlList, "\n", "\r\n"),
		"YAML in UTF-16":  must(utf16.NewEncoder().String(yamlList)),
		"JSON in UTF-16":  must(utf16.NewEncoder().String(jsonList)),
		"no last newline": strings.TrimSpace(each(objects, asYAML, "---\n")),
		"gzip":            zipped(yamlList),
		"zip":             tree{"a/objects": yamlList, "__MACOSX/._objects.yaml": "\x00\x05"}.zip(),
		"xz":              packed(archives.Xz{}, tree{"objects": yamlList}.tar()),
		"zstd":            packed(archives.Zstd{}, tree{"objects": jsonList}.tar()),
		"pzstd":           "\x50\x2a\x4d\x18\x04\x00\x00\x00size" + packed(archives.Zstd{}, yamlList),
		"a zip in a tar":  tree{"inner": tree{"objects.gz": zipped(yamlList)}.zip()}.tarGz(),
		"nested archives": tree{
			"inner.tgz": tree{"a/objects": yamlList}.tarGz(), "._inner.yaml": "\x00\x05",
		}.tarGz(),
	} {
		t.Run(name, func(t *testing.T) {
			tree{"dump/no-extension": content}.enter(t)
			for _, source := range []string{"dump", "dump/no-extension", "-"} {
				result, warnings, err := read(t, content, source)
				require.NoError(t, err)
				require.Empty(t, warnings)
				require.Empty(t, inventory.Diff(story.Fleet(proxied.Sample()).Facts(), result.Fleet.Facts()))
			}
		})
	}
}

const cluster = "apiVersion: cluster.open-cluster-management.io/v1\nkind: ManagedCluster\nmetadata:\n  name: %s\n"

func item(manifest string) string {
	return "- " + strings.ReplaceAll(strings.TrimSpace(manifest), "\n", "\n  ") + "\n"
}

func TestDamageIsNamedWithItsLineAndTheRestIsRead(t *testing.T) {
	a, b := fmt.Sprintf(cluster, "a"), fmt.Sprintf(cluster, "b")
	const jsonA = `{"kind": "ManagedCluster", "metadata": {"name": "a"}}`
	bomb := "a0: &a0 " + strings.Repeat("x", 1<<20) + "\na1: [" + strings.Repeat("*a0, ", 1000) + "]\n"
	for name, c := range map[string]struct {
		content, warning string
		clusters         []string
	}{
		"a document": {
			a + "---\n" + a + "  bad: a: b\n---\n" + b, "line 10: it is not valid YAML", []string{"a", "b"},
		},
		"an item": {
			"items:\n" + item(a) + item(a+"  bad: a: b") + "kind: List\n", "line 10: it is not valid YAML", nil,
		},
		"no separator": {
			a + b, `line 5: the key "apiVersion" is repeated: if outputs were joined, add a line --- between them`, nil,
		},
		"Lists with no separator": {strings.Repeat(asYAML(list("List", saved()...)), 2), "add a line ---", nil},
		"a wrong type": {
			a + "---\n" + b + "  labels: 7\n", `line 6: ManagedCluster "b": metadata.labels cannot be of type number`,
			[]string{"a"},
		},
		"a time": {
			a + "  creationTimestamp: 03/01/2026 09:00\n", `"03/01/2026 09:00" must be written`, nil,
		},
		"lone carriage returns": {strings.ReplaceAll(a+"---\n"+b, "\n", "\r"), "ends in LF or CRLF", nil},
		"no name":               {"kind: DRPolicy\n", "line 1: a DRPolicy has no name", nil},
		"JSON": {
			jsonA + "\n{\n\"kind\":\n oops}", "line 4: it is not valid JSON: invalid character 'o'", []string{"a"},
		},
		"JSON cut short":  {"{\"items\": [\n" + jsonA + ",\n{\"kind\"", "line 3: it is not valid JSON", nil},
		"a cut archive":   {zipped(a)[:40], "unexpected EOF", nil},
		"too many layers": {zipped(zipped(zipped(zipped(zipped(zipped(a)))))), "limit of 5 layers", nil},
		"7 million items": {
			zipped(a + "spec:\n  x:\n" + strings.Repeat("  - 0\n", 7_000_000)), "limit of 4000000 nodes", nil,
		},
		"7 million items in JSON": {
			zipped(`{"kind": "DRPolicy", "x": [` + strings.Repeat("0,", 7_000_000) + "0]}"),
			"limit of 1000000 nodes", nil,
		},
		"an alias bomb": {a + bomb, "aliases expand", nil},
	} {
		t.Run(name, func(t *testing.T) {
			tree{"dump/bad.yaml": c.content, "dump/good.yaml": fmt.Sprintf(cluster, "z")}.enter(t)
			result, warnings, err := read(t, "", "dump")
			require.NoError(t, err)
			require.Len(t, warnings, 1)
			require.Regexp(t, `^dump/bad\.yaml: `, warnings[0])
			require.Contains(t, warnings[0], c.warning)
			require.Equal(t, append(c.clusters, "z"), result.Fleet.ClusterNames())
			require.Equal(t, 1, result.Damaged)
		})
	}
}

func TestAnArchiveThatAnnouncesTooMuchIsRefusedUnread(t *testing.T) {
	var archive bytes.Buffer
	require.NoError(t, tar.NewWriter(&archive).
		WriteHeader(&tar.Header{Name: "huge", Size: 40 << 30, Format: tar.FormatGNU}))
	_, warnings, err := read(t, zipped(archive.String()), "-")
	require.Error(t, err)
	require.Equal(t, []string{"standard input: it unpacks to more than the limit of 32 GiB or 2000000 files"}, warnings)
}

func TestOtherKindsAndLogsArePassedOverAndAloneAreAnError(t *testing.T) {
	tree{
		"noise/secrets.yaml": "apiVersion: v1\nkind: Secret\nmetadata: {name: odf-info}\ndata: {key: aHVudGVyMg==}\n",
		"noise/secrets.json": asJSON(list("SecretList", story.Object{"metadata": story.Object{"name": "odf-info"}})),
		"noise/other.yaml": "apiVersion: containerservice.example.com/v1\nkind: ManagedCluster\nmetadata: " +
			"{name: other}\n",
		"noise/current.log": "{\"level\": \"info\", \"kind\": \"MirrorPeer\", \"apiVersion\": \"v1\"}\npanic: {\n",
		"noise/ceph_status": "  cluster:\n\tid: [\n",
		"noise/timestamp":   "2026-03-01 08:00:00 +0000 UTC kind: MirrorPeer\n",
		"noise/core":        "\x7fELF\x00\x00",
		"noise/empty.yaml":  "",
		"hub.yaml":          fmt.Sprintf(cluster, "a"),
	}.enter(t)
	require.NoError(t, os.Symlink("..", "noise/loop"))

	result, warnings, err := read(t, "", "noise", "hub.yaml")
	require.NoError(t, err)
	require.Equal(t, []string{"noise/loop: a link to a folder is not followed: name it too"}, warnings)
	require.Equal(t, "Read 1 object from 9 files (1 ManagedCluster)", result.String())

	_, _, err = read(t, "", "noise")
	require.ErrorContains(t, err, "found no object to answer from in 8 files")
	_, _, err = read(t, "", "-")
	require.ErrorContains(t, err, "standard input: it is empty")
	_, _, err = read(t, "", "hub.yaml", "mistyped")
	require.ErrorIs(t, err, os.ErrNotExist)
}

func TestItemsMayShareAnchors(t *testing.T) {
	text := "items:\n" + item(fmt.Sprintf(cluster, "a")) + item(fmt.Sprintf(cluster,
		"b")+"  labels: &id001\n    tier: gold") + item(fmt.Sprintf(cluster, "c")+"  labels: *id001") + "kind: List\n"
	result, warnings, err := read(t, text, "-")
	require.NoError(t, err)
	require.Empty(t, warnings)
	require.Equal(t, []string{"a", "b", "c"}, result.Fleet.ClusterNames())
	require.Equal(t, map[string]string{"tier": "gold"}, result.Fleet.Facts()[2].(*inventory.Cluster).Labels)
}

func TestTheNewerOfTwoCopiesCounts(t *testing.T) {
	copyAt := func(version string) string {
		return fmt.Sprintf(cluster+"  resourceVersion: %q\n  labels: {copy: v%[2]s}\n", "a", version)
	}
	result, _, err := read(t, copyAt("9")+"---\n"+copyAt("10")+"---\n"+copyAt("8"), "-")
	require.NoError(t, err)
	require.Equal(t, map[string]string{"copy": "v10"}, result.Fleet.Facts()[0].(*inventory.Cluster).Labels)
}
