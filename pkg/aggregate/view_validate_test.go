package aggregate_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/validate"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func validated(t require.TestingT, view aggregate.View, batch ...Part) api.Validation {
	return validateText(t, view, Manifests(batch...))
}

func validateText(t require.TestingT, view aggregate.View, text string) api.Validation {
	raw, _, err := facts.ReadManifests([]byte(text), facts.MaxManifestNodes)
	require.NoError(t, err)
	manifests := make([]validate.Manifest, len(raw))
	for i := range raw {
		manifests[i] = raw[i].Decode("")
	}
	return view.Validate(manifests)
}

// blockers gives each object's blocker codes, with a bar between objects.
func blockers(validation api.Validation) string {
	return strings.Join(each(validation.Objects, func(object api.ValidatedObject) string {
		var codes []string
		for _, reason := range object.Reasons {
			if code := string(reason.Code); reason.Severity == api.ReasonSeverityBlocker &&
				!strings.Contains(strings.Join(codes, " "), code) {
				codes = append(codes, code)
			}
		}
		return strings.Join(codes, " ")
	}), "|")
}

// roomToPair is twoSites with the free providers x, y and z, the free clients c of p and d of x, and a free Metro pair.
func roomToPair() Parts {
	return Parts{
		twoSites(), Provider("p", "a", "c"), Plain("c"), Provider("x", "d"), Plain("d"), Provider("y"), Provider("z"),
		External("u", "other"), External("v", "other"),
	}
}

func TestValidate(t *testing.T) {
	renamed := func(object Thing) Thing { return object.Set("metadata.name", "second") }
	withS3 := func(peering Thing) Thing { return peering.Set("spec.manageS3", true) }
	shop := func() Thing { return Application("shop", "a", "b") }
	fresh := func() Thing { return Application("fresh", "a", "b") }
	for name, c := range map[string]struct {
		batch Parts
		want  string
	}{
		"a new pair with its policy and an application": {
			Parts{Application("new", "y", "z"), Policy("y", "z", "5m"), withS3(Peering("y", "z"))}, "||",
		},
		"a new Metro pair":                 {Metro("u", "v"), "|||"},
		"what is applied":                  {Parts{Regional("a", "b"), Metro("m", "n"), shop()}, "||||||||"},
		"the same manifest twice":          {Parts{Peering("y", "z"), Peering("y", "z")}, "|"},
		"a second interval for a pair":     {Parts{renamed(Policy("a", "b", "1h"))}, ""},
		"a second MirrorPeer for a pair":   {Parts{Peering("b", "a")}, "DuplicateMirrorPeer"},
		"a cluster that is paired already": {Parts{Peering("a", "q")}, "AlreadyPaired"},
		"a provider's peering overwritten": {Parts{Peering("c", "d")}, "ProviderAlreadyPeered"},
		"two that conflict only with each other": {
			Parts{Peering("x", "y"), Peering("d", "z")}, "ProviderAlreadyPeered|ProviderAlreadyPeered",
		},
		"one name with two specs": {
			Parts{renamed(Peering("y", "z")), renamed(MetroPeering("u", "v"))}, "|DuplicateManifest",
		},
		"sync across two Ceph clusters": {Parts{Peering("y", "z").Set("spec.type", "sync")}, "PairModeMismatch"},
		"async on one Ceph cluster":     {Parts{MetroPeering("u", "v").Set("spec.type", "async")}, "PairModeMismatch"},
		"no interval across two": {
			Parts{withS3(Peering("y", "z")), Policy("y", "z", "0m")}, "|PairModeMismatch",
		},
		"an interval on one": {
			Parts{withS3(MetroPeering("u", "v")), Policy("u", "v", "5m")}, "|PairModeMismatch",
		},
		"a wrong storageClusterRef":   {Parts{MetroPeering("y", "z").Set("spec.type", "async")}, "DanglingPeerRef"},
		"a cluster that is not there": {Parts{Peering("y", "typo")}, "DanglingPeerRef"},
		"a policy alone":              {Parts{Policy("y", "z", "5m")}, "MirrorPeerMissing DRClusterMissing"},
		"a second Metro policy":       {Parts{renamed(Policy("m", "n", "0m"))}, "PolicyConflict"},
		"an edit of the type":         {Parts{Peering("a", "b").Set("spec.type", "sync")}, "ImmutableField"},
		"an edit of the items":        {Parts{Peering("y", "z").Set("metadata.name", "peer-a-b")}, "ImmutableField"},
		"an edit of the interval":     {Parts{Policy("a", "b", "1h")}, "ImmutableField"},
		"an edit of a class selector": {
			Parts{Policy("a", "b", "5m").Set("spec.replicationClassSelector.matchLabels.k", "v")}, "ImmutableField",
		},
		"an edit of the policy":    {Parts{shop().Set("spec.drPolicyRef.name", "policy-m-n")}, "ImmutableField"},
		"an edit of the selector":  {Parts{shop().Set("spec.pvcSelector.matchLabels.k", "v")}, "ImmutableField"},
		"a failover":               {Parts{shop().FailedOverTo("b")}, ""},
		"a failover to a third":    {Parts{shop().FailedOverTo("y")}, "ClusterNotInPolicy"},
		"a failover to nowhere":    {Parts{shop().Set("spec.action", "Failover")}, "InvalidManifest"},
		"a policy that is missing": {Parts{fresh().Set("spec.drPolicyRef.name", "typo")}, "PolicyMissing"},
		"a cluster of no policy":   {Parts{fresh().Set("spec.preferredCluster", "y")}, "ClusterNotInPolicy"},
		"a namespace protected twice": {
			Parts{fresh().Set("spec.protectedNamespaces", []string{"apps"})}, "ApplicationConflict",
		},
		"a placement used twice":   {Parts{shop().Set("metadata.name", "copy")}, "ApplicationConflict"},
		"no placement":             {Parts{fresh().Set("spec.placementRef", Object{})}, "InvalidManifest"},
		"an edit of the placement": {Parts{shop().Set("spec.placementRef.kind", "PlacementRule")}, "ImmutableField"},
		"an edit of the S3 store":  {Parts{DRCluster("a").Set("spec.s3ProfileName", "other")}, "ImmutableField"},
		"a DRCluster with no spec": {Parts{DRCluster("y").Set("spec", nil)}, "InvalidManifest"},
		"a misspelt fence":         {Parts{DRCluster("m").Set("spec.clusterFence", "fenced")}, "InvalidManifest"},
		"a malformed CIDR":         {Parts{DRCluster("m").Set("spec.cidrs", []string{"10.0.0.1"})}, "CannotFence"},
		"an interval in seconds":   {Parts{Policy("y", "z", "30s")}, "InvalidManifest"},
		"a cluster with itself":    {Parts{Peering("y", "y")}, "InvalidManifest"},
		"a field of a wrong type":  {Parts{Policy("y", "z", "5m").Set("spec.drClusters", "y")}, "InvalidManifest"},
		"no namespace":             {Parts{fresh().Set("metadata.namespace", nil)}, "InvalidManifest"},
	} {
		t.Run(name, func(t *testing.T) {
			validation := validated(t, atNoon(roomToPair()), c.batch)
			require.Equal(t, c.want, blockers(validation), "%+v", validation.Objects)
			require.Equal(t, strings.Trim(c.want, "|") == "", validation.Valid)
			for _, object := range validation.Objects {
				for _, reason := range object.Reasons {
					require.NotEmpty(t, reason.Remedy, reason.Code)
				}
			}
		})
	}
}

