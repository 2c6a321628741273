package client_test

import (
	"log"
	"net/http/httptest"
	"time"

	"github.com/odf-topology/odf-topology/internal/web"
	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/pkg/store"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// sampleService runs the real routes over a small fixed fleet.
func sampleService() (address string, stop func()) {
	snapshot := &replica.Snapshot{Revision: store.Revision{Number: 1}, Fleet: story.Fleet(
		story.MCO(story.Version), story.Provider("east", "hosted-1"), story.Provider("west", "hosted-2").
			With(story.At("4.20.4-rhodf")),
		story.Plain("hosted-1"), story.Plain("hosted-2"),
	)}
	handler, err := web.New(web.Options{Current: func() (*replica.Snapshot, *time.Time) { return snapshot, nil }})
	if err != nil {
		log.Fatal(err)
	}
	server := httptest.NewServer(handler)
	return server.URL, server.Close
}
