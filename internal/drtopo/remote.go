package drtopo

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/spf13/pflag"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/transport"

	"github.com/odf-topology/odf-topology/internal/bearer"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/internal/kube/version"
)

const answerTimeout = time.Minute

// remote says how to reach the service.
type remote struct {
	server, kubeconfig, context, token, authority string
	// tokenAdvice says what to do if the service wants another token than the one, if any, that was sent.
	tokenAdvice string
}

func (r *remote) bind(flags *pflag.FlagSet) {
	flags.StringVarP(&r.server, "server", "s", "", "the service's URL (unset: its Route, found through the kubeconfig)")
	flags.StringVar(&r.kubeconfig, "kubeconfig", "", "the hub's kubeconfig (unset: as kubectl)")
	flags.StringVar(&r.context, "context", "", "the kubeconfig's context (unset: the current one)")
	flags.StringVar(&r.token, "token", "", "a bearer token to send instead")
	flags.StringVar(&r.authority, "certificate-authority", "",
		"a PEM file to trust, beside the system's and the kubeconfig's")
}

func (r *remote) connect(tell func(string)) (*service.Client, error) {
	address, err := url.Parse(r.server)
	if err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https" {
		return nil, fmt.Errorf("--server is a URL that begins with https:// or http://, not %q", r.server)
	}
	hub, err := r.loadKubeconfig()
	if err != nil {
		return nil, err
	}
	roots, err := r.roots(hub)
	if err != nil {
		return nil, err
	}
	carrier := &http.Transport{
		Proxy: http.ProxyFromEnvironment, TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12},
		TLSHandshakeTimeout: answerTimeout, ResponseHeaderTimeout: answerTimeout,
	}
	guarded := bearer.Transport{Anonymous: carrier}
	if guarded.Authenticated, err = r.withToken(hub, carrier); err != nil {
		return nil, err
	}
	if !bearer.MayReach(address) {
		r.tokenAdvice = "no token was sent, because one goes only over https or to loopback"
	}
	return &service.Client{
		Server: strings.TrimSuffix(strings.TrimSuffix(r.server, "/"), "/api/v1"),
		HTTP: &http.Client{
			Transport: &warningRelay{
				RoundTripper: transport.NewUserAgentRoundTripper("drtopo/"+version.String(), guarded), tell: tell,
			},
			// The transport would add the token to the next request too, wherever that leads.
			CheckRedirect: func(*http.Request, []*http.Request) error {
				return errors.New("the server redirects here, and drtopo follows no redirect: correct --server")
			},
		},
	}, nil
}

func (r *remote) hubConfig() (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, rules.MigrationRules = r.kubeconfig, nil
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules,
		&clientcmd.ConfigOverrides{CurrentContext: r.context}).ClientConfig()
}

// hubAsCaller puts --token in the place of the kubeconfig's credentials.
func (r *remote) hubAsCaller() (*rest.Config, error) {
	hub, err := r.hubConfig()
	if err != nil {
		return nil, err
	}
	if r.token != "" {
		hub = rest.AnonymousClientConfig(hub)
		hub.BearerToken = strings.TrimSpace(r.token)
	}
	hub.Wrap(func(carrier http.RoundTripper) http.RoundTripper {
		return bearer.Transport{Anonymous: carrier, Authenticated: carrier}
	})
	hub.UserAgent = "drtopo/" + version.String()
	return hub, nil
}

// loadKubeconfig needs none unless one was asked for: the service may want no token.
func (r *remote) loadKubeconfig() (*rest.Config, error) {
	config, err := r.hubConfig()
	switch {
	case err == nil:
		r.tokenAdvice = "the kubeconfig has no token, and a client certificate cannot be passed on: log in with oc, " +
			"give --token, or use --direct"
		return config, nil
	case r.kubeconfig != "" || r.context != "":
		return nil, fmt.Errorf("load kubeconfig: %w", err)
	case clientcmd.IsEmptyConfig(err):
		r.tokenAdvice = "there is no kubeconfig: log in to the hub, or give --token"
	default:
		r.tokenAdvice = "the kubeconfig cannot be used: " + err.Error()
	}
	return &rest.Config{}, nil
}

func (r *remote) roots(hub *rest.Config) (*x509.CertPool, error) {
	roots, err := x509.SystemCertPool()
	if err != nil {
		roots = x509.NewCertPool()
	}
	roots.AppendCertsFromPEM(hub.CAData)
	for _, path := range []string{hub.CAFile, r.authority} {
		if path == "" {
			continue
		}
		certificates, err := os.ReadFile(path) // The user names the file.
		if err != nil {
			return nil, err
		}
		if !roots.AppendCertsFromPEM(certificates) {
			return nil, fmt.Errorf("%s holds no PEM certificate", path)
		}
	}
	return roots, nil
}

// withToken takes from the kubeconfig a token, its file or its plugin, and whom to act as. No key or password leaves
// it.
func (r *remote) withToken(hub *rest.Config, carrier http.RoundTripper) (http.RoundTripper, error) {
	config := &rest.Config{BearerToken: strings.TrimSpace(r.token)}
	if r.token == "" {
		config = rest.CopyConfig(hub)
		config.Username, config.Password = "", ""
	}
	hasToken := config.BearerToken != "" || config.BearerTokenFile != ""
	if hasToken || config.ExecProvider != nil || config.AuthProvider != nil {
		r.tokenAdvice = "log in to the hub again, or choose its context with --context"
	}
	return rest.HTTPWrappersForConfig(config, carrier)
}

func explainCertificate(err error) error {
	if _, unknown := errors.AsType[x509.UnknownAuthorityError](err); unknown {
		return fmt.Errorf("%w; give its authority with --certificate-authority", err)
	}
	return err
}

// warningRelay passes on each of the service's warnings once.
type warningRelay struct {
	http.RoundTripper
	tell func(string)
	told sync.Map
}

func (w *warningRelay) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := w.RoundTripper.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	warnings, _ := utilnet.ParseWarningHeaders(response.Header["Warning"]) // One that is malformed is not ours.
	for _, warning := range warnings {
		if _, isRepeat := w.told.LoadOrStore(warning.Text, true); !isRepeat {
			w.tell("warning: " + warning.Text)
		}
	}
	return response, nil
}
