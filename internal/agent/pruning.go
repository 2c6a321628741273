package agent

import (
	"context"
	"log/slog"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
)

var crdOutdated = conditionCause{
	reason: v1alpha1.ReasonCRDOutdated,
	message: "The hub's StorageReport CRD is older than the agent, and drops part of the report. " +
		"Apply the CRD of the agent's release on the hub.",
}

// pruning tracks what the hub's CRD drops from the report. Helm upgrades no CRD, so it can be older than the agent.
// The agent has no right to read it, and learns from what the hub returns for a write or a dry run.
type pruning struct {
	// recheckAfter is how long a dry run's answer is used, and so how long an upgrade of the CRD can go unnoticed.
	recheckAfter time.Duration
	checkedAt    time.Time
	// Of the content that was last sent, the hub keeps kept.
	sent, kept v1alpha1.StorageReportSpec
}

// active reports whether the hub drops part of the content that was last sent.
func (p *pruning) active() bool { return !sameContent(p.sent, p.kept) }

// predict returns what the hub would store of content. It makes a dry run only if pruning could explain
// why the hub's report differs.
func (p *pruning) predict(
	ctx context.Context, hub *hubConnection, report *v1alpha1.StorageReport, content v1alpha1.StorageReportSpec,
) (v1alpha1.StorageReportSpec, error) {
	switch {
	case sameContent(report.Spec, content), !p.active() && !onlyAdds(report.Spec, content):
		return content, nil
	case sameContent(p.sent, content) && time.Since(p.checkedAt) < p.recheckAfter:
		return p.kept, nil
	}
	stored, err := hub.sendSpec(ctx, *report, content, []string{metav1.DryRunAll})
	if err == nil {
		p.checkedAt = time.Now()
	}
	return stored.Spec, err
}

// onlyAdds reports whether everything that is set in before is the same in after.
func onlyAdds(before, after v1alpha1.StorageReportSpec) bool {
	before.ChangedAt = after.ChangedAt
	return equality.Semantic.DeepDerivative(before, after)
}

// keepsMore reports whether the hub now keeps a different part of the same content, as after an upgrade of its CRD.
func (p *pruning) keepsMore(sent, kept v1alpha1.StorageReportSpec) bool {
	return sameContent(p.sent, sent) && !sameContent(p.kept, kept)
}

// record notes what the hub keeps of some content, and logs when pruning begins or ends.
func (p *pruning) record(sent, kept v1alpha1.StorageReportSpec) {
	wasActive := p.active()
	p.sent, p.kept = sent, kept
	switch active := p.active(); {
	case active && !wasActive:
		slog.Warn("The hub's StorageReport CRD is out of date; reporting only the fields that it has")
	case wasActive && !active:
		slog.Info("The hub keeps the whole report again")
	}
}
