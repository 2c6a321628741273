// Package spoke follows the objects on a managed cluster that say something about its storage.
// It only reads, and keeps only the fields declared here: no credential, heartbeat or poll time is among them.
// It must not import the agent.
package spoke

// Snapshot is the cluster at one moment. Each list is sorted by namespace and name.
type Snapshot struct {
	OpenShiftID   string
	KubeSystemUID string

	// Infos are the ConfigMaps named odf-info, in any namespace.
	Infos []ConfigMap
	// ClaimsServed is false on a cluster without the ClusterClaim CRD.
	ClaimsServed bool
	Claim        *Claim

	Operators       []Operator
	StorageClusters []StorageCluster
	CephClusters    []CephCluster
	Pools           []Pool
	Consumers       []Consumer
	Clients         []Client
	Classes         []Class
	RadosNamespaces []RadosNamespace
	Peers           []Peer
	// Protection is nil unless the cache follows it.
	Protection *Protection
}

// Object identifies an object.
type Object struct{ Namespace, Name, UID string }

// Path is namespace/name.
func (o Object) Path() string { return o.Namespace + "/" + o.Name }

// Shared is an object that the agent or ocs-operator may have written.
type Shared struct {
	Object
	ResourceVersion string
	// Labelled is true if it has the agent's label.
	Labelled bool
	// Writers are the field managers that own some of its content.
	Writers []string
}

// ConfigMap is an odf-info.
type ConfigMap struct {
	Shared
	Data map[string]string
}

// Claim is the ClusterClaim that names odf-info.
type Claim struct {
	Shared
	Value string
}

// Operator is the ClusterServiceVersion of ocs-operator or odf-operator.
type Operator struct{ Namespace, Package, Version string }

// The operators whose versions matter.
const (
	OCSOperator = "ocs-operator"
	ODFOperator = "odf-operator"
)

// StorageCluster is ODF's top object.
type StorageCluster struct {
	Object
	// Annotations are only those that ocs-operator copies into odf-info.
	Annotations map[string]string
	External    bool
	NooBaaOnly  bool
	Phase       string
	Endpoint    string
}

// Listed reports whether odf-info should have a key for it.
func (c StorageCluster) Listed() bool { return !c.NooBaaOnly && c.Phase != "Ignored" }

// CephCluster is Rook's view of Ceph. Its FSID is empty after a failed poll.
type CephCluster struct{ Namespace, Name, FSID, Health string }

// Pool is a CephBlockPool that is not for ODF's own use.
type Pool struct {
	Namespace, Name string
	Mirrored        bool
	MirroringHealth string
}

// RadosNamespace is a CephBlockPoolRadosNamespace that is mirrored.
type RadosNamespace struct {
	Namespace, Name string
	// Consumer is the name of the StorageConsumer that owns it, if one does.
	Consumer        string
	MirroringHealth string
}

// Peer is a StorageClusterPeer of ODF 4.18 or later.
type Peer struct{ Namespace, Name, State string }

// Consumer is a provider's record of a client. The client's fields are empty until it has reported.
type Consumer struct {
	Namespace, Name, State          string
	ClientName, ClusterID, ClientID string
}

// Client is a StorageClient.
type Client struct{ Name, UID, Phase string }

// Class is a StorageClass.
type Class struct{ Name, Provisioner, StorageID string }

// Ceph returns a StorageCluster's CephCluster, which is empty if there is none.
func (s *Snapshot) Ceph(cluster StorageCluster) CephCluster {
	for _, ceph := range s.CephClusters {
		if ceph.Namespace == cluster.Namespace && ceph.Name == cluster.Name+"-cephcluster" {
			return ceph
		}
	}
	return CephCluster{}
}
