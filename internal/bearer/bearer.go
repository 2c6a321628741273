// Package bearer keeps a bearer token from servers that must not get it. It imports nothing of this project.
package bearer

import (
	"net/http"
	"net/netip"
	"net/url"
)

// MayReach reports whether a token may ever go to an address: over TLS, or to loopback.
func MayReach(address *url.URL) bool {
	// In any other spelling, "localhost" would go through the environment's proxy.
	ip, err := netip.ParseAddr(address.Hostname())
	return address.Scheme == "https" || address.Hostname() == "localhost" || err == nil && ip.IsLoopback()
}

// Transport lets a token go over plain HTTP only straight to loopback, and only after a 401, so that a port which is
// open to all never sees it. It decides anew for each request, and so for each redirect.
type Transport struct {
	// Anonymous adds no token. Authenticated adds one, or passes on the request's.
	Anonymous, Authenticated http.RoundTripper
}

// RoundTrip implements http.RoundTripper.
func (t Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Scheme == "https" {
		return t.Authenticated.RoundTrip(request)
	}
	anonymous := request.Clone(request.Context())
	anonymous.Header.Del("Authorization")
	response, err := t.Anonymous.RoundTrip(anonymous)
	if err != nil || response.StatusCode != http.StatusUnauthorized || !MayReach(request.URL) || t.isProxied(request) {
		return response, err
	}
	again := request.Clone(request.Context())
	if request.Body != nil && request.Body != http.NoBody {
		if request.GetBody == nil {
			return response, nil
		}
		again.Body, err = request.GetBody()
	}
	_ = response.Body.Close() // It was only read.
	if err != nil {
		return nil, err
	}
	return t.Authenticated.RoundTrip(again)
}

func (t Transport) isProxied(request *http.Request) bool {
	carrier, ok := t.Anonymous.(*http.Transport)
	if !ok || carrier.Proxy == nil {
		return false
	}
	proxy, err := carrier.Proxy(request)
	return proxy != nil || err != nil
}
