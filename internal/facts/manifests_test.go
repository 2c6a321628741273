package facts_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/odf-topology/odf-topology/internal/facts"
)

const (
	policyYAML = `apiVersion: ramendr.openshift.io/v1alpha1
kind: DRPolicy
metadata:
  name: p
spec:
  drClusters: [a, b]
  schedulingInterval: 5m
`
	policyJSON = `{"apiVersion": "ramendr.openshift.io/v1alpha1", "kind": "DRPolicy", "metadata": {"name": "p"},
	"spec": {"drClusters": ["a", "b"], "schedulingInterval": "5m"}}`
	secretJSON = `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "s"}}`
)

func acmPolicy(templates string) string {
	return `{"apiVersion": "policy.open-cluster-management.io/v1", "kind": "Policy", "metadata": {"name": "dr"},
	"spec": {"disabled": false, "policy-templates": [{"objectDefinition": {"kind": "ConfigurationPolicy",
	"apiVersion": "policy.open-cluster-management.io/v1", "spec": {` + templates + "}}}]}}"
}

func readManifests(content string) ([]facts.RawManifest, int, error) {
	text, err := facts.ReadText(strings.NewReader(content))
	if err != nil {
		return nil, 0, err
	}
	return facts.ReadManifests(text, facts.MaxManifestNodes)
}

func TestManifestsAsPeopleSaveThem(t *testing.T) {
	clean, _, err := readManifests(policyYAML)
	require.NoError(t, err)
	want := clean[0].Decode("")
	require.NotNil(t, want.Fact)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(policyYAML)
	require.NoError(t, err)

	for name, text := range map[string]string{
		"CRLF and a BOM":   "\ufeff" + strings.ReplaceAll(policyYAML, "\n", "\r\n"),
		"UTF-16":           utf16,
		"no final newline": strings.TrimSpace(policyYAML),
		"empty documents":  "\n---\n# nothing\n---\n\n" + policyYAML + "---\n",
		"a kind's case":    strings.Replace(policyYAML, "DRPolicy", "DrPolicy", 1),
		"JSON":             "\ufeff" + policyJSON,
		"JSON values":      secretJSON + "\n" + policyJSON,
		"a JSON array":     "[" + policyJSON + "]",
		"a List":           `{"kind": "List", "items": [` + secretJSON + "," + policyJSON + "]}",
		"a typed List": `{"apiVersion": "ramendr.openshift.io/v1alpha1", "kind": "DRPolicyList", "items": [
			{"metadata": {"name": "p"}, "spec": {"drClusters": ["a", "b"], "schedulingInterval": "5m"}}]}`,
		"an ACM Policy": acmPolicy(`"object-templates": [{"complianceType": "musthave", "objectDefinition": ` +
			policyJSON + `}, {"complianceType": "MustNotHave", "objectDefinition": ` + policyJSON + `},
			{"objectDefinition": {"kind": "Secret", "data": "{{ fromSecret }}"}}]`),
		"raw templates": acmPolicy(`"object-templates-raw": ` + strconv.Quote("- objectDefinition:\n    "+
			strings.ReplaceAll(policyYAML, "\n", "\n    "))),
		"a disabled Policy": policyJSON + strings.Replace(acmPolicy(`"object-templates": [{"objectDefinition": `+
			policyJSON+"}]"), `"disabled": false`, `"disabled": true`, 1),
		"a last line that fills a buffer": "---\n" + policyJSON[:1] + "\n" +
			fmt.Sprintf("%4096s", strings.ReplaceAll(policyJSON[1:], "\n", "")),
		"a merge":  strings.Replace(policyYAML, "spec:", "x: &x {schedulingInterval: 1h}\nspec:\n  <<: *x", 1),
		"a status": policyYAML + "status: {conditions: [{type: Validated, status: 'True'}]}\n",
	} {
		manifests, _, err := readManifests(text)
		require.NoError(t, err, name)
		require.Len(t, manifests, 1, name)
		require.Equal(t, want, manifests[0].Decode(""), name)
	}
}

func TestManifestsThatCannotBeRead(t *testing.T) {
	bomb := "a: &a [" + strings.Repeat("xxxxxxxx,", 200) + "x]\nb: &b [" + strings.Repeat("*a,", 200) + "*a]\nc: [" +
		strings.Repeat("*b,", 200) + "*b]\n"
	for cause, text := range map[string]string{
		"aliases expand":   bomb,
		"nested deeper":    "a: " + strings.Repeat("[", 300) + strings.Repeat("]", 300),
		"lists are nested": strings.Repeat("[", 10) + strings.Repeat("]", 10),
		"a tab character":  strings.Replace(policyYAML, "spec:", "\tspec:", 1),
		`"DRPolicyy" is no kind`: acmPolicy(`"object-templates": [{"objectDefinition": ` +
			strings.Replace(policyJSON, "DRPolicy", "DRPolicyy", 1) + "}]"),
		"line 1: it is not valid YAML": "```yaml\n" + policyYAML + "```\n",
		"has a template": acmPolicy(`"object-templates": [{"objectDefinition": ` +
			strings.Replace(policyJSON, "5m", "{{hub .interval hub}}", 1) + "}]"),
		"only a hub can fill in": acmPolicy(
			`"object-templates-raw": "{{ range }}\n- objectDefinition: {kind: DRPolicy}"`),
		"add a line ---":              policyYAML + policyYAML,
		"probably cut short":          "apiVersion: v1\nitems:\n- " + policyJSON,
		"limit of 100000 nodes":       policyYAML + "x: [" + strings.Repeat("0,", 500_000) + "]",
		"document start":              policyYAML + "...\n" + policyYAML,
		"a line of its own":           policyYAML + "--- " + policyJSON,
		`"kind" is repeated`:          "# Joined.\nkind: Secret\n" + policyYAML,
		`"DRPolcy" is no kind`:        strings.Replace(policyYAML, "DRPolicy", "DRPolcy", 1),
		`"" is no kind`:               strings.Replace(policyYAML, "kind: DRPolicy\n", "", 1),
		"metadata.name cannot be of ": strings.Replace(policyYAML, "name: p", "name: [p]", 1),
	} {
		_, _, err := readManifests(text)
		require.ErrorContains(t, err, cause, cause)
	}
}

func TestAnErrorQuotesNoValue(t *testing.T) {
	for _, data := range []string{"{key: !!int hunter2}", "*hunter2", "{[hunter2]: x}", "{~: hunter2}"} {
		_, _, err := readManifests("apiVersion: v1\nkind: Secret\ndata: " + data)
		require.ErrorContains(t, err, "not valid YAML", data)
		require.NotContains(t, err.Error(), "hunter2")
	}
}

func FuzzReadManifests(f *testing.F) {
	f.Add(policyYAML)
	f.Add(policyJSON)
	f.Fuzz(func(t *testing.T, text string) {
		manifests, _, _ := readManifests(text)
		for _, raw := range manifests {
			manifest := raw.Decode("apps")
			require.NotEqual(t, manifest.Fact == nil, manifest.Faults == nil)
		}
	})
}
