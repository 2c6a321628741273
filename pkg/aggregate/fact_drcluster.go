package aggregate

import (
	"time"

	"github.com/odf-topology/odf-topology/api"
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
	// FenceFailure is the condition Fenced while it says that making or lifting the fence has failed.
	FenceFailure *Condition `json:"fenceFailure"`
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

// hasStatus takes a phase for a status too, since earlier releases did not store the condition Validated.
func (c *DRCluster) hasStatus() bool {
	return c != nil && (c.Validation != nil || c.Phase != "" && c.Phase != "Starting")
}

// isAskedToFence is true from the moment that a person asks, before Ramen has confirmed the fence.
func (c *DRCluster) isAskedToFence() bool {
	return c != nil && (c.Fence == "Fenced" || c.Fence == "ManuallyFenced")
}

func (c *DRCluster) isManuallyFenced() bool { return c != nil && c.Fence == "ManuallyFenced" }

// mayBeFenced is true from the request for a fence until Ramen has lifted it.
func (c *DRCluster) mayBeFenced() bool {
	return c.hasFence() || c.isAskedToFence() || c != nil && c.Phase == "Fencing"
}

// hasFence is true from when Ramen has made a fence until it has lifted it.
func (c *DRCluster) hasFence() bool {
	return c != nil && (isTrue(c.Fenced) || c.Phase == "Fenced" || c.Phase == "Unfencing")
}

// isFenced is true of a fence that is in place and is meant to stay. Fenced is True while one is being lifted, too.
func (c *DRCluster) isFenced() bool {
	return c.isAskedToFence() && isTrue(c.Fenced) && c.Phase != "Unfencing"
}
