package collector

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestApplicationsThatAreListedBeforeTheFirstHeartbeatAfterAnOutage(t *testing.T) {
	now := story.Noon
	lastHeartbeat := now.Add(-time.Hour)
	stored := facts.ByOwner(story.Fleet(story.Policy("a", "b", "5m")))
	for name, c := range map[string]struct {
		synced time.Time
		want   api.RPO
	}{
		"a fresh sync is on time":          {now.Add(-time.Minute), api.RPOMet},
		"the outage is no lag":             {lastHeartbeat.Add(-time.Minute), api.RPOMet},
		"a lag from before it stays":       {lastHeartbeat.Add(-11 * time.Minute), api.RPOWarning},
		"a clock may be a little ahead":    {now.Add(time.Minute), api.RPOMet},
		"a time far ahead is not evidence": {now.Add(time.Hour), api.RPOUnknown},
	} {
		l := &leader{clock: newClock(), stored: stored}
		app := &inventory.Application{Namespace: "apps", Name: "shop", Policy: "policy-a-b", LastSyncTime: &c.synced,
			Capture: &inventory.Capture{}}
		timed := l.timed(facts.PlacementControls.OwnerOf(app.Namespace, app.Name), []inventory.Fact{app},
			&round{now: now, moment: lastHeartbeat})
		require.Equal(t, c.want, timed[0].(*inventory.Application).RPO, name)
	}
}
