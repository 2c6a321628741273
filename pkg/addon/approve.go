package addon

import (
	"context"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	certificatesv1 "k8s.io/api/certificates/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"open-cluster-management.io/addon-framework/pkg/agent"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	clusterv1 "open-cluster-management.io/api/cluster/v1"
)

// approve replaces the framework's approver, which lets cluster10 ask for cluster1's certificate,
// and lets any cluster add a group of its choice.
func (m *Manager) approve(
	_ context.Context, cluster *clusterv1.ManagedCluster, _ *addonv1beta1.ManagedClusterAddOn,
	csr *certificatesv1.CertificateSigningRequest,
) bool {
	err := checkRequest(cluster.Name, csr.Spec)
	if err != nil {
		slog.Warn("Not approving a certificate request", "request", csr.Name, "cluster", cluster.Name, "error", err)
		m.telemetry.refused(cluster.Name, reasonCertificateRefused,
			fmt.Sprintf("Not approving certificate request %s: %v", csr.Name, err))
		return false
	}
	m.telemetry.events.Normal(m.addonOf(cluster.Name), "ApprovingCertificate",
		"Approving certificate request "+csr.Name)
	return true
}

func checkRequest(cluster string, spec certificatesv1.CertificateSigningRequestSpec) error {
	// The ID has no colon: for a cluster named "cluster", the prefix alone would match every addon's agent.
	id, ours := strings.CutPrefix(spec.Username, "system:open-cluster-management:"+cluster+":")
	if !ours || id == "" || strings.Contains(id, ":") {
		return fmt.Errorf("the requester %q is not the cluster's klusterlet", spec.Username)
	}
	if spec.SignerName != certificatesv1.KubeAPIServerClientSignerName {
		return fmt.Errorf("the signer is %q", spec.SignerName)
	}
	allowed := sets.New(
		certificatesv1.UsageClientAuth, certificatesv1.UsageDigitalSignature, certificatesv1.UsageKeyEncipherment)
	if !allowed.HasAll(spec.Usages...) {
		return fmt.Errorf("the usages %q go beyond a client's", spec.Usages)
	}
	return checkSubject(cluster, spec.Request)
}

// checkSubject accepts a signed request for the identity of this cluster's agent, and for nothing more.
func checkSubject(cluster string, requestPEM []byte) error {
	block, _ := pem.Decode(requestPEM)
	if block == nil {
		return errors.New("the request is not PEM")
	}
	request, err := x509.ParseCertificateRequest(block.Bytes)
	if err != nil {
		return fmt.Errorf("parse the request: %w", err)
	}
	groups := sets.New(request.Subject.Organization...).Delete("system:authenticated")
	foreignName := func(name string) bool { return name != Name+"."+addonv1beta1.GroupName }
	switch {
	case request.Subject.CommonName != agent.DefaultUser(cluster, Name, Name):
		return fmt.Errorf("the user %q is not this cluster's agent", request.Subject.CommonName)
	case !groups.Equal(sets.New(agent.DefaultGroups(cluster, Name)...)):
		return fmt.Errorf("the groups %q are not those of this cluster's agent", request.Subject.Organization)
	case slices.ContainsFunc(request.DNSNames, foreignName) ||
		len(request.IPAddresses)+len(request.URIs)+len(request.EmailAddresses) > 0:
		return errors.New("the request has alternative names that an agent does not need")
	default:
		return request.CheckSignature()
	}
}
