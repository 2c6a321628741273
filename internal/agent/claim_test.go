package agent

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/agent/spoke"
)

func TestPlanClaim(t *testing.T) {
	labelled := func(claim *spoke.Claim) *spoke.Claim {
		claim.Labelled = true
		return claim
	}
	info := new(infoIn("odf"))
	for name, c := range map[string]struct {
		claim *spoke.Claim
		info  *spoke.ConfigMap
		want  action
	}{
		"neither":                      {},
		"missing":                      {info: info, want: create},
		"ours and right":               {claim: labelled(claimOn("odf", agentManager)), info: info},
		"ours without the label":       {claim: claimOn("odf", agentManager), info: info, want: update},
		"ours after a person's edit":   {claim: labelled(claimOn("other", "kubectl")), info: info, want: update},
		"ours without odf-info":        {claim: labelled(claimOn("odf", agentManager)), want: remove},
		"another's and wrong":          {claim: claimOn("other", "kubectl"), info: info},
		"another's without odf-info":   {claim: claimOn("odf", "kubectl")},
		"labelled, but the operator's": {claim: labelled(claimOn("other", operatorManager)), info: info},
	} {
		t.Run(name, func(t *testing.T) {
			planned := planClaim(&spoke.Snapshot{ClaimsServed: true, Claim: c.claim}, c.info)
			require.Equal(t, c.want, actionOf(planned))
			if c.want == create || c.want == update {
				require.Equal(t, map[string]any{"value": "odf/odf-info"}, planned.content["spec"])
			}
		})
	}
	require.Nil(t, planClaim(&spoke.Snapshot{}, info), "a cluster without the CRD gets no claim")
}
