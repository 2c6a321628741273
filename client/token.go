package client

import (
	"fmt"
	"net/http"
	"net/netip"
)

// do sends a request, with the token where that is safe. Plain HTTP gets it only straight to loopback, and only after
// a 401, so that a port which is open to all never sees it.
func (c *Client) do(request *http.Request) (*http.Response, error) {
	if c.config.Token == nil {
		return c.doAsItIs(request)
	}
	if request.URL.Scheme != "https" {
		response, err := c.doAsItIs(request.Clone(request.Context()))
		if err != nil || response.StatusCode != http.StatusUnauthorized {
			return response, err
		}
		defer response.Body.Close()
		if !c.staysOnLoopback(request) {
			return nil, fmt.Errorf("%w; no token was sent, since one goes only over https or straight to loopback",
				refusal(response))
		}
	}
	token, err := c.config.Token(request.Context())
	if err != nil {
		return nil, fmt.Errorf("get a token: %w", err)
	}
	request.Header.Set("Authorization", "Bearer "+token)
	return c.doAsItIs(request)
}

func (c *Client) doAsItIs(request *http.Request) (*http.Response, error) {
	response, err := c.http.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return response, nil
}

func (c *Client) staysOnLoopback(request *http.Request) bool {
	if carrier, ok := c.config.Transport.(*http.Transport); ok && carrier.Proxy != nil {
		if proxy, err := carrier.Proxy(request); proxy != nil || err != nil {
			return false
		}
	}
	// In any other spelling, "localhost" would go through the environment's proxy.
	ip, err := netip.ParseAddr(request.URL.Hostname())
	return request.URL.Hostname() == "localhost" || err == nil && ip.IsLoopback()
}
