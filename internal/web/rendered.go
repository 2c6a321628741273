package web

import (
	"bufio"
	"bytes"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/gzip"
)

const (
	// worthCompressing is what TCP sends before it waits for a reply. Below it, a narrow answer goes out as it is.
	worthCompressing = 14_000
	// maxBuffered is the largest list that is kept as text. A larger one is encoded again as it is sent.
	maxBuffered = 4 << 20
	// maxScratch is the largest buffer that is used again.
	maxScratch = 1 << 20
	// maxStreamText caps the count of the text that a stream keeps alive after the facts have changed. That is up to
	// its length, but the longest lists mostly repeat the same text.
	maxStreamText = 16 << 20
	// compressorBytes is what a gzipped stream takes for each caller: a compressor, and the buffers.
	compressorBytes = 2 << 20
	// socketBuffered is what net/http takes from a handler without waiting for the caller.
	socketBuffered = 2 << 10
)

// Shared by all answers, since each allocation shows in the cost of a small one.
var (
	cacheControl = []string{"private, no-cache"}
	vary         = []string{"Accept-Encoding, Authorization"}
)

// scratchBuffers spare each body the garbage of growing, which is several times its size.
var scratchBuffers = sync.Pool{New: func() any { return new([]byte) }}

// rendered is a whole answer, ready to be sent to any number of callers.
type rendered struct {
	header http.Header
	status int
	etag   string
	length int
	hash   xxhash.Digest
	// untagged are left out of the hash, in this order. Each comes within one write.
	untagged [][]byte
	// One of body and stream is set.
	body   []byte
	stream *streamedBody

	compress   sync.Once
	compressed []byte
}

// streamedBody gives the same bytes each time.
type streamedBody struct {
	writeTo func(io.Writer) error
	memory  int
}

func render(handler http.Handler, r *http.Request) *rendered {
	answer := &rendered{header: http.Header{}, status: http.StatusOK}
	answer.hash.Reset()
	e := exchangeOf(r.Context())
	// The time moves each second, and the header Collected-At has it for a 304.
	if e.age.Current && e.age.CollectedAt != nil && traitsOf[routeOf(r)].ticks {
		answer.untagged = [][]byte{[]byte(`"collectedAt":"` + e.age.CollectedAt.Format(time.RFC3339Nano) + `"`)}
	}
	// The revision moves with clusters that are hidden too. A caller who can watch from it needs the newest.
	if !e.caller.SeesAll() && e.snapshot != nil {
		answer.untagged = append(answer.untagged, []byte(`"revision":"`+e.snapshot.Revision.String()+`"`))
	}
	scratch := scratchBuffers.Get().(*[]byte)
	answer.body = (*scratch)[:0]
	handler.ServeHTTP(answer, r)
	if cap(answer.body) <= maxScratch {
		*scratch, answer.body = answer.body, bytes.Clone(answer.body)
		scratchBuffers.Put(scratch)
	}
	if answer.length <= maxBuffered {
		answer.stream = nil
	}
	// The tag is of the content, so it holds across replicas, and tells nothing that the content does not.
	// It is weak because it stands for the gzipped bytes too.
	answer.etag = `W/"` + strconv.FormatUint(answer.hash.Sum64(), 36) + `"`
	return answer
}

func (a *rendered) Header() http.Header    { return a.header }
func (a *rendered) WriteHeader(status int) { a.status = status }

func (a *rendered) Write(chunk []byte) (int, error) {
	a.length += len(chunk)
	if a.stream != nil && a.length > maxBuffered {
		a.body = nil
	} else {
		if a.length > cap(a.body) {
			a.body = slices.Grow(a.body, len(a.body)+len(chunk)) // By itself, append grows a large one by a quarter.
		}
		a.body = append(a.body, chunk...)
	}
	rest := chunk
	for _, untagged := range a.untagged {
		if before, after, found := bytes.Cut(rest, untagged); found {
			_, _ = a.hash.Write(before) // A hash takes all.
			rest = after
		}
	}
	_, _ = a.hash.Write(rest)
	return len(chunk), nil
}

// memory is what the answer holds beside its snapshot.
func (a *rendered) memory() int {
	if a.stream != nil {
		return a.stream.memory
	}
	return cap(a.body)
}

// keepsFleetAlive counts, for a stream, the past fleet that its items point into.
func (a *rendered) keepsFleetAlive() {
	if a.stream != nil {
		a.stream.memory += largeBytesPerCaller
	}
}

// holder asks for leave to keep a body in memory until the caller has read it.
type holder func(body any, size int) (release func(), err error)

func (a *rendered) hold(r *http.Request, isGzipped bool, hold holder) (release func(), err error) {
	releaseBody, err := hold(a, max(a.memory(), min(a.length, maxStreamText)))
	if err != nil || a.stream == nil || !isGzipped {
		return releaseBody, err
	}
	releaseCompressor, err := hold(r, compressorBytes)
	if err != nil {
		releaseBody()
		return nil, err
	}
	return func() {
		releaseCompressor()
		releaseBody()
	}, nil
}

func (a *rendered) send(w http.ResponseWriter, r *http.Request, narrow bool, hold holder) {
	isOK := a.status == http.StatusOK
	isUnchanged := isOK && holdsTag(r.Header["If-None-Match"], a.etag)
	isGzipped := isOK && (!narrow || a.length >= worthCompressing) && acceptsGzip(r.Header.Get("Accept-Encoding"))
	if !isUnchanged && a.length > socketBuffered {
		release, err := a.hold(r, isGzipped, hold)
		if err != nil {
			fail(w, r, err)
			return
		}
		defer release()
	}
	header := w.Header()
	maps.Copy(header, a.header)
	if isOK {
		header["Etag"], header["Cache-Control"], header["Vary"] = []string{a.etag}, cacheControl, vary
	}
	switch {
	case isUnchanged:
		w.WriteHeader(http.StatusNotModified)
	case isGzipped:
		header.Set("Content-Encoding", "gzip")
		a.sendGzipped(w)
	default:
		header.Set("Content-Length", strconv.Itoa(a.length))
		w.WriteHeader(a.status)
		a.writeTo(w)
	}
}

// writeTo fails only if the caller has gone.
func (a *rendered) writeTo(out io.Writer) {
	if a.stream == nil {
		_, _ = out.Write(a.body)
		return
	}
	buffered := bufio.NewWriterSize(out, smallAnswer)
	_ = a.stream.writeTo(buffered)
	_ = buffered.Flush()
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

func (a *rendered) sendGzipped(w http.ResponseWriter) {
	if a.stream != nil {
		a.gzipTo(w)
		return
	}
	a.compress.Do(func() {
		var buffer bytes.Buffer
		a.gzipTo(&buffer)
		a.compressed = buffer.Bytes()
	})
	w.Header().Set("Content-Length", strconv.Itoa(len(a.compressed)))
	_, _ = w.Write(a.compressed)
}

func (a *rendered) gzipTo(out io.Writer) {
	writer := gzipWriters.Get().(*gzip.Writer)
	defer gzipWriters.Put(writer)
	writer.Reset(out)
	a.writeTo(writer)
	_ = writer.Close()
	writer.Reset(nil) // The pool must not keep the output alive.
}
