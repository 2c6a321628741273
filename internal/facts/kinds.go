// Package facts turns the hub's objects into facts. Each kind has a file that declares it and reduces its JSON to what
// the rules use. The resolve files apply the rules of source, age and removal.
// The collector and the dump reader both use it. It must not import a Kubernetes client, SQL or HTTP.
package facts

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

const ramenGroup = "ramendr.openshift.io"

// Lists is all that is read from a hub. The collector watches these, the dump reader looks for their kinds, and a test
// holds the chart to the rights that they need.
var Lists = []List{
	{ManagedClusters}, {reports},
	// On a watch of their own, MCO's quiet views would fall behind Ramen's busy ones, and expire in any outage.
	{groupViews, views},
	{agentAddons}, {workManagers}, {submariners}, {operators}, {clientInfos},
	{mirrorPeers}, {drPolicies}, {drClusters}, {placements}, {PlacementControls},
}

// Kinds are those of all Lists.
var Kinds = slices.Concat(Lists...)

// List is the kinds that one list or watch reads. The request is the same for each of them.
type List []*Kind

// Decode is that of the first kind to which the object is relevant.
func (l List) Decode(object []byte) (decoded any, err error) {
	for _, kind := range l {
		if decoded, err = kind.Decode(object); !errors.Is(err, ErrIrrelevant) {
			break
		}
	}
	return decoded, err
}

// Kind is one kind of object, or those of its objects that have one name.
type Kind struct {
	Name  string
	Group string
	// Versions are the API versions that Decode understands, best first.
	Versions   []string
	Resource   string
	Namespaced bool
	// ObjectName and LabelSelector narrow what is read.
	ObjectName, LabelSelector string
	// NamePrefix or NameSuffix tells its objects from others of its List. Subject then names it in conditions.
	NamePrefix, NameSuffix, Subject string
	// AlwaysServed is false for a kind whose CRD may come and go. Such a kind also needs the right to watch its CRD.
	AlwaysServed bool
	// Essential is true if an empty database must wait for this kind, or clusters would be shown with no storage.
	Essential bool

	// Gives is the kind of fact whose owner an object belongs to.
	Gives  api.FactKind
	Decode Decoder
}

// Decoder reduces an object's JSON. It fails with ErrIrrelevant for an object that says nothing to us.
type Decoder func(object []byte) (any, error)

func erase[T any](decode func([]byte) (T, error)) Decoder {
	return func(object []byte) (any, error) { return decode(object) }
}

// OwnerOf names the owner whose facts an object of this kind goes into.
func (k *Kind) OwnerOf(namespace, name string) Owner {
	switch {
	case k == placements:
		return Owner{placementOwner, namespace, name}
	case k.Gives == api.FactKindMCO:
		return MCO
	case k.Gives == api.FactKindCluster && k.Namespaced:
		return ClusterOwner(namespace)
	}
	return Owner{k.Gives, namespace, name}
}

// Reads reports whether an object of this Kubernetes kind, with this name, is one of k's.
func (k *Kind) Reads(name string) bool {
	return (k.ObjectName == "" || k.ObjectName == name) && strings.HasPrefix(name, k.NamePrefix) &&
		strings.HasSuffix(name, k.NameSuffix)
}

// ID names what is known, or not, when this kind can or cannot be listed.
func (k *Kind) ID() string { return cmp.Or(k.Subject, k.Name) }

// IsOptional is true if its owner's facts can be worked out without it, and then say what they lack.
func (k *Kind) IsOptional() bool {
	return k.Gives == api.FactKindCluster || k == groupViews || k == placements
}
