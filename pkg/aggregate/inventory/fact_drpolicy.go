package inventory

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
)

// DRPolicy is Ramen's policy over two clusters.
type DRPolicy struct {
	Name            string   `json:"name"`
	Clusters        []string `json:"clusters"`
	Interval        string   `json:"interval" db:"scheduling_interval"`
	HasSyncClasses  bool     `json:"hasSyncClasses"`
	HasAsyncClasses bool     `json:"hasAsyncClasses"`

	CreatedAt *time.Time `json:"createdAt"`
	DeletedAt *time.Time `json:"deletedAt"`
	// Validation is the whole of the condition Validated.
	Validation  *Condition  `json:"validation"`
	PeerClasses []PeerClass `json:"peerClasses"`
	// Selectors is nil in what an earlier release stored.
	Selectors *ClassSelectors `json:"selectors"`

	Labels      map[string]string `json:"labels"`
	Annotations *Annotations      `json:"annotations"`
}

// ClassSelectors are the label selectors of a policy that cannot be edited.
type ClassSelectors struct {
	Replication    string `json:"replication"`
	VolumeSnapshot string `json:"volumeSnapshot"`
}

// PeerClass is a StorageClass that Ramen found on both sides of a policy.
type PeerClass struct {
	StorageClass string `json:"storageClass"`
	Sync         bool   `json:"sync"`
	// ReplicationID is that of its volumes or, failing that, of its volume groups.
	ReplicationID string `json:"replicationId"`
	Offloaded     bool   `json:"offloaded"`
}

func (*DRPolicy) Kind() api.FactKind { return api.FactKindDRPolicy }

func (p *DRPolicy) Key() string { return p.Name }

func (p *DRPolicy) Mentions() []string { return generic.Distinct(p.Clusters...) }

func (p *DRPolicy) links() []link {
	return append(clusterLinks(p.Mentions()...), link{linkPolicy, p.Name})
}

func (p *DRPolicy) index(f *Fleet, present bool) {
	f.policies.set(p.Name, "", p, present)
	for _, cluster := range p.Clusters {
		f.policiesByCluster.set(cluster, p.Name, p, present)
	}
}

func (p *DRPolicy) ModeByClasses() api.Mode {
	switch {
	case p.HasSyncClasses:
		return api.ModeMDR
	case p.HasAsyncClasses:
		return api.ModeRDR
	}
	return ""
}

func (p *DRPolicy) ModeByInterval() api.Mode {
	if strings.ContainsAny(p.Interval, "123456789") {
		return api.ModeRDR
	}
	return api.ModeMDR
}

func (p *DRPolicy) Mode() api.Mode { return cmp.Or(p.ModeByClasses(), p.ModeByInterval()) }

// IsOffloaded is true of storage that sets its own pace, and so replicates asynchronously under an interval of zero.
func (p *DRPolicy) IsOffloaded() bool {
	return slices.ContainsFunc(p.PeerClasses, func(class PeerClass) bool { return class.Offloaded })
}

func (p *DRPolicy) IsRefused() bool { return p.Validation.Fails() }

// HasKnownInterval is false of one that is neither empty, nor zero, nor a period.
func (p *DRPolicy) HasKnownInterval() bool {
	return p.Period() > 0 || strings.Trim(p.Interval, "0mhd") == ""
}

// Period is the interval as a duration, and zero if it is empty or cannot be read.
func (p *DRPolicy) Period() time.Duration { return ParseInterval(p.Interval) }

func ParseInterval(interval string) time.Duration {
	// The bound keeps three intervals within a Duration.
	const longest = 50 * 365 * 24 * time.Hour
	for suffix, unit := range map[string]time.Duration{"m": time.Minute, "h": time.Hour, "d": 24 * time.Hour} {
		digits, hasSuffix := strings.CutSuffix(interval, suffix)
		if count, err := strconv.ParseUint(digits, 10, 32); hasSuffix && err == nil {
			return time.Duration(min(int64(count), int64(longest/unit))) * unit
		}
	}
	return 0
}
