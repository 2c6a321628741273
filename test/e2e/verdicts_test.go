//go:build integration

package e2e_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
)

func TestOnlyThePlantedFaultsHitTheSampleApplications(t *testing.T) {
	const withoutAgents = "[HubOperator Fencing TargetServices CephHealth Volumes]"
	eventually.Holds(t, func(t eventually.T) {
		var applications, findings []string
		for _, app := range get[api.ApplicationList](t, "/applications").Items {
			applications = append(applications,
				fmt.Sprint(app.Name, " ", app.Protection, " ", app.RPO, " ", app.Unchecked))
		}
		require.Equal(t, []string{
			"billing Protected Met []", "catalog Protected Met []", "ledger Protected NotApplicable " + withoutAgents,
			"orders Protected Met []", "payroll AtRisk NotApplicable " + withoutAgents,
			"reports Unprotected Critical [HubOperator]",
		}, applications)
		for _, finding := range get[api.FindingList](t, "/findings").Items {
			if finding.Applications > 0 || finding.Severity == api.FindingSeverityError {
				findings = append(findings, fmt.Sprint(finding.Code, " ", finding.Severity, " ", finding.Applications))
			}
		}
		require.Equal(t, []string{"SyncBehind error 1", "CannotFence warning 1"}, findings)
	})
}

func TestASyncReachesTheAnswersAndNotTheHistory(t *testing.T) {
	// The sample is older than the service, so a sync after the service's first change is not the sample's first.
	started := get[api.ChangeList](t, "/changes?kind=Application").Items[0].Time
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		synced := get[api.Application](t, "/applications/orders/orders").LastSyncTime
		require.NotNil(t, synced)
		require.True(t, synced.After(started))
	}, 90*time.Second, time.Second)
	for _, change := range get[api.ChangeList](t, "/changes?kind=Application").Items {
		require.EqualValues(t, "Added", change.Action, change.Key)
	}
}
