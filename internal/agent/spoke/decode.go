package spoke

import (
	"cmp"
	"encoding/json"
	"maps"
	"strconv"
	"strings"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/internal/odf"
)

const (
	internalPoolLabel = "ocs.openshift.io/for-internal-use-only"
	// consumerLabel stands in for an owner on ODF 4.18.
	consumerLabel  = "ocs.openshift.io/storageconsumer-name"
	storageIDLabel = "ramendr.openshift.io/storageid"
)

// labelled leaves annotations out: kubectl's last-applied one repeats the spec, credentials included.
type labelled struct {
	Object
	Labels map[string]string
}

type sharedMetadata struct {
	labelled
	ResourceVersion string
	ManagedFields   []struct {
		Manager  string
		FieldsV1 map[string]map[string]json.RawMessage
	}
}

// shared counts as writers the managers that own something inside the given top-level field.
func (m sharedMetadata) shared(field string) Shared {
	shared := Shared{
		Object: m.Object, ResourceVersion: m.ResourceVersion,
		Labelled: m.Labels[odf.ManagedByLabel] == odf.ManagedByAgent,
	}
	for _, entry := range m.ManagedFields {
		owned := entry.FieldsV1["f:"+field]
		delete(owned, ".") // The field itself, not its content.
		if len(owned) > 0 {
			shared.Writers = append(shared.Writers, entry.Manager)
		}
	}
	return shared
}

func decodeConfigMap(object []byte) (ConfigMap, error) {
	o, err := kindwatch.JSON[struct {
		Metadata sharedMetadata
		Data     map[string]string
	}](object)
	return ConfigMap{o.Metadata.shared("data"), o.Data}, err
}

func decodeClaim(object []byte) (Claim, error) {
	o, err := kindwatch.JSON[struct {
		Metadata sharedMetadata
		Spec     struct{ Value string }
	}](object)
	return Claim{o.Metadata.shared("spec"), o.Spec.Value}, err
}

func decodeUID(object []byte) (string, error) {
	o, err := kindwatch.JSON[struct{ Metadata Object }](object)
	return o.Metadata.UID, err
}

func decodeOpenShiftID(object []byte) (string, error) {
	o, err := kindwatch.JSON[struct{ Spec struct{ ClusterID string } }](object)
	return o.Spec.ClusterID, err
}

func decodeOperator(object []byte) (Operator, error) {
	o, err := kindwatch.JSON[struct {
		Metadata Object
		Spec     struct{ Version string }
	}](object)
	for _, name := range []string{OCSOperator, ODFOperator} {
		if strings.HasPrefix(o.Metadata.Name, name) {
			return Operator{o.Metadata.Namespace, name, o.Spec.Version}, err
		}
	}
	return Operator{}, kindwatch.ErrSkip
}

func decodeStorageCluster(object []byte) (StorageCluster, error) {
	o, err := kindwatch.JSON[struct {
		Metadata struct {
			Object
			Annotations map[string]string
		}
		Spec struct {
			ExternalStorage   struct{ Enable bool }
			MultiCloudGateway struct{ ReconcileStrategy string }
		}
		Status struct{ Phase, StorageProviderEndpoint string }
	}](object)
	maps.DeleteFunc(o.Metadata.Annotations, func(key, _ string) bool {
		prefix, _, prefixed := strings.Cut(key, "/")
		return !prefixed || !strings.HasSuffix(prefix, "ocs.openshift.io")
	})
	return StorageCluster{
		Object:      o.Metadata.Object,
		Annotations: o.Metadata.Annotations,
		External:    o.Spec.ExternalStorage.Enable,
		NooBaaOnly:  o.Spec.MultiCloudGateway.ReconcileStrategy == "standalone",
		Phase:       o.Status.Phase,
		Endpoint:    o.Status.StorageProviderEndpoint,
	}, err
}

func decodeCephCluster(object []byte) (CephCluster, error) {
	o, err := kindwatch.JSON[struct {
		Metadata Object
		Status   struct{ Ceph struct{ FSID, Health string } }
	}](object)
	return CephCluster{o.Metadata.Namespace, o.Metadata.Name, o.Status.Ceph.FSID, o.Status.Ceph.Health}, err
}

// mirroredStatus is the status of a pool or a RADOS namespace, without its poll times.
type mirroredStatus struct {
	MirroringStatus struct{ Summary struct{ Health string } }
}

func decodePool(object []byte) (Pool, error) {
	o, err := kindwatch.JSON[struct {
		Metadata labelled
		Spec     struct{ Mirroring struct{ Enabled bool } }
		Status   mirroredStatus
	}](object)
	if internal, _ := strconv.ParseBool(o.Metadata.Labels[internalPoolLabel]); internal {
		return Pool{}, kindwatch.ErrSkip
	}
	return Pool{
		o.Metadata.Namespace, o.Metadata.Name, o.Spec.Mirroring.Enabled, o.Status.MirroringStatus.Summary.Health,
	}, err
}

func decodeRadosNamespace(object []byte) (RadosNamespace, error) {
	o, err := kindwatch.JSON[struct {
		Metadata struct {
			labelled
			OwnerReferences []owner
		}
		Spec   struct{ Mirroring *struct{} }
		Status mirroredStatus
	}](object)
	if err == nil && o.Spec.Mirroring == nil {
		return RadosNamespace{}, kindwatch.ErrSkip // Any status is left over from earlier mirroring.
	}
	return RadosNamespace{
		Namespace:       o.Metadata.Namespace,
		Name:            o.Metadata.Name,
		Consumer:        cmp.Or(owningConsumer(o.Metadata.OwnerReferences), o.Metadata.Labels[consumerLabel]),
		MirroringHealth: o.Status.MirroringStatus.Summary.Health,
	}, err
}

type owner struct {
	Kind, Name string
	Controller bool
}

// owningConsumer prefers the controller, since consumers can share a RADOS namespace.
func owningConsumer(owners []owner) (name string) {
	for _, o := range owners {
		if o.Kind == "StorageConsumer" && (name == "" || o.Controller) {
			name = o.Name
		}
	}
	return name
}

func decodePeer(object []byte) (Peer, error) {
	o, err := kindwatch.JSON[struct {
		Metadata Object
		Spec     struct{ APIEndpoint string }
		Status   struct{ State string }
	}](object)
	// From ODF 4.18 the endpoint is required. 4.17 has an unrelated kind of this name, which would never look Peered.
	if o.Spec.APIEndpoint == "" {
		return Peer{}, kindwatch.ErrSkip
	}
	return Peer{o.Metadata.Namespace, o.Metadata.Name, o.Status.State}, err
}

func decodeConsumer(object []byte) (Consumer, error) {
	o, err := kindwatch.JSON[struct {
		Metadata Object
		Status   struct {
			State  string
			Client struct{ Name, ClusterID, ClientID string }
		}
	}](object)
	client := o.Status.Client
	return Consumer{
		o.Metadata.Namespace, o.Metadata.Name, o.Status.State, client.Name, client.ClusterID, client.ClientID,
	}, err
}

func decodeClient(object []byte) (Client, error) {
	o, err := kindwatch.JSON[struct {
		Metadata Object
		Status   struct{ Phase string }
	}](object)
	return Client{o.Metadata.Name, o.Metadata.UID, o.Status.Phase}, err
}

func decodeClass(object []byte) (Class, error) {
	o, err := kindwatch.JSON[struct {
		Metadata    labelled
		Provisioner string
	}](object)
	return Class{o.Metadata.Name, o.Provisioner, o.Metadata.Labels[storageIDLabel]}, err
}
