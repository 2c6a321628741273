package access

import (
	"crypto/sha256"
	"errors"
	"net/http"
	"strings"
)

const maxTokenBytes = 32 << 10

// ErrBadImpersonation means Impersonate headers that name no user.
var ErrBadImpersonation = errors.New("the Impersonate headers need exactly one Impersonate-User")

// credentials are what a request presents. They go to the hub's API server and nowhere else.
type credentials struct {
	token string
	// impersonation is passed on as it is, so that the API server makes its own check.
	impersonation http.Header
}

func parseCredentials(header http.Header) (credentials, error) {
	values := header["Authorization"]
	if len(values) != 1 {
		return credentials{}, ErrUnauthenticated
	}
	scheme, token, _ := strings.Cut(strings.TrimSpace(values[0]), " ")
	token = strings.TrimLeft(token, " ")
	if !strings.EqualFold(scheme, "Bearer") || token == "" || len(token) > maxTokenBytes {
		return credentials{}, ErrUnauthenticated
	}
	for _, char := range []byte(token) {
		if char <= ' ' || char > '~' {
			return credentials{}, ErrUnauthenticated
		}
	}
	presented := credentials{token: token}
	for name, values := range header {
		if strings.HasPrefix(name, "Impersonate-") {
			if presented.impersonation == nil {
				presented.impersonation = http.Header{}
			}
			presented.impersonation[name] = values
		}
	}
	users := presented.impersonation["Impersonate-User"]
	namesOneUser := len(users) == 1 && users[0] != ""
	if presented.impersonation != nil && !namesOneUser {
		return credentials{}, ErrBadImpersonation
	}
	return presented, nil
}

func (c credentials) key() digest {
	if c.impersonation == nil {
		return sha256.Sum256([]byte(c.token))
	}
	var text strings.Builder
	text.WriteString(c.token + "\n")
	_ = c.impersonation.Write(&text) // A Builder takes all.
	return sha256.Sum256([]byte(text.String()))
}

func (c credentials) impersonatesExtras() bool {
	for name := range c.impersonation {
		if strings.HasPrefix(name, "Impersonate-Extra-") {
			return true
		}
	}
	return false
}