func TestAnEditThatStartsAnAction(t *testing.T) {
	reasons := func(edit Thing, fleet ...Part) string {
		return summary(validated(t, atNoon(twoSites(), Parts(fleet)), edit).Objects[0].Reasons)
	}
	shop, down := func() Thing { return Application("shop", "a", "b") }, Plain("b").With(Down)
	require.Equal(t, "?TargetDown@b", reasons(shop().FailedOverTo("b"), down))
	require.Equal(t, "?TargetDown@b",
		reasons(shop().Set("spec.action", "Relocate").Set("spec.preferredCluster", "b"), down))

	unfence, ledger := DRCluster("m").Set("spec.clusterFence", "Unfenced"), metroApplication("ledger").FailedOverTo("n")
	require.Empty(t, reasons(unfence, Fenced("m"), ledger))
	require.Equal(t, "ActionInProgress@m", reasons(unfence, Fenced("m"), ledger.Set("status.phase", "FailingOver")))
}

func TestOneClusterTakesOnlySoManyNewObjects(t *testing.T) {
	var batch Parts
	for i := range 51 {
		batch = append(batch, Policy("a", "b", "1h").Set("metadata.name", fmt.Sprint("p", i)))
	}
	require.Equal(t, strings.Repeat("|", 50)+"InvalidManifest", blockers(validated(t, atNoon(twoSites()), batch)))
}

func TestWhatIsAppliedIsValidWhateverIsWrongWithIt(t *testing.T) {
	warned := 0
	rapid.Check(t, func(t *rapid.T) {
		parts := Random(t)
		for _, object := range validated(t, whole(parts), parts).Objects {
			require.True(t, object.Valid, "%+v", object)
			warned += len(object.Reasons)
		}
	})
	require.Greater(t, warned, 20, "its faults are still told")
}

