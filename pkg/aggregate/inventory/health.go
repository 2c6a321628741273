package inventory

import (
	"slices"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
)

// LostAt is when the first of a side's cluster and its providers went away, or nil.
func (s Side) LostAt() *time.Time {
	if s.Cluster == nil {
		return nil
	}
	since := s.UnavailableSince
	for _, st := range s.Storage {
		since = generic.Earliest(since, st.Host.UnavailableSince)
	}
	return since
}

// HasSideDown explains why nothing is replicated, which is then no finding of its own.
func (f *Fleet) HasSideDown(p Pair) bool { return slices.ContainsFunc(p.Names[:], f.IsCutOff) }

// IsCutOff is false of a name that is no cluster's.
func (f *Fleet) IsCutOff(name string) bool {
	s, exists := f.SideNamed(name)
	return exists && s.IsCutOff()
}

// Ceph's words for the health of mirroring.
const (
	MirroringOK      = "OK"
	MirroringWarning = "WARNING"
	MirroringError   = "ERROR"
)

// WorseMirroringHealth picks the worse of two of Ceph's words. One that is not known ranks between OK and WARNING.
func WorseMirroringHealth(a, b string) string {
	rank := func(health string) int {
		if at := slices.Index([]string{"", MirroringOK, "UNKNOWN", MirroringWarning, MirroringError}, health); at >= 0 {
			return at
		}
		return 2
	}
	if a, b = strings.ToUpper(a), strings.ToUpper(b); rank(b) > rank(a) {
		return b
	}
	return a
}

// HasFailed reports whether a provider can serve no client.
func (p *Provider) HasFailed() bool { return p.Health == "HEALTH_ERR" }

// UsesOneOf takes a side that no provider lists to use all its StorageClients.
func (s Side) UsesOneOf(clients []string) bool {
	return len(clients) > 0 && (!s.IsClient() || s.Has(func(st Storage) bool {
		return st.Client != nil && slices.Contains(clients, st.Client.Name)
	}))
}

// IsCutOff is true if the side, or a provider of it, is known to be down.
func (s Side) IsCutOff() bool {
	return s.IsDown() || s.Has(func(st Storage) bool { return st.Host.IsDown() })
}

func (s Side) HasUnknownAvailability() bool {
	return s.Cluster != nil && s.AvailabilityUnknown || s.providerMayBeDown ||
		s.Has(func(st Storage) bool { return st.Host.AvailabilityUnknown })
}

// MirrorsByClient is true from ODF 4.19, where Rook no longer polls the pool, and in the provider mode of 4.18.
func (st Storage) MirrorsByClient() bool {
	version, ok := ParseRelease(st.Provider.Version)
	return !ok || !version.Before(FirstLocalClient) || st.Client != nil && st.Client.MirroringHealth != ""
}

func (st Storage) MirroringHealth() string {
	switch {
	case !st.MirrorsByClient():
		return st.Provider.MirroringHealth
	case st.Client != nil:
		return st.Client.MirroringHealth
	}
	return ""
}

// NetworkEnds gives the clusters that a side's replication passes through: VolSync runs on the side itself, and Ceph
// mirrors from its provider.
func (s Side) NetworkEnds() []*Cluster {
	if s.Cluster == nil {
		return nil
	}
	ends := []*Cluster{s.Cluster}
	for _, st := range s.Storage {
		if !slices.Contains(ends, st.Host) {
			ends = append(ends, st.Host)
		}
	}
	return ends
}

// HasDegradedNetwork is false for a cluster that is down, whose addon cannot say.
func (c *Cluster) HasDegradedNetwork() bool { return c.Network.Fails() && !c.IsDown() }

func (f *Fleet) HasStaleSource(name string) bool {
	cluster := f.Cluster(name)
	return cluster != nil && cluster.Stale
}
