//go:build ramen

// Package ramen holds the rules to the real Ramen. Each scenario breaks one thing, asks the product, fails over, and
// reads the outcome from the spokes. docs/ramen.md says how to run them.
package ramen

import (
	"flag"
	"log"
	"testing"

	"github.com/odf-topology/odf-topology/test/harness/lab"
)

var record = flag.Bool("record", false, "save each story that reaches its end in test/harness/recording")

var release lab.Release

func TestMain(m *testing.M) {
	lab.EnterSandbox()
	var err error
	if release, err = lab.FindRelease(); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// newest is the release that runs every scenario.
const newest = "4.22"

// scenario is one story. Its name is that of its recording.
type scenario struct {
	name string
	// fault says what is broken, if anything is.
	fault string
	// since is the oldest release that runs it. It is set where our rules depend on the release.
	since string
	lab   lab.Options
	app   lab.Application
	story func(*run)
}

func play(t *testing.T, scenarios []scenario) {
	t.Parallel()
	for _, s := range scenarios {
		if release.AtLeast(newest) || s.since != "" && release.AtLeast(s.since) {
			t.Run(s.name, func(t *testing.T) {
				t.Parallel()
				r := start(t, s)
				s.story(r)
				r.finish()
			})
		}
	}
}
