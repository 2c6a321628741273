package phrase

import (
	"time"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// Ref is what a part of a message would tell its reader of.
type Ref interface{ isRef() }

type (
	// ClustersRef refers to all of these clusters.
	ClustersRef []string
	// ApplicationRef refers to one application, with its namespaces and volumes.
	ApplicationRef struct{ *inventory.Application }
	// AnyCluster is for a text, such as an ID, that could be of a cluster which is not known.
	AnyCluster struct{}
	// Anything is for a text that could name any cluster or application.
	Anything struct{}
)

func (ClustersRef) isRef()    {}
func (ApplicationRef) isRef() {}
func (AnyCluster) isRef()     {}
func (Anything) isRef()       {}

// Reader is who a phrase is worded for.
type Reader interface {
	MayKnow(Ref) bool
	// Moment is nil if it is not known. No lag is given then.
	Moment() *time.Time
}

type allKnowing struct{}

func (allKnowing) MayKnow(Ref) bool   { return true }
func (allKnowing) Moment() *time.Time { return nil }

// Equal reports whether two phrases say the same.
func (p Phrase) Equal(other Phrase) bool {
	return p.Word(allKnowing{}).Text == other.Word(allKnowing{}).Text
}

// IsWhollyFor is false if the whole phrase is one that the reader gets another for.
func (p Phrase) IsWhollyFor(r Reader) bool {
	whole, isGuarded := p.node.(*guarded)
	return !isGuarded || r.MayKnow(whole.ref)
}
