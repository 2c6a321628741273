package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/web/access"
	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestMain(m *testing.M) {
	story.Seed()
	goleak.VerifyTestMain(m)
}

func TestAListTooLargeToHoldIsStreamed(t *testing.T) {
	const pairs = 420
	var east, west []string
	var parts story.Parts
	for i := range pairs {
		a, b := fmt.Sprintf("east-%045d", i), fmt.Sprintf("west-%045d", i)
		east, west = append(east, a), append(west, b)
		parts = append(parts, story.Plain(a), story.Plain(b), story.Peering(a, b))
	}
	snapshot := &replica.Snapshot{
		Fleet: story.Fleet(parts, story.Provider("east", east...), story.Provider("west", west...)),
	}
	handler, err := New(Options{Current: func() (*replica.Snapshot, *time.Time) { return snapshot, nil }})
	require.NoError(t, err)
	get := func(query string, header http.Header) *httptest.ResponseRecorder {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "http://localhost/api/v1/pairs"+query,
			nil)
		request.Header = header
		answer := httptest.NewRecorder()
		handler.ServeHTTP(answer, request)
		return answer
	}

	whole := get("", nil)
	require.Greater(t, whole.Body.Len(), maxBuffered)
	require.Equal(t, fmt.Sprint(whole.Body.Len()), whole.Header().Get("Content-Length"))
	require.Equal(t, http.StatusNotModified, get("", http.Header{"If-None-Match": {whole.Header().Get("ETag")}}).Code)
	unzipped, err := gzip.NewReader(get("", http.Header{"Accept-Encoding": {"gzip"}}).Body)
	require.NoError(t, err)
	again, err := io.ReadAll(unzipped)
	require.NoError(t, err)
	require.True(t, whole.Body.String() == string(again))

	for query, listed := range map[string]int{"?limit=1": pairs, "?linkPairs=2": 2, "?linkPairs=0": 0} {
		var list api.PairList
		body := get(query, nil).Body.String()
		require.NoError(t, json.Unmarshal([]byte(body), &list))
		require.Len(t, list.Items[0].ProviderLink.Pairs, listed)
		require.Equal(t, pairs, list.Items[0].ProviderLink.PairCount)
		generated, err := json.Marshal(list)
		require.NoError(t, err)
		require.Equal(t, string(generated)+"\n", body, "a list has the bytes of the contract's type")
	}
}

func TestAStreamedBodyIsNotKeptAndStillCounts(t *testing.T) {
	megabyte := string(make([]byte, 1<<20/6)) // Each NUL is spelled in six bytes.
	items := make([]string, 20)
	for i := range items {
		items[i] = megabyte
	}
	ctx := context.WithValue(t.Context(), exchangeKey{}, &exchange{caller: access.Unrestricted})
	request := httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil)
	answer := render(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		require.NoError(t, list[string]{Items: items}.visit(w))
	}), request)
	require.Greater(t, answer.length, maxBuffered)
	require.Nil(t, answer.body)
	require.Less(t, answer.memory(), largeAnswer)

	unread := newInFlight()
	hold := func(body any, size int) (func(), error) { return unread.hold("caller", body, size) }
	for range (bytesPerCaller - maxStreamText) / compressorBytes {
		release, err := answer.hold(request.Clone(ctx), true, hold)
		require.NoError(t, err)
		t.Cleanup(release)
	}
	_, err := answer.hold(request, true, hold)
	require.ErrorContains(t, err, "unread answers", "each request has a compressor of its own")
	_, err = answer.hold(request, false, hold)
	require.NoError(t, err, "the body itself is shared")
}
