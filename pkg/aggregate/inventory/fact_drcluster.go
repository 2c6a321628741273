package inventory

import (
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
)

// DRCluster is Ramen's record of one cluster.
type DRCluster struct {
	Name string `json:"name"`
	// Fence is the desired state, spec.clusterFence.
	Fence string `json:"fence"`
	Phase string `json:"phase"`
	// Fenced is true when Ramen has confirmed the fence for the present spec, and nil while there is no status.
	Fenced *bool `json:"fenced"`

	DeletedAt *time.Time `json:"deletedAt"`
	// Spec is nil in what an earlier release stored.
	Spec *DRClusterSpec `json:"spec"`
	// Validation and CIDRValidation are the conditions Validated and CIDRsValidated.
	Validation     *Condition `json:"validation"`
	CIDRValidation *Condition `json:"cidrValidation" db:"cidr_validation"`

	UID        string `json:"uid"`
	Generation int64  `json:"generation"`
	// FenceFailure is the condition Fenced while it says that making or lifting the fence has failed, or is neither
	// True nor False.
	FenceFailure *Condition `json:"fenceFailure"`
	// InMaintenance is true while its storage has a maintenance mode, which stops mirroring for a failover.
	InMaintenance bool `json:"inMaintenance"`
	// MissingAnnotations are those of the four that name its storage, each without its prefix.
	MissingAnnotations []string `json:"missingAnnotations"`
}

// DRClusterSpec is what fencing and the cluster's S3 store are set up with.
type DRClusterSpec struct {
	CIDRs     []string `json:"cidrs"`
	S3Profile string   `json:"s3Profile"`
	Region    string   `json:"region"`
}

func (*DRCluster) Kind() api.FactKind { return api.FactKindDRCluster }

func (c *DRCluster) Key() string { return c.Name }

func (c *DRCluster) Mentions() []string { return []string{c.Name} }

func (c *DRCluster) links() []link { return clusterLinks(c.Name) }

func (c *DRCluster) index(f *Fleet, present bool) { f.drClusters.set(c.Name, "", c, present) }

// IsAskedToFence is true from the moment that a person asks, before Ramen has confirmed the fence.
func (c *DRCluster) IsAskedToFence() bool {
	return c != nil && (c.Fence == "Fenced" || c.Fence == "ManuallyFenced")
}

func (c *DRCluster) IsManuallyFenced() bool { return c != nil && c.Fence == "ManuallyFenced" }

// MayBeFenced is true from the request for a fence until Ramen has lifted it.
func (c *DRCluster) MayBeFenced() bool {
	return c.HasFence() || c.IsAskedToFence() || c != nil && c.Phase == "Fencing"
}

// HasFence is true from when Ramen has made a fence until it has lifted it.
func (c *DRCluster) HasFence() bool {
	return c != nil && (generic.IsTrue(c.Fenced) || c.Phase == "Fenced" || c.Phase == "Unfencing")
}

// IsFenced is true of a fence that is in place and is meant to stay. Fenced is True while one is being lifted, too.
func (c *DRCluster) IsFenced() bool {
	return c.IsAskedToFence() && generic.IsTrue(c.Fenced) && c.Phase != "Unfencing"
}
