package v1alpha1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ReportName is the name of the one StorageReport in a cluster's namespace, and of the addon.
const ReportName = "odf-topology"

// The types of a report's conditions.
const (
	// ConditionAvailable is false when the spec is no longer the agent's latest content.
	ConditionAvailable = "Available"
	// ConditionProgressing is true while the agent waits for something that it expects to appear.
	ConditionProgressing = "Progressing"
	// ConditionDegraded is true when something on the cluster needs a person.
	ConditionDegraded = "Degraded"
)

// StorageReport is what one managed cluster says about its ODF storage.
// Its namespace, never its content, says which cluster is speaking.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:validation:XValidation:rule="self.metadata.name == 'odf-topology'",message="a cluster has one report, named odf-topology"
// +kubebuilder:printcolumn:name="Storage",type=string,JSONPath=`.spec.storageClusters[0].name`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.spec.storageClusters[0].phase`
// +kubebuilder:printcolumn:name="Ceph",type=string,JSONPath=`.spec.storageClusters[0].cephHealth`
// +kubebuilder:printcolumn:name="Available",type=string,JSONPath=`.status.conditions[?(@.type=="Available")].status`
// +kubebuilder:printcolumn:name="Degraded",type=string,JSONPath=`.status.conditions[?(@.type=="Degraded")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Degraded")].reason`
// +kubebuilder:printcolumn:name="Changed",type=date,JSONPath=`.spec.changedAt`
type StorageReport struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec holds the content, because a hub restore drops the status.
	Spec StorageReportSpec `json:"spec"`
	// +optional
	Status StorageReportStatus `json:"status,omitzero"`
}

// StorageReportSpec is the content of a report. It holds no credential and no ticking timestamp.
type StorageReportSpec struct {
	// ChangedAt is when the rest of the spec last changed.
	ChangedAt metav1.Time `json:"changedAt"`
	// Addon is true when the agent runs as an addon, whose health then says whether this report is current.
	// +optional
	Addon bool `json:"addon,omitempty"`
	// OpenShiftID is the ClusterVersion's clusterID, which odf-info uses to name clients.
	// +optional
	OpenShiftID string `json:"openShiftID,omitempty"`
	// KubeSystemUID is the UID of the kube-system namespace.
	// +optional
	KubeSystemUID string `json:"kubeSystemUID,omitempty"`
	// Claim is the value of ClusterClaim odfinfo.odf.openshift.io, if the cluster has it.
	// +optional
	Claim string `json:"claim,omitempty"`
	// Info is the odf-info ConfigMap. It is absent when the cluster has none.
	// +optional
	Info *Info `json:"info,omitempty"`
	// +optional
	// +listType=atomic
	StorageClusters []StorageCluster `json:"storageClusters,omitempty"`
	// +optional
	// +listType=atomic
	StorageClients []StorageClient `json:"storageClients,omitempty"`
	// StorageClasses are those with a provisioner that DR supports, or with a Ramen storage ID.
	// +optional
	// +listType=atomic
	StorageClasses []StorageClass `json:"storageClasses,omitempty"`
	// Protection is absent while the agent's feature gate ProtectionReport is off.
	// +optional
	Protection *Protection `json:"protection,omitempty"`
}

// Info is the odf-info ConfigMap, verbatim.
type Info struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// WrittenByAgent is true when the agent, not ocs-operator, maintains the ConfigMap.
	// +optional
	WrittenByAgent bool `json:"writtenByAgent,omitempty"`
	// +optional
	Data map[string]string `json:"data,omitempty"`
}

// StorageCluster is what odf-info lacks about one StorageCluster.
type StorageCluster struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// +optional
	Phase string `json:"phase,omitempty"`
	// Unlisted is true for a StorageCluster that gets no key in odf-info: an ignored or NooBaa-only one.
	// +optional
	Unlisted bool `json:"unlisted,omitempty"`
	// CephHealth is HEALTH_OK, HEALTH_WARN or HEALTH_ERR.
	// +optional
	CephHealth string `json:"cephHealth,omitempty"`
	// +optional
	// +listType=atomic
	Pools []Pool `json:"pools,omitempty"`
	// +optional
	// +listType=atomic
	Consumers []Consumer `json:"consumers,omitempty"`
	// RadosNamespaces are those that are mirrored. From ODF 4.19 they hold the mirroring health, and the pools do not.
	// +optional
	// +listType=atomic
	RadosNamespaces []RadosNamespace `json:"radosNamespaces,omitempty"`
	// +optional
	// +listType=atomic
	Peers []StorageClusterPeer `json:"peers,omitempty"`
}

// RadosNamespace is the mirroring health of one CephBlockPoolRadosNamespace.
type RadosNamespace struct {
	Name string `json:"name"`
	// Consumer is the name of the StorageConsumer that owns it.
	// +optional
	Consumer string `json:"consumer,omitempty"`
	// +optional
	MirroringHealth string `json:"mirroringHealth,omitempty"`
}

// StorageClusterPeer is a provider's peering with a remote one, without its token.
type StorageClusterPeer struct {
	Name string `json:"name"`
	// +optional
	State string `json:"state,omitempty"`
}

// Pool is the mirroring health of one CephBlockPool.
type Pool struct {
	Name string `json:"name"`
	// +optional
	MirroringHealth string `json:"mirroringHealth,omitempty"`
}

// Consumer is a provider's record of one client.
type Consumer struct {
	// Name is the StorageConsumer's name.
	Name string `json:"name"`
	// ClientName is the name of the client's StorageClient.
	// +optional
	ClientName string `json:"clientName,omitempty"`
	// ClusterID is the OpenShift ID of the client's cluster.
	// +optional
	ClusterID string `json:"clusterID,omitempty"`
	// +optional
	State string `json:"state,omitempty"`
}

// StorageClient is this cluster's connection to a provider.
type StorageClient struct {
	Name string `json:"name"`
	// UID is what the provider's odf-info calls clientId.
	UID string `json:"uid"`
	// +optional
	Phase string `json:"phase,omitempty"`
}

// StorageClass is a class that applications could be protected on.
type StorageClass struct {
	Name        string `json:"name"`
	Provisioner string `json:"provisioner"`
	// StorageID is the label ramendr.openshift.io/storageid.
	// +optional
	StorageID string `json:"storageID,omitempty"`
}

// StorageReportStatus is the agent's own state.
type StorageReportStatus struct {
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
}

// StorageReportList is a list of StorageReports.
//
// +kubebuilder:object:root=true
type StorageReportList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []StorageReport `json:"items"`
}
