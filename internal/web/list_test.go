package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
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

func TestALargeListIsTheSameInEachEncoding(t *testing.T) {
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

	const all = "?linkPairs=1000"
	whole := get(all, nil)
	require.Greater(t, whole.Body.Len(), 4<<20)
	require.Equal(t, fmt.Sprint(whole.Body.Len()), whole.Header().Get("Content-Length"))
	unchanged := get(all, http.Header{"If-None-Match": {whole.Header().Get("ETag")}, "Accept-Encoding": {"gzip"}})
	require.Equal(t, http.StatusNotModified, unchanged.Code)
	unzipped, err := gzip.NewReader(get(all, http.Header{"Accept-Encoding": {"gzip"}}).Body)
	require.NoError(t, err)
	again, err := io.ReadAll(unzipped)
	require.NoError(t, err)
	require.True(t, whole.Body.String() == string(again))

	for query, listed := range map[string]int{
		all + "&limit=1": pairs, "?limit=1": 10, "?linkPairs=2": 2, "?linkPairs=0": 0,
	} {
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

func TestAnAnswerIsBoundedAsItIsSent(t *testing.T) {
	items := slices.Repeat([]string{strings.Repeat("x", 1<<20)}, maxAnswer>>20)
	handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := (list[string]{Items: items}).visit(w); err != nil {
			fail(w, r, err)
		}
	})
	ctx := context.WithValue(t.Context(), exchangeKey{}, &exchange{caller: access.Unrestricted})
	request := httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil)
	refused := render(handler, request)
	require.Equal(t, http.StatusBadRequest, refused.status)
	require.Contains(t, refused.body.String(), "limit of 64 MiB")

	request.Header.Set("Accept-Encoding", "gzip")
	require.Equal(t, http.StatusOK, render(handler, request).status)
}
