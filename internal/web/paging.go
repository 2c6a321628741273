package web

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/pkg/store"
)

const (
	defaultLimit = 500
	// tokenWindow makes a token expire when the caller's rights are not known as a whole, and so cannot be bound into
	// it.
	tokenWindow = 5 * time.Minute
)

var errBadToken = badParameter("continue", "it is not a token that this service gave out")

// continuation says where the next page of a list starts.
type continuation struct {
	revision store.Revision
	// offset counts the items on earlier pages. For the change feed it is the total, and after is the place.
	offset int
	after  store.Cursor
}

// A token reads revision~offset~after~question~signature. The signature covers the caller's rights, and keeps
// a caller who may not see the past from naming an old revision.
const tokenSeparator = "~"

func (s *server) writeContinuation(e *exchange, next continuation) *string {
	var after string
	if next.after != (store.Cursor{}) {
		after = next.after.String()
	}
	payload := strings.Join([]string{next.revision.String(), strconv.Itoa(next.offset), after, e.question()},
		tokenSeparator)
	return new(payload + tokenSeparator + s.sign(e, payload, time.Now()))
}

func parseToken(token string) (resume continuation, question, signature string, err error) {
	parts := strings.Split(token, tokenSeparator)
	if len(parts) != 5 {
		return resume, "", "", errBadToken
	}
	cursor, revisionErr := store.ParseCursor(parts[0])
	offset, offsetErr := strconv.ParseUint(parts[1], 10, 31)
	resume = continuation{revision: cursor.Revision, offset: int(offset)}
	if parts[2] != "" {
		resume.after, err = store.ParseCursor(parts[2])
	}
	if revisionErr != nil || offsetErr != nil || err != nil {
		return continuation{}, "", "", errBadToken
	}
	return resume, parts[3], parts[4], nil
}

func (s *server) readContinuation(e *exchange, token string) (continuation, error) {
	resume, question, signature, err := parseToken(token)
	signedAt := func(at time.Time) bool {
		return hmac.Equal([]byte(signature), []byte(s.sign(e, strings.TrimSuffix(token, tokenSeparator+signature), at)))
	}
	switch {
	case err != nil:
		return resume, err
	case question != e.question():
		return resume, badParameter("continue", "the token belongs to another route or to other filters")
	case !signedAt(time.Now()) && !signedAt(time.Now().Add(-tokenWindow)):
		return resume, problem(http.StatusGone,
			"the continue token has expired, or was made for other rights, or by a database that was lost or "+
				"rebuilt: list again")
	}
	return resume, nil
}

// question identifies the list apart from its paging.
func (e *exchange) question() string {
	filters := maps.Clone(e.query)
	delete(filters, "limit")
	delete(filters, "continue")
	return strconv.FormatUint(xxhash.Sum64String(e.request.URL.Path+"?"+filters.Encode()), 36)
}

func (s *server) sign(e *exchange, payload string, at time.Time) string {
	var key string
	if s.History != nil {
		key = s.History.SigningKey()
	}
	rights := e.caller.Fingerprint()
	if rights == "" {
		rights = e.caller.Name + at.UTC().Truncate(tokenWindow).String()
	}
	rights += e.applicationRights()
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(payload + tokenSeparator + rights))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:16])
}

func pageOf[T any](ctx context.Context, s *server, l listing[T], items []T, limit *int) list[T] {
	e := exchangeOf(ctx)
	items = l.arrange(items, e.query)
	start := min(e.resume.offset, len(items))
	end := min(start+ptr.Deref(limit, defaultLimit), len(items))
	page := continued(s, e, items[start:end], len(items))
	if page.Continue != nil && !e.caller.SeesAll() {
		// The token in an answer that is kept on a 304 must still be accepted, and lead to the same pages.
		signature := s.sign(e, fmt.Sprint(start, "-", end), time.Now())
		page.taggedAs = &list[T]{Items: items, Continue: &signature}
	}
	return page
}

// continued makes a page of the items that start at the request's offset, with a token if more follow.
func continued[T any](s *server, e *exchange, items []T, total int) list[T] {
	page := list[T]{Items: items, Revision: e.snapshot.Revision.String(), Total: total}
	if end := e.resume.offset + len(items); end < total {
		page.Continue = s.writeContinuation(e, continuation{revision: e.snapshot.Revision, offset: end})
		if s.History != nil {
			s.History.Pin(e.snapshot)
		}
	}
	return page
}
