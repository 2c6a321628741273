package rest

import (
	"bytes"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/gzip"
)

// worthCompressing is about one packet. Below it, a narrow answer goes out as it is.
const worthCompressing = 1400

// Shared by all answers, since each allocation shows in the cost of a small one.
var (
	cacheControl = []string{"private, no-cache"}
	vary         = []string{"Accept-Encoding, Authorization"}
)

// rendered is a whole answer, ready to be sent to any number of callers.
type rendered struct {
	header http.Header
	status int
	body   []byte
	etag   string

	compress   sync.Once
	compressed []byte
}

func render(handler http.Handler, r *http.Request) *rendered {
	answer := &rendered{header: http.Header{}, status: http.StatusOK}
	handler.ServeHTTP(answer, r)
	// The tag is of the content, so it holds across replicas and unrelated revisions, and tells nothing that the content does not.
	// It is weak because it stands for the gzipped bytes too.
	answer.etag = `W/"` + strconv.FormatUint(xxhash.Sum64(answer.body), 36) + `"`
	return answer
}

func (a *rendered) Header() http.Header    { return a.header }
func (a *rendered) WriteHeader(status int) { a.status = status }

func (a *rendered) Write(chunk []byte) (int, error) {
	a.body = append(a.body, chunk...)
	return len(chunk), nil
}

func (a *rendered) send(w http.ResponseWriter, r *http.Request, narrow bool) {
	header, body := w.Header(), a.body
	maps.Copy(header, a.header)
	if a.status == http.StatusOK {
		header["Etag"], header["Cache-Control"], header["Vary"] = []string{a.etag}, cacheControl, vary
		if holdsTag(r.Header["If-None-Match"], a.etag) {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		if (!narrow || len(body) >= worthCompressing) && acceptsGzip(r.Header.Get("Accept-Encoding")) {
			header.Set("Content-Encoding", "gzip")
			body = a.gzipped()
		}
	}
	header.Set("Content-Length", strconv.Itoa(len(body)))
	w.WriteHeader(a.status)
	_, _ = w.Write(body)
}

func holdsTag(ifNoneMatch []string, etag string) bool {
	for _, tags := range ifNoneMatch {
		if tags == "*" || strings.Contains(tags, strings.TrimPrefix(etag, "W/")) {
			return true
		}
	}
	return false
}

func acceptsGzip(acceptEncoding string) bool {
	for coding := range strings.SplitSeq(strings.ToLower(acceptEncoding), ",") {
		if name, weight, weighted := strings.Cut(coding, ";"); strings.TrimSpace(name) == "gzip" {
			return !weighted || strings.ContainsAny(weight, "123456789")
		}
	}
	return false
}

var gzipWriters = sync.Pool{New: func() any {
	writer, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // The level is valid.
	return writer
}}

func (a *rendered) gzipped() []byte {
	a.compress.Do(func() {
		var buffer bytes.Buffer
		writer := gzipWriters.Get().(*gzip.Writer)
		defer gzipWriters.Put(writer)
		writer.Reset(&buffer)
		_, _ = writer.Write(a.body) // A Buffer takes all.
		_ = writer.Close()
		a.compressed = buffer.Bytes()
	})
	return a.compressed
}
