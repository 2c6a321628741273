package access

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	// oauthPrefix begins both an OpenShift token and the name of its object, which goes on with a hash of the rest.
	oauthPrefix = "sha256~"

	ownOAuthTokens = "oauth.openshift.io/v1/useroauthaccesstokens/"
	allOAuthTokens = "oauth.openshift.io/v1/oauthaccesstokens/"
)

// oauthExpiry asks when one of OpenShift's opaque tokens expires, in Unix seconds. It is nil if the token is of
// another kind or never expires, or if the hub will not tell.
func (h *hub) oauthExpiry(ctx context.Context, token string) (*float64, error) {
	secret, isOAuth := strings.CutPrefix(token, oauthPrefix)
	if !isOAuth {
		return nil, nil
	}
	hash := sha256.Sum256([]byte(secret))
	name := oauthPrefix + base64.RawURLEncoding.EncodeToString(hash[:])
	// The inactivity timeout is left out: it moves with each use, and a caller who is here is not idle.
	var object struct {
		Metadata  struct{ CreationTimestamp metav1.Time }
		ExpiresIn int64
	}
	isUntold := func(err error) bool { return apierrors.IsForbidden(err) || apierrors.IsNotFound(err) }
	err := h.call(ctx, h.known, &credentials{token: token}, http.MethodGet, ownOAuthTokens+name, &object)
	if isUntold(err) { // A token with narrow scopes may not read itself.
		err = h.call(ctx, h.known, nil, http.MethodGet, allOAuthTokens+name, &object)
	}
	switch {
	case err != nil && !isUntold(err):
		return nil, err
	case isUntold(err) || object.ExpiresIn <= 0:
		return nil, nil
	}
	return new(float64(object.Metadata.CreationTimestamp.Unix() + object.ExpiresIn)), nil
}
