package access

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
)

// scopesExtra holds the scopes of an OpenShift token.
const scopesExtra = "scopes.authorization.openshift.io"

// identity is the result of a token review.
type identity struct {
	name string
	// scoped marks a token that has fewer rights than its user.
	scoped bool
	// expires is the token's own expiry in Unix seconds, or nil if it cannot be read.
	expires *float64
}

func (i identity) bytes() int { return bytesOf(i.name) }

func (i identity) expiredAt(now time.Time) bool {
	return i.expires != nil && float64(now.UnixMilli())/1000 >= *i.expires
}

func (r *Reviewer) authenticate(ctx context.Context, token string) (identity, error) {
	key := credentials{token: token}.key()
	who, err := r.identities.get(ctx, key, func(ctx context.Context) (identity, error) {
		if before, isKnown := r.identities.results.Get(key); isKnown {
			return r.reviewToken(ctx, r.hub.known, token, before.result.expires)
		}
		return r.reviewToken(ctx, r.hub.unknown, token, nil)
	})
	if who.expiredAt(r.hub.availability.now()) {
		return identity{}, ErrUnauthenticated
	}
	return who, err
}

// reviewToken takes the token's expiry if that is known already, since it never changes.
func (r *Reviewer) reviewToken(ctx context.Context, within budget, token string, expires *float64) (identity, error) {
	review := authenticationv1.TokenReview{Spec: authenticationv1.TokenReviewSpec{Token: token}}
	err := r.hub.call(ctx, within, nil, http.MethodPost, tokenReviews, &review)
	if err != nil {
		return identity{}, err
	}
	user := review.Status.User
	if !review.Status.Authenticated || user.Username == "system:anonymous" {
		return identity{}, ErrUnauthenticated
	}
	expires = cmp.Or(expires, readExpiry(token))
	if expires == nil && r.hub.availability.grace > 0 {
		expires, err = r.hub.oauthExpiry(ctx, token)
	}
	scopes, scoped := user.Extra[scopesExtra]
	return identity{user.Username, scoped && !slices.Contains(scopes, "user:full"), expires}, err
}

// readExpiry reads a JWT's exp. It checks no signature: the hub has done so, and exp can only shorten our trust.
func readExpiry(token string) *float64 {
	parts := strings.SplitN(token, ".", 4)
	if len(parts) != 3 {
		return nil
	}
	payload, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(parts[1], "="))
	if err != nil {
		return nil
	}
	var claims struct {
		Expiry json.Number `json:"exp"` // It also takes a number in quotes, as some issuers write it.
	}
	if err := json.Unmarshal(payload, &claims); err != nil {
		return nil
	}
	seconds, err := claims.Expiry.Float64()
	if err != nil {
		return nil
	}
	return &seconds
}
