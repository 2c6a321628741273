// Package odf has ODF's own formats and names: the keys of the odf-info ConfigMap, and the provisioners that DR
// supports.
// It imports nothing else of this project.
package odf

import (
	"bytes"
	"fmt"

	"go.yaml.in/yaml/v3"
)

// Names that ODF fixes.
const (
	ConfigMapName = "odf-info"
	// ClaimName is the ClusterClaim whose value is the ConfigMap's namespace/name.
	ClaimName = "odfinfo.odf.openshift.io"
	// ExportedAddressAnnotation holds the address at which other sites reach a provider.
	ExportedAddressAnnotation = "ocs.openshift.io/api-server-exported-address"

	Internal = "internal"
	External = "external"
)

// The label on a ConfigMap or claim that our agent wrote.
const (
	ManagedByLabel = "app.kubernetes.io/managed-by"
	ManagedByAgent = "odf-topology"
)

// Info is one key: a StorageCluster and its clients. The fields are those of ODF 4.20 and later, in ODF's order;
// earlier layouts lack some.
type Info struct {
	Version        string         `yaml:"version"`
	DeploymentType string         `yaml:"deploymentType"`
	Clients        []Client       `yaml:"clients"`
	StorageCluster StorageCluster `yaml:"storageCluster"`
}

// Client is a StorageClient as its provider knows it. ODF 4.17 and 4.18 leave all fields empty until it has reported.
type Client struct {
	Name      string `yaml:"name"`
	ClusterID string `yaml:"clusterId"`
	ClientID  string `yaml:"clientId"`
}

// StorageCluster describes the provider.
type StorageCluster struct {
	NamespacedName NamespacedName    `yaml:"namespacedName"`
	Endpoint       string            `yaml:"storageProviderEndpoint"`
	FSID           string            `yaml:"cephClusterFSID"`
	UID            string            `yaml:"storageClusterUID"`
	Annotations    map[string]string `yaml:"annotations"`
	Pools          []Pool            `yaml:"infoCephBlockPools"`
	// DROptimized is "true" or "false" in ODF 4.17, and absent in any other release.
	DROptimized string `yaml:"isDrOptimized,omitempty"`
}

// NamespacedName names a StorageCluster.
type NamespacedName struct {
	Namespace string `yaml:"namespace"`
	Name      string `yaml:"name"`
}

// Pool is a CephBlockPool.
type Pool struct {
	Name          string `yaml:"name"`
	MirrorEnabled bool   `yaml:"mirrorEnabled"`
}

// Key is the ConfigMap key of a StorageCluster.
func Key(namespace, name string) string { return namespace + "_" + name + ".config.yaml" }

// Render writes a key's value as ocs-operator 4.20 and later does.
func Render(info Info) (string, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	if err := encoder.Encode(info); err != nil {
		return "", fmt.Errorf("render odf-info: %w", err)
	}
	if err := encoder.Close(); err != nil {
		return "", fmt.Errorf("render odf-info: %w", err)
	}
	return text.String(), nil
}
