package web

import (
	"bytes"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"
)

// maxAnswer bounds one body as it is sent, and with it the memory of an answer that is being made.
const maxAnswer = 64 << 20

var errAnswerTooLarge = problem(http.StatusBadRequest,
	"the answer is larger than the limit of %d MiB: accept gzip, or ask for smaller pages", maxAnswer>>20)

// compressed fails only for an invalid option.
var compressed, _ = gzhttp.NewWrapper(gzhttp.CompressionLevel(gzip.BestSpeed), gzhttp.EnableZstd(false))

// rendered is a whole answer, ready to be sent to any number of callers with the same Accept-Encoding. It is
// compressed already, so that a caller who does not read holds no compressor.
type rendered struct {
	header     http.Header
	status     int
	etag       string
	body       blocks
	isTooLarge bool
}

func (a *rendered) Header() http.Header    { return a.header }
func (a *rendered) WriteHeader(status int) { a.status = status }

func (a *rendered) Write(chunk []byte) (int, error) {
	if a.body.Len()+len(chunk) > maxAnswer {
		a.isTooLarge = true
		return 0, errAnswerTooLarge
	}
	a.body.add(chunk)
	return len(chunk), nil
}

func render(handler http.Handler, r *http.Request) *rendered {
	answer, tag := &rendered{header: http.Header{}, status: http.StatusOK}, newTagger(r)
	compressed(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		tag.ResponseWriter = w
		handler.ServeHTTP(tag, r)
	})).ServeHTTP(answer, r)
	if answer.isTooLarge {
		answer = &rendered{header: http.Header{}}
		fail(answer, r, errAnswerTooLarge)
	}
	// The tag is of the content, so it holds across replicas, and tells nothing that the content does not.
	// It is weak because it stands for the gzipped bytes too.
	answer.etag = `W/"` + strconv.FormatUint(tag.hash.Sum64(), 36) + `"`
	return answer
}

// tagger hashes a body on its way to the compressor.
type tagger struct {
	http.ResponseWriter
	hash *xxhash.Digest
	// untagged are left out of the hash, in this order. Each comes within one write.
	untagged [][]byte
}

func newTagger(r *http.Request) *tagger {
	e, t := exchangeOf(r.Context()), &tagger{hash: xxhash.New()}
	// The time moves each second, and the header Collected-At has it for a 304.
	if e.age.Current && e.age.CollectedAt != nil && !e.traits.steady {
		t.untagged = [][]byte{[]byte(`"collectedAt":"` + e.age.CollectedAt.Format(time.RFC3339Nano) + `"`)}
	}
	// The revision moves with clusters that are hidden too. A caller who can watch from it needs the newest.
	if !e.caller.SeesAll() && e.snapshot != nil {
		t.untagged = append(t.untagged, []byte(`"revision":"`+e.snapshot.Revision.String()+`"`))
	}
	return t
}

func (t *tagger) Write(chunk []byte) (int, error) {
	rest := chunk
	for _, untagged := range t.untagged {
		if before, after, found := bytes.Cut(rest, untagged); found {
			_, _ = t.hash.Write(before) // A hash takes all.
			rest = after
		}
	}
	_, _ = t.hash.Write(rest)
	return t.ResponseWriter.Write(chunk)
}

// send counts the body against the caller until it has been read.
func (s *server) send(w http.ResponseWriter, r *http.Request, a *rendered) {
	isOK := a.status == http.StatusOK
	isUnchanged := isOK && holdsTag(r.Header["If-None-Match"], a.etag)
	if !isUnchanged {
		release, err := s.inFlight.hold(exchangeOf(r.Context()).callerName(), a, a.body.Len())
		if err != nil {
			fail(w, r, err)
			return
		}
		defer release()
	}
	header := w.Header()
	maps.Copy(header, a.header)
	if isOK {
		header.Set("ETag", a.etag)
		header.Set("Cache-Control", "private, no-cache")
		header.Set("Vary", "Accept-Encoding, Authorization")
	}
	if isUnchanged {
		header.Del("Content-Encoding")
		w.WriteHeader(http.StatusNotModified)
		return
	}
	header.Set("Content-Length", strconv.Itoa(a.body.Len()))
	w.WriteHeader(a.status)
	_ = a.body.writeTo(w) // It fails only if the caller has gone.
}

func holdsTag(ifNoneMatch []string, etag string) bool {
	for _, tags := range ifNoneMatch {
		if tags == "*" || strings.Contains(tags, strings.TrimPrefix(etag, "W/")) {
			return true
		}
	}
	return false
}
