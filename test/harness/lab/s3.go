package lab

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"
	"github.com/stretchr/testify/require"
)

const bucket = "ramen"

// store is an S3 server on loopback, in memory. It takes any credentials.
type store struct {
	address string
	backend *s3mem.Backend
}

func startStore(t *testing.T, isUp func() bool) *store {
	backend := s3mem.New()
	require.NoError(t, backend.CreateBucket(bucket))
	s3 := gofakes3.New(backend).Server()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isUp() {
			s3.ServeHTTP(w, r)
		} else {
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	}))
	t.Cleanup(server.Close)
	return &store{server.Listener.Addr().String(), backend}
}

func (s *store) put(key, content string) error {
	_, err := s.backend.PutObject(bucket, key, nil, strings.NewReader(content), int64(len(content)), nil)
	return err
}

func (s *store) get(key string) (string, error) {
	found, err := s.backend.GetObject(bucket, key, nil)
	if err != nil {
		return "", err
	}
	defer found.Contents.Close()
	content, err := io.ReadAll(found.Contents)
	return string(content), err
}
