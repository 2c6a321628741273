// Package client calls the odf-topology service, and keeps a Cache of it for controllers. It needs only the standard
// library, so importing it raises none of a program's dependencies.
package client

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"
)

const (
	serviceAccountDir = "/var/run/secrets/kubernetes.io/serviceaccount/"
	defaultAttempts   = 4
	dialTimeout       = 10 * time.Second
)

// Config says where the service is and who calls it.
type Config struct {
	// Server is the service's address, without /api/v1.
	Server string
	// Token gives the bearer token. It is called for each request. Nil sends none. Plain HTTP gets it only
	// on loopback, and only after a 401.
	Token func(context.Context) (string, error)
	// CAFile has the authorities to trust, as PEM. It is read for each new connection. Empty trusts the system's.
	CAFile string
	// Transport is used in place of one that is made from CAFile.
	Transport http.RoundTripper
	// Attempts is how often a request is tried while the service is busy or away. Zero means 4.
	Attempts int
}

// InCluster configures a pod on an OpenShift hub, with its service account's token and the service CA. namespace is
// the one that the service is installed in.
func InCluster(namespace string) Config {
	return Config{
		Server: "https://odf-topology." + namespace + ".svc:8443",
		Token:  TokenFile(serviceAccountDir + "token"),
		CAFile: serviceAccountDir + "service-ca.crt",
	}
}

// TokenFile reads the file each time, since the kubelet replaces a token before it expires.
func TokenFile(path string) func(context.Context) (string, error) {
	return func(context.Context) (string, error) {
		token, err := os.ReadFile(path)
		return strings.TrimSpace(string(token)), err
	}
}

// Client calls one service. It is safe for concurrent use.
type Client struct {
	config Config
	http   *http.Client
}

// New checks the configuration. It does not connect.
func New(config Config) (*Client, error) {
	server, err := url.Parse(config.Server)
	if err != nil || server.Host == "" || server.Scheme != "https" && server.Scheme != "http" {
		return nil, fmt.Errorf("the server %q is not an https or http URL", config.Server)
	}
	config.Server = strings.TrimSuffix(config.Server, "/")
	if config.Attempts == 0 {
		config.Attempts = defaultAttempts
	}
	if config.CAFile != "" {
		if config.Transport != nil {
			return nil, errors.New("give a CAFile or a Transport, not both")
		}
		if _, err := readAuthorities(config.CAFile); err != nil {
			return nil, err
		}
		config.Transport = trusting(config.CAFile)
	}
	// The service never redirects, so whatever does is something else, such as a login page.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{config: config, http: &http.Client{Transport: config.Transport, CheckRedirect: stay}}, nil
}

// trusting follows a rotation of the authority. It uses no proxy, since the service is inside the cluster.
func trusting(caFile string) *http.Transport {
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		roots, err := readAuthorities(caFile)
		if err != nil {
			return nil, err
		}
		dialer := tls.Dialer{NetDialer: &net.Dialer{Timeout: dialTimeout}, Config: &tls.Config{RootCAs: roots}}
		return dialer.DialContext(ctx, network, address)
	}
	return &http.Transport{DialTLSContext: dial, IdleConnTimeout: time.Minute}
}

func readAuthorities(path string) (*x509.CertPool, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("read the service's CA: %w", err)
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("read the service's CA: %s has no PEM certificate", path)
	}
	return roots, nil
}
