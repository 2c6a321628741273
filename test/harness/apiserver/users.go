package apiserver

import (
	"context"
	"crypto/x509/pkix"
	"fmt"
	"os"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

const admin = "admin"

// Anonymous returns a configuration that trusts the server and has no credentials.
func (s *Server) Anonymous() *rest.Config {
	return &rest.Config{
		Host:            "https://" + s.address,
		TLSClientConfig: rest.TLSClientConfig{CAData: s.authority.pem()},
		QPS:             -1,
	}
}

// User returns a configuration with a client certificate for this name and these groups.
func (s *Server) User(name string, groups ...string) (*rest.Config, error) {
	config := s.Anonymous()
	var err error
	config.CertData, config.KeyData, err = s.authority.issue(
		clientTemplate(pkix.Name{CommonName: name, Organization: groups}))
	if err != nil {
		return nil, fmt.Errorf("make a certificate for %q: %w", name, err)
	}
	return config, nil
}

// ServiceAccount returns a configuration whose BearerToken is that of a service account.
// It creates the account and its namespace if they are missing.
func (s *Server) ServiceAccount(ctx context.Context, namespace, name string) (*rest.Config, error) {
	if err := s.EnsureNamespace(ctx, namespace); err != nil {
		return nil, err
	}
	accounts := s.Kube.CoreV1().ServiceAccounts(namespace)
	_, err := accounts.Create(ctx, &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Name: name}},
		metav1.CreateOptions{})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		return nil, fmt.Errorf("create service account %q: %w", name, err)
	}
	token, err := accounts.CreateToken(ctx, name, &authenticationv1.TokenRequest{
		Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(certificateLife.Seconds()))},
	}, metav1.CreateOptions{})
	if err != nil {
		return nil, fmt.Errorf("get a token for %q: %w", name, err)
	}
	config := s.Anonymous()
	config.BearerToken = token.Status.Token
	return config, nil
}

// WriteKubeconfig saves a configuration as a kubeconfig file.
func WriteKubeconfig(path string, config *rest.Config) error {
	content, err := Kubeconfig(config)
	if err != nil {
		return err
	}
	return ReplaceFile(path, content)
}

// Kubeconfig renders a configuration as the content of a kubeconfig file.
func Kubeconfig(config *rest.Config) ([]byte, error) {
	const name = "local"
	return clientcmd.Write(clientcmdapi.Config{
		CurrentContext: name,
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		Clusters: map[string]*clientcmdapi.Cluster{
			name: {Server: config.Host, CertificateAuthorityData: config.CAData},
		},
		AuthInfos: map[string]*clientcmdapi.AuthInfo{name: {
			ClientCertificate: config.CertFile, ClientCertificateData: config.CertData,
			ClientKey: config.KeyFile, ClientKeyData: config.KeyData,
			Token: config.BearerToken, TokenFile: config.BearerTokenFile,
		}},
	})
}

// ReplaceFile writes a file so that a running program never reads half of it.
func ReplaceFile(path string, content []byte) error {
	if err := os.WriteFile(path+".new", content, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
