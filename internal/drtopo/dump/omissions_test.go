package dump_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mholt/archives"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestAFileThatGaveNoObjectIsDamage(t *testing.T) {
	saved := list("List", story.Policy("a", "b", "5m").Objects()...)
	for name, content := range map[string]string{
		"a prompt":            "$ oc get drpolicy -o yaml\n" + asYAML(saved),
		"a long prompt":       "[admin@bastion ~]$ kubectl get drpolicy -o json\r\n" + asJSON(saved) + "\n",
		"a fence":             "# The outage\n\n```yaml\n" + asYAML(saved) + "```\n",
		"a fence after a key": "Subject: the outage\n\n```\n" + asYAML(saved) + "```\n",
		"far down":            strings.Repeat("Words and more words.\n", 5000) + "```\n" + asYAML(saved) + "```\n",
		"quoted in a key":     "output: |\n  " + strings.ReplaceAll(asYAML(saved), "\n", "\n  ") + "\n",
	} {
		for _, file := range []string{"saved.txt", "saved.md", "saved", "saved.yaml"} {
			t.Run(name+" in "+file, func(t *testing.T) {
				tree{"dump/" + file: content, "dump/good.yaml": fmt.Sprintf(cluster, "z")}.enter(t)
				for _, sources := range [][]string{{"dump"}, {"dump/good.yaml", "dump/" + file}} {
					result, warnings, err := read(t, "", sources...)
					require.NoError(t, err)
					require.NotEmpty(t, warnings)
					require.Regexp(t, "^dump/"+file+`: line \d+: (it is not valid|an object has no kind)`, warnings[0])
					require.Equal(t, 1, result.Damaged)
				}
			})
		}
	}
}

func TestLogsAndDescriptionsAreNamedAndAreNoDamage(t *testing.T) {
	const description = "Name:         a-b\nNamespace:    \nLabels:       <none>\nKind:         DRPolicy\n" +
		`Annotations:  {"kind":"DRPolicy"}`
	tree{
		"dump/desc_drpolicy": description,
		"dump/ramen.log":     "INFO reconciling\nkind: DRPolicy\n",
		"dump/events.html":   `<script>[{"involvedObject":{"kind":"ManagedCluster","name":"z"}}]</script>`,
		"dump/owned.yaml":    "kind: Secret\nmetadata:\n  ownerReferences:\n  - kind: MirrorPeer\n",
		"dump/colours":       "$ oc get drpolicy | yq\n\x1b[36mkind\x1b[0m: \x1b[32mDRPolicy\x1b[0m # mine\n",
		"dump/good.yaml":     fmt.Sprintf(cluster, "z"),
	}.enter(t)
	result, warnings, err := read(t, "", "dump")
	require.NoError(t, err)
	require.Empty(t, warnings)
	require.Contains(t, result.Notes[0],
		": dump/colours, dump/desc_drpolicy, dump/events.html, dump/owned.yaml, dump/ramen.log.")

	result, warnings, err = read(t, "", "dump/good.yaml", "dump/desc_drpolicy")
	require.NoError(t, err)
	require.Contains(t, warnings[0], "not saved with kubectl get -o yaml")
	require.Equal(t, 1, result.Damaged)
}

func TestAnArchiveThatCannotBeReadWholeIsDamage(t *testing.T) {
	files := tree{"objects": fmt.Sprintf(cluster, "a")}
	cut := func(archive string) string { return archive[:len(archive)-8] }
	for name, content := range map[string]string{
		"zip":           cut(files.zip()),
		"xz":            cut(packed(archives.Xz{}, files.tar())),
		"zstd":          cut(packed(archives.Zstd{}, files.tar())),
		"an error page": "<html>403 Forbidden</html>\n",
		"empty":         "",
		"7z":            "7z\xbc\xaf\x27\x1c\x00\x04",
	} {
		t.Run(name, func(t *testing.T) {
			tree{"dump/archive.tgz": content, "dump/good.yaml": fmt.Sprintf(cluster, "z")}.enter(t)
			result, warnings, err := read(t, "", "dump")
			require.NoError(t, err)
			require.Positive(t, result.Damaged)
			require.Regexp(t, "^dump/archive", warnings[0])
		})
	}
}

func TestObjectsInAnACMPolicyArePassedOverAloud(t *testing.T) {
	policy := story.Object{
		"apiVersion": "policy.open-cluster-management.io/v1", "kind": "Policy", "metadata": story.Object{"name": "dr"},
		"spec": story.Object{"policy-templates": []any{story.Object{"objectDefinition": story.Policy("a", "b", "5m")}}},
	}
	for _, saved := range []string{asYAML(policy), asJSON(policy), asYAML(list("List", policy))} {
		tree{"policy": saved, "hub.yaml": fmt.Sprintf(cluster, "z")}.enter(t)
		result, warnings, err := read(t, "", "policy", "hub.yaml")
		require.NoError(t, err)
		require.Equal(t, map[string]int{"ManagedCluster": 1}, result.Objects)
		require.Len(t, warnings, 1)
		require.Regexp(t, "inside an ACM Policy were passed over.*: dr in policy$", warnings[0])
	}
}

func TestTwoHubsAreDamage(t *testing.T) {
	hub := func(name, id string) string {
		return fmt.Sprintf(cluster+"  labels: {local-cluster: 'true', clusterID: %q}\n", name, id)
	}
	withID := func(id string) string { return fmt.Sprintf(cluster+"  labels: {clusterID: %s}\n", "a", id) }
	withUID := func(uid string) string { return fmt.Sprintf(cluster+"  uid: %s\n", "a", uid) }
	gathered := func(address string) string {
		return fmt.Sprintf(cluster+"---\n{kind: Gather, metadata: {name: hub}, hub: %q}\n", "a", address)
	}
	for sign, files := range map[string][2]string{
		"the ID of the hub's own cluster":   {hub("local-cluster", "one"), hub("local-cluster", "two")},
		"the name of the hub's own cluster": {hub("one", ""), hub("two", "")},
		`the uid of ManagedCluster "a"`:     {withUID("one"), withUID("two")},
		`the ID of ManagedCluster "a"`:      {withID("one"), withID("two")},
		"the hub's address":                 {gathered("https://one"), gathered("https://two")},
	} {
		tree{"first": files[0], "again": files[0], "second": files[1]}.enter(t)
		_, warnings, err := read(t, "", "first", "again")
		require.NoError(t, err)
		require.Empty(t, warnings)

		for _, sources := range [][]string{{"first", "second"}, {"second", "first"}} {
			result, warnings, err := read(t, "", sources...)
			require.NoError(t, err)
			require.Len(t, warnings, 1)
			require.Regexp(t, "two different hubs.*"+sign+".* in second", warnings[0])
			require.Equal(t, 1, result.Damaged)
		}
	}
}

func TestEachAbsentKindNamesItsChecks(t *testing.T) {
	for _, only := range []string{fmt.Sprintf(cluster, "a"), story.Manifests(story.DRCluster("a"))} {
		result, _, err := read(t, only, "-")
		require.NoError(t, err)
		require.Regexp(t, `^Not checked: \w[^;]*(; \w[^;]*){5}\.$`, result.Notes[1])
		require.Contains(t, result.Notes[1], "applications and their lag")
	}
}