func TestValidationAgreesWithPairing(t *testing.T) {
	accepted, refused := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		view := whole(Random(t))
		for i, a := range Names {
			for _, b := range Names[:i] {
				pairing, err := view.Pairing(a, b, "")
				switch {
				case err != nil || pairing.Paired:
				case pairing.Eligible:
					text, err := json.Marshal([]any{pairing.MirrorPeer, pairing.DRPolicy})
					require.NoError(t, err)
					require.Equal(t, "|", blockers(validateText(t, view, string(text))))
					accepted++
				default:
					require.False(t, validated(t, view, Peering(a, b)).Valid, summary(pairing.Reasons))
					require.False(t, validated(t, view, MetroPeering(a, b)).Valid, summary(pairing.Reasons))
					refused++
				}
			}
		}
	})
	require.Greater(t, min(accepted, refused), 10)
}

func TestATenantLearnsNothingOfHiddenClustersFromValidation(t *testing.T) {
	own := Parts{MCO(Version), Provider("y"), Provider("z"), Provider("w")}
	tenant := aggregate.Access{Sees: func(name string) bool { return strings.Contains("y z w", name) }}
	for _, batch := range []Parts{
		{Peering("y", "a")},
		{Peering("y", "z"), Peering("y", "q")},
		{Regional("a", "b")},
		{Policy("a", "b", "1h")},
		{Peering("y", "z").Set("metadata.name", "peer-a-b"), Policy("y", "z", "5m").Set("metadata.name", "policy-a-b")},
		{Application("guess", "a", "b")},
	} {
		require.Equal(t, validated(t, aggregate.NewView(Fleet(own), tenant), batch),
			validated(t, aggregate.NewView(Fleet(own, twoSites()), tenant), batch), Manifests(batch))
	}

	taken := validated(t, aggregate.NewView(Fleet(own, Provider("secret"), Peering("secret", "y")), tenant),
		Peering("y", "z"))
	require.Equal(t, "AlreadyPaired ProviderAlreadyPeered", blockers(taken), "verdicts rest on the whole fleet")
	text, err := json.Marshal(taken)
	require.NoError(t, err)
	require.NotContains(t, string(text), "secret")
}

func TestValidateRefusesWhatRamenNeverActsOn(t *testing.T) {
	view := whole(twoSites())
	fresh := func() Thing { return Application("fresh", "a", "b").Set("spec.placementRef.kind", "Placement") }
	inOps := func() Thing { return fresh().Set("metadata.namespace", "openshift-dr-ops") }
	badSelector := []Object{{"key": "app", "operator": "Equals", "values": []string{"shop"}}}
	for words, c := range map[string]struct {
		batch   Parts
		isValid bool
	}{
		"needs spec.preferredCluster": {Parts{fresh().Set("spec.preferredCluster", nil)}, false},
		"moves nothing without": {
			Parts{Application("shop", "a", "b").Set("spec.preferredCluster", "b")}, false,
		},
		"needs spec.protectedNamespaces": {Parts{inOps()}, false},
		"does not protect its own":       {Parts{discovered(inOps(), "openshift-dr-ops")}, false},
		"placementRef must be in":        {Parts{fresh().Set("spec.placementRef.namespace", "other")}, false},
		"Equals":                         {Parts{fresh().Set("spec.pvcSelector.matchExpressions", badSelector)}, false},
		"dryRun goes only with": {
			Parts{Application("shop", "a", "b").Set("spec.action", "Relocate").Set("spec.dryRun", true)}, false,
		},
		"matchLabel":       {Parts{fresh().Set("spec.pvcSelector.matchLabel", Object{"app": "shop"})}, false},
		"recipeReff":       {Parts{fresh().Set("spec.kubeObjectProtection.recipeReff.name", "shop")}, false},
		"or PlacementRule": {Parts{fresh().Set("spec.placementRef.kind", "placement")}, false},
		"a real failover": {
			Parts{Application("shop", "a", "b").Asked("Failover", "b").Set("spec.dryRun", true)}, false,
		},
		"preferedCluster":       {Parts{fresh().Set("spec.preferedCluster", "a")}, false},
		"DRPolicy is not valid": {Parts{Application("fresh", "b", "a"), Policy("b", "a", "5 min")}, false},
		"would start at once":   {Parts{fresh().Asked("Failover", "b")}, true},
		"only its volumes":      {Parts{inOps().Set("spec.protectedNamespaces", []string{"fresh"})}, true},
		"fence":                 {Parts{Fenced("m")}, true},
	} {
		validation := validated(t, view, c.batch)
		require.Equal(t, c.isValid, validation.Valid, words)
		require.Contains(t, strings.Join(each(validation.Objects[0].Reasons, func(r api.Reason) string {
			return r.Message
		}), " "), words)
	}
}
