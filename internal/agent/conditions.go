package agent

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/agent/spoke"
	"github.com/odf-topology/odf-topology/internal/odf"
)

// maxMessage keeps a condition small whatever text the cluster puts into it.
const maxMessage = 2000

// conditionCause is one cause of a condition.
type conditionCause struct{ reason, message string }

func causef(reason, format string, args ...any) conditionCause {
	return conditionCause{reason, fmt.Sprintf(format, args...)}
}

// status is what the agent has to say about itself.
type status struct{ unavailable, progressing, degraded []conditionCause }

func (s status) conditions() []metav1.Condition {
	available := metav1.Condition{
		Type: v1alpha1.ConditionAvailable, Status: metav1.ConditionTrue, Reason: v1alpha1.ReasonReported,
		Message: "The report holds the agent's latest content.",
	}
	progressing := metav1.Condition{
		Type: v1alpha1.ConditionProgressing, Status: metav1.ConditionFalse, Reason: v1alpha1.ReasonSettled,
	}
	degraded := metav1.Condition{
		Type: v1alpha1.ConditionDegraded, Status: metav1.ConditionFalse, Reason: v1alpha1.ReasonAsExpected,
	}
	return []metav1.Condition{
		withCauses(available, metav1.ConditionFalse, s.unavailable),
		withCauses(progressing, metav1.ConditionTrue, s.progressing),
		withCauses(degraded, metav1.ConditionTrue, slices.Concat(s.unavailable, s.degraded)),
	}
}

// withCauses gives a healthy condition another status if there is a cause for it.
// The reason is that of the first cause, and the message lists all.
func withCauses(healthy metav1.Condition, status metav1.ConditionStatus, causes []conditionCause) metav1.Condition {
	if len(causes) == 0 {
		return healthy
	}
	var messages []string
	for _, cause := range causes {
		messages = append(messages, cause.message)
	}
	return metav1.Condition{
		Type: healthy.Type, Status: status, Reason: causes[0].reason,
		Message: fmt.Sprintf("%.*s", maxMessage, strings.Join(messages, " ")),
	}
}

// assess says what the cluster still lacks and what is wrong on it.
func assess(s *spoke.Snapshot, found location, known fsids, settings Settings) status {
	var result status
	info := found.info
	for _, cluster := range s.StorageClusters {
		switch {
		case !cluster.Listed():
		case info == nil || info.Data[odf.Key(cluster.Namespace, cluster.Name)] == "":
			result.progressing = append(result.progressing,
				causef(v1alpha1.ReasonAwaitingInfo, "StorageCluster %q has no key in odf-info yet.", cluster.Path()))
		case writtenByAgent(s, info) && known[cluster.UID] == "":
			result.progressing = append(result.progressing,
				causef(v1alpha1.ReasonAwaitingFSID, "Ceph has not yet reported the FSID of %q.", cluster.Path()))
		}
	}
	if wrong := wrongClaim(s, found); wrong != "" {
		result.degraded = append(result.degraded, causef(v1alpha1.ReasonClaimMismatch,
			"ClusterClaim %s is %q, but %s. Correct the claim, or delete it.", odf.ClaimName, s.Claim.Value, wrong))
	}
	if found.ambiguous {
		result.degraded = append(result.degraded, causef(v1alpha1.ReasonInfoAmbiguous,
			"Any of %q could be ODF's. Delete the others, or narrow odf-namespaces.", found.rejected))
	}
	if info != nil && settings.Mode == modeObserve && writtenByAgent(s, info) {
		result.degraded = append(result.degraded, causef(v1alpha1.ReasonInfoUnmaintained,
			"The agent wrote %q and now only observes. Set odf-info to auto, or delete the ConfigMap.", info.Path()))
	}
	return result
}

// wrongClaim says what contradicts the claim, if anything does. A claim without a ConfigMap is usual:
// ocs-operator makes it before there is a StorageCluster.
func wrongClaim(s *spoke.Snapshot, found location) string {
	switch {
	case s.Claim == nil:
		return ""
	case found.info != nil && found.info.Path() != s.Claim.Value:
		return fmt.Sprintf("odf-info is %q", found.info.Path())
	case !strings.HasSuffix(s.Claim.Value, "/"+odf.ConfigMapName):
		return "it should be <namespace>/" + odf.ConfigMapName
	case len(found.rejected) > 0 && homeNamespace(s) == "":
		return fmt.Sprintf("the cluster has only %q", found.rejected)
	default:
		return ""
	}
}
