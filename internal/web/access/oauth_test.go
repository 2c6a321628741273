//go:build integration

package access

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"path"
	"strings"
	"time"
)

const (
	oauthToken     = "sha256~opaque"
	oauthTokenName = "sha256~bSKYhMEmi7CrMtjaMV0P5S-RRyKL2DCje8n7KKlUlA0"
	oauthTokenLeft = 10 * time.Minute
)

var oauthCaller = http.Header{"Authorization": {"Bearer " + oauthToken}}

// playOpenShift has the hub take oauthToken for a service account's. Its object is served as one resource, and any
// other gives a status.
func (s *scene) playOpenShift(readable string, otherwise int) {
	account, created := s.token("oauth"), s.clock.Now().Add(-time.Hour)
	s.proxy.Set(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		resource, isOAuth := strings.CutPrefix(path.Dir(r.URL.Path), "/apis/oauth.openshift.io/v1/")
		isCaller := r.Header.Get("Authorization") == oauthCaller.Get("Authorization")
		switch {
		case !isOAuth:
			body, _ := io.ReadAll(r.Body)
			body = bytes.ReplaceAll(body, []byte(oauthToken), []byte(account))
			r.Body, r.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
			r.Header.Set("Authorization", strings.Replace(r.Header.Get("Authorization"), oauthToken, account, 1))
			server.ServeHTTP(w, r)
		case resource == readable && path.Base(r.URL.Path) == oauthTokenName &&
			isCaller == (resource == "useroauthaccesstokens") && r.Header.Get("Impersonate-User") == "":
			w.Header().Set("Content-Type", "application/json")
			_, _ = fmt.Fprintf(w, `{"metadata": {"creationTimestamp": %q}, "expiresIn": %.0f}`,
				created.Format(time.RFC3339), (time.Hour + oauthTokenLeft).Seconds())
		default:
			w.WriteHeader(otherwise)
		}
	})
}

func oauthTokenExpires(s *scene, readable string) {
	s.playOpenShift(readable, http.StatusForbidden)
	s.admits(asTenant(oauthCaller))
	s.playOpenShift("", http.StatusInternalServerError) // The expiry is asked for once.
	s.pass(TrustFor)
	s.admits(oauthCaller)

	s.answer(http.StatusBadGateway, "")
	s.pass(oauthTokenLeft - TrustFor - 2*time.Second)
	s.admits(oauthCaller)
	s.pass(2 * time.Second)
	s.refuses(oauthCaller, ErrUnauthenticated)
}

func untoldExpiry(s *scene) {
	s.playOpenShift("", http.StatusNotFound)
	s.admits(oauthCaller)
	s.answer(http.StatusBadGateway, "")
	s.pass(testGrace - time.Second)
	s.admits(oauthCaller)
}

func failedExpiry(s *scene) {
	s.playOpenShift("", http.StatusServiceUnavailable)
	s.refuses(oauthCaller, ErrUnchecked)
}
