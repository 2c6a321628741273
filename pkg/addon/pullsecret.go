package addon

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"open-cluster-management.io/addon-framework/pkg/addonfactory"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	clusterv1 "open-cluster-management.io/api/cluster/v1"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
)

// UseAgentImagePullSecret has the manager copy a kubernetes.io/dockerconfigjson Secret of the hub to every cluster,
// for the agent's image. Call it before Run and Ready.
func (m *Manager) UseAgentImagePullSecret(namespace, name string) {
	kind := kindwatch.Kind{
		Versions: []string{"v1"}, Resource: "secrets", BuiltIn: true, Namespace: namespace, Name: name,
	}
	m.pullSecret = kindwatch.New(m.watches, kind, decodePullSecret, func(key kindwatch.Key) {
		if key.Name != "" {
			m.redeployAll()
		}
	})
}

// decodePullSecret keeps one key, in base64, so that nothing else in the Secret leaves the hub.
func decodePullSecret(object []byte) (string, error) {
	secret, err := kindwatch.JSON[struct {
		Type corev1.SecretType
		Data map[string]string
	}](object)
	if err == nil && secret.Type != corev1.SecretTypeDockerConfigJson {
		err = kindwatch.ErrSkip
	}
	return secret.Data[corev1.DockerConfigJsonKey], err
}

// pullSecretValues fails without the Secret, so that the clusters keep the copy that they have.
func (m *Manager) pullSecretValues(
	*clusterv1.ManagedCluster, *addonv1beta1.ManagedClusterAddOn,
) (addonfactory.Values, error) {
	if m.pullSecret == nil {
		return nil, nil
	}
	kind := m.pullSecret.Kind()
	credentials, found := m.pullSecret.Get(kind.Namespace, kind.Name)
	if !found {
		return nil, fmt.Errorf("there is no Secret %q of type %s in namespace %q",
			kind.Name, corev1.SecretTypeDockerConfigJson, kind.Namespace)
	}
	return addonfactory.Values{"pullSecret": credentials}, nil
}
