package addon

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"net"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	certificatesv1 "k8s.io/api/certificates/v1"
	"open-cluster-management.io/addon-framework/pkg/agent"
)

func TestCheckRequest(t *testing.T) {
	type spec = certificatesv1.CertificateSigningRequestSpec
	type request = x509.CertificateRequest
	addGroup := func(group string) func(*spec, *request) {
		return func(_ *spec, r *request) { r.Subject.Organization = append(r.Subject.Organization, group) }
	}
	from := func(user string) func(*spec, *request) { return func(s *spec, _ *request) { s.Username = user } }
	// This name is also a word in every addon agent's user name.
	const cluster = "cluster"
	for name, c := range map[string]struct {
		edit    func(*spec, *request)
		refusal string
	}{
		"as a klusterlet asks":       {edit: func(*spec, *request) {}},
		"groups in another order":    {edit: func(_ *spec, r *request) { slices.Reverse(r.Subject.Organization) }},
		"with system:authenticated":  {edit: addGroup("system:authenticated")},
		"with a further group":       {addGroup("system:masters"), "groups"},
		"with another cluster's":     {addGroup(agent.DefaultGroups("west", Name)[0]), "groups"},
		"from a longer cluster name": {from("system:open-cluster-management:cluster10:id"), "requester"},
		"from another addon's agent": {from(agent.DefaultUser("west", "other", "agent")), "requester"},
		"for another cluster's agent": {
			func(_ *spec, r *request) { r.Subject.CommonName = agent.DefaultUser("west", Name, Name) }, "user",
		},
		"for another signer": {
			func(s *spec, _ *request) { s.SignerName = certificatesv1.KubeletServingSignerName }, "signer",
		},
		"for serving": {
			func(s *spec, _ *request) { s.Usages = append(s.Usages, certificatesv1.UsageServerAuth) }, "usages",
		},
		"with a host name": {
			func(_ *spec, r *request) { r.DNSNames = []string{"hub.example.com"} }, "alternative names",
		},
		"with an address": {
			func(_ *spec, r *request) { r.IPAddresses = []net.IP{net.IPv6loopback} }, "alternative names",
		},
		"that is not PEM": {func(s *spec, _ *request) { s.Request = []byte("text") }, "not PEM"},
	} {
		t.Run(name, func(t *testing.T) {
			s := spec{
				Username:   "system:open-cluster-management:cluster:id",
				SignerName: certificatesv1.KubeAPIServerClientSignerName,
				Usages:     []certificatesv1.KeyUsage{certificatesv1.UsageClientAuth},
			}
			r := request{
				Subject: pkix.Name{
					CommonName:   agent.DefaultUser(cluster, Name, Name),
					Organization: agent.DefaultGroups(cluster, Name),
				},
				DNSNames: []string{"odf-topology.addon.open-cluster-management.io"},
			}
			c.edit(&s, &r)
			if s.Request == nil {
				_, key, err := ed25519.GenerateKey(nil)
				require.NoError(t, err)
				der, err := x509.CreateCertificateRequest(rand.Reader, &r, key)
				require.NoError(t, err)
				s.Request = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: der})
			}
			if err := checkRequest(cluster, s); c.refusal == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, c.refusal)
			}
		})
	}
}
