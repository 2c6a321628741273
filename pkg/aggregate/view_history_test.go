package aggregate_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/history"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

// past is a chain that is edited from Noon on, as a collector would store it.
type past struct {
	*chain
	fleet  *inventory.Fleet
	replay *history.Replay
}

func minute(n int) time.Time { return Noon.Add(time.Duration(n) * time.Minute) }

func pastOf(c *chain, period history.Period) *past {
	fleet := Fleet(c)
	return &past{c, fleet, history.NewReplay(fleet, period)}
}

func (p *past) at(n int, edit func()) {
	edit()
	next := Then(p.fleet, new(minute(n)), p.chain)
	p.replay.Step(minute(n), inventory.Diff(p.fleet.Facts(), next.Facts()))
	p.fleet = next
}

func (p *past) view() aggregate.View { return aggregate.NewView(p.fleet, aggregate.Access{}) }

func TestAFailoverIsListedWithTheLossThatWasShownLive(t *testing.T) {
	c := healthy(shape{internalStorage, Version})
	c.app.States("rto", "10m")
	p := pastOf(c, history.Period{Since: Noon, Start: Noon, Until: minute(60)})
	p.at(3, func() { c.a.DownSince = minute(2) })
	p.at(6, func() { c.app.Asked("Failover", "b") })
	live, err := p.view().At(new(minute(6)), inventory.SyncTimes{}).Impact("a")
	require.NoError(t, err)
	p.at(7, func() { c.failsOver("FailingOver", "WaitingForResourceRestore", -7*time.Minute) })
	p.at(14, func() { c.failsOver("FailedOver", "Cleaning Up", -7*time.Minute) })

	require.Equal(t, []api.RecordedAction{{
		Namespace: "apps", Name: "shop", Type: api.ActionTypeFailover, From: new("a"), To: new("b"),
		StartedAt:      minute(6),
		SecondsToServe: new(8 * 60), RecoverySeconds: new(12 * 60), DataLossSeconds: new(3 * 60), MetRTO: new(false),
		Outcome: api.ActionOutcomeSucceeded,
	}}, p.view().Actions(p.replay, nil))
	require.Equal(t, new(3*60), live.Applications[0].DataLossSeconds)
}

func TestAnActionThatWasNotSeenHasNoFigures(t *testing.T) {
	c := healthy(shape{internalStorage, Version})
	p := pastOf(c, history.Period{Since: Noon, Start: Noon, Until: minute(60),
		Gaps: []api.Gap{{From: minute(1), To: new(minute(30))}}})
	p.at(30, func() { c.failsOver("FailedOver", "Cleaning Up", -7*time.Minute) })
	require.Equal(t, []api.RecordedAction{{
		Namespace: "apps", Name: "shop", Type: api.ActionTypeFailover, From: new("a"), To: new("b"),
		StartedAt: minute(7),
		Outcome:   api.ActionOutcomeSucceeded,
	}}, p.view().Actions(p.replay, nil))
}

func TestARequestThatIsTakenBackIsAbandoned(t *testing.T) {
	c := healthy(shape{internalStorage, Version})
	p := pastOf(c, history.Period{Since: Noon, Start: Noon, Until: minute(5)})
	p.at(1, func() { c.app.Asked("Failover", "b") })
	p.at(2, func() { c.app.Asked("", "") })
	action := p.view().Actions(p.replay, nil)[0]
	require.Equal(t, api.ActionOutcomeAbandoned, action.Outcome)
	require.Nil(t, action.DataLossSeconds)
}

func TestTheAuditCountsOnlyWhatWasRecordedAsGood(t *testing.T) {
	c := healthy(shape{internalStorage, Version})
	c.policy.Set("spec.schedulingInterval", "1d").States("rpo", "25h")
	c.more = Parts{Application("fine", "a", "b").SyncedAt(Noon)}
	p := pastOf(c, history.Period{
		Since: minute(-10), Start: Noon, Until: minute(90), Gaps: []api.Gap{{From: minute(70), To: new(minute(75))}},
	})
	p.at(10, func() { c.app.SyncedAt(Noon.Add(-26 * time.Hour)) })
	p.at(30, func() { c.app.SyncedAt(minute(30)) })
	p.at(40, func() { c.b.With(cephHealth("HEALTH_ERR")) })
	p.at(50, func() { c.b.With(cephHealth("HEALTH_OK")) })

	audit, err := p.view().Audit(p.replay, nil)
	require.NoError(t, err)
	worst, best := audit.Applications[0], audit.Applications[1]
	require.Equal(t, []float64{0.75, 0.85, 0.75}, []float64{best.Covered, best.WithinRPO, best.Ready})
	require.Equal(t, []float64{0.55, 0.65, 0.75}, []float64{worst.Covered, worst.WithinRPO, worst.Ready})
	require.Equal(t, []int{6000, 900, 25 * 3600}, []int{worst.Seconds, worst.UnrecordedSeconds,
		*worst.Objectives.RPOSeconds})
	require.Nil(t, worst.LastTestedAt)
	require.Equal(t, []int{1200, 600}, []int{worst.Causes[0].Seconds, worst.Causes[1].Seconds})
	require.Contains(t, worst.Causes[0].Message, "past its objective of 1d1h")
	require.Contains(t, worst.Causes[1].Message, "HEALTH_ERR")
}

func TestTheAuditShowsNewObjectivesAndTimeWithoutDR(t *testing.T) {
	c := healthy(shape{metroStorage, Version})
	p, app := pastOf(c, history.Period{Since: Noon, Start: Noon, Until: minute(100)}), c.app
	p.at(10, func() { c.app = nil })
	p.at(90, func() { c.app = app.States("rto", "1h") })
	audit, err := p.view().Audit(p.replay, nil)
	require.NoError(t, err)
	require.InDelta(t, 0.2, audit.Applications[0].Covered, 0)
	require.Equal(t, new(minute(90)), audit.Applications[0].ObjectivesSince)
}
