package standin

import (
	"context"
	"crypto/x509/pkix"
	"fmt"

	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/util/cert"
	"k8s.io/client-go/util/keyutil"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	clusterv1 "open-cluster-management.io/api/cluster/v1"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
)

// klusterletRights lets every klusterlet ask for certificates, as OCM's hub does.
const klusterletRights = `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: klusterlets}
rules: [{apiGroups: [certificates.k8s.io], resources: [certificatesigningrequests], verbs: [create]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: klusterlets}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: klusterlets}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:open-cluster-management:managed-clusters"}]`

// registration is one addon's way to its hub credentials.
type registration struct {
	// of is the addon's UID and install namespace. When either changes, registration starts again.
	of      string
	request string
	key     []byte
	done    bool
}

func (k *Klusterlet) register(ctx context.Context, a *addon) error {
	if len(a.Status.Registrations) == 0 || a.Status.Namespace == "" {
		return nil
	}
	r, of := k.registrations[a.Name], string(a.UID)+"/"+a.Status.Namespace
	if r == nil || r.of != of {
		r = &registration{of: of}
		k.registrations[a.Name] = r
	}
	if r.done {
		return nil
	}
	config, files := k.Hub.Anonymous(), map[string][]byte{}
	if k.Driver == "token" {
		account, err := k.Hub.ServiceAccount(ctx, k.Cluster, a.Name+"-agent")
		if err != nil {
			return err
		}
		config.BearerTokenFile, files["token"] = "token", []byte(account.BearerToken)
	} else {
		certificate, err := k.certificate(ctx, a, r)
		if err != nil {
			return err
		}
		config.CertFile, files[corev1.TLSCertKey] = corev1.TLSCertKey, certificate
		config.KeyFile, files[corev1.TLSPrivateKeyKey] = corev1.TLSPrivateKeyKey, r.key
	}
	var err error
	files["kubeconfig"], err = apiserver.Kubeconfig(config)
	if err != nil {
		return err
	}
	secret := corev1apply.Secret(a.Name+"-hub-kubeconfig", a.Status.Namespace).WithData(files)
	_, err = k.Spoke.Kube.CoreV1().Secrets(a.Status.Namespace).
		Apply(ctx, secret, metav1.ApplyOptions{FieldManager: "registration-agent"})
	r.done = err == nil
	return err
}

// certificate fails until the request has been approved and signed.
func (k *Klusterlet) certificate(ctx context.Context, a *addon, r *registration) (_ []byte, err error) {
	if r.request == "" {
		subject := a.Status.Registrations[0].KubeClient.Subject
		r.request, r.key, err = RequestCertificate(ctx, k.Hub, k.Cluster, k.Cluster, a.Name,
			pkix.Name{CommonName: subject.User, Organization: subject.Groups})
		if err != nil {
			return nil, err
		}
	}
	request, err := k.Hub.Kube.CertificatesV1().CertificateSigningRequests().Get(ctx, r.request, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	if len(request.Status.Certificate) == 0 {
		return nil, fmt.Errorf("certificate request %s is not signed yet", r.request)
	}
	return request.Status.Certificate, nil
}

// RequestCertificate has the requester's klusterlet ask for a certificate for an addon on a cluster.
// It returns the request's name and the private key.
func RequestCertificate(
	ctx context.Context, hub *apiserver.Server, requester, cluster, addonName string, subject pkix.Name,
) (string, []byte, error) {
	if err := hub.Apply(ctx, klusterletRights); err != nil {
		return "", nil, err
	}
	const prefix = "system:open-cluster-management:"
	klusterlet, err := hub.User(prefix+requester+":stand-in", prefix+requester, prefix+"managed-clusters")
	if err != nil {
		return "", nil, err
	}
	keyPEM, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return "", nil, err
	}
	key, err := keyutil.ParsePrivateKeyPEM(keyPEM)
	if err != nil {
		return "", nil, err
	}
	requestPEM, err := cert.MakeCSR(key, &subject, []string{addonName + "." + addonv1beta1.GroupName}, nil)
	if err != nil {
		return "", nil, err
	}
	request, err := kubernetes.NewForConfigOrDie(klusterlet).CertificatesV1().CertificateSigningRequests().
		Create(ctx, &certificatesv1.CertificateSigningRequest{
			ObjectMeta: metav1.ObjectMeta{
				GenerateName: "addon-" + cluster + "-" + addonName + "-",
				Labels: map[string]string{
					clusterv1.ClusterNameLabelKey: cluster, addonv1beta1.AddonLabelKey: addonName,
				},
			},
			Spec: certificatesv1.CertificateSigningRequestSpec{
				Request:    requestPEM,
				SignerName: certificatesv1.KubeAPIServerClientSignerName,
				Usages: []certificatesv1.KeyUsage{
					certificatesv1.UsageDigitalSignature, certificatesv1.UsageKeyEncipherment,
					certificatesv1.UsageClientAuth,
				},
			},
		}, metav1.CreateOptions{})
	if err != nil {
		return "", nil, fmt.Errorf("request a certificate: %w", err)
	}
	return request.Name, keyPEM, nil
}
