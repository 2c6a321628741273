package agent

import (
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/agent/spoke"
	"github.com/odf-topology/odf-topology/internal/odf"
)

// maxMessage keeps a condition small whatever text the cluster puts into it.
const maxMessage = 2000

// note is one cause of a condition.
type note struct{ reason, message string }

func notef(reason, format string, args ...any) note {
	return note{reason, fmt.Sprintf(format, args...)}
}

// status is what the agent has to say about itself.
type status struct{ unavailable, awaited, problems []note }

func (s status) conditions() []metav1.Condition {
	const yes, no = metav1.ConditionTrue, metav1.ConditionFalse
	return []metav1.Condition{
		condition(v1alpha1.ConditionAvailable, yes,
			note{v1alpha1.ReasonReported, "The report holds the agent's latest content."}, no, s.unavailable),
		condition(v1alpha1.ConditionProgressing, no, note{reason: v1alpha1.ReasonSettled}, yes, s.awaited),
		condition(v1alpha1.ConditionDegraded, no, note{reason: v1alpha1.ReasonAsExpected}, yes,
			append(s.unavailable, s.problems...)),
	}
}

// condition takes its reason from the first note, and its message from all.
func condition(
	name string, usual metav1.ConditionStatus, usualNote note, unusual metav1.ConditionStatus, notes []note,
) metav1.Condition {
	if len(notes) == 0 {
		return metav1.Condition{Type: name, Status: usual, Reason: usualNote.reason, Message: usualNote.message}
	}
	var messages []string
	for _, n := range notes {
		messages = append(messages, n.message)
	}
	return metav1.Condition{
		Type: name, Status: unusual, Reason: notes[0].reason,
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
			result.awaited = append(result.awaited,
				notef(v1alpha1.ReasonAwaitingInfo, "StorageCluster %q has no key in odf-info yet.", cluster.Path()))
		case writtenByAgent(s, info) && known[cluster.UID] == "":
			result.awaited = append(result.awaited,
				notef(v1alpha1.ReasonAwaitingFSID, "Ceph has not yet told the FSID of %q.", cluster.Path()))
		}
	}
	if wrong := wrongClaim(s, found); wrong != "" {
		result.problems = append(result.problems, notef(v1alpha1.ReasonClaimMismatch,
			"ClusterClaim %s is %q, but %s. Correct the claim, or delete it.", odf.ClaimName, s.Claim.Value, wrong))
	}
	if found.ambiguous {
		result.problems = append(result.problems, notef(v1alpha1.ReasonInfoAmbiguous,
			"Any of %q could be ODF's. Delete the others, or set odf-namespaces.", found.passedOver))
	}
	if info != nil && settings.Mode == modeObserve && writtenByAgent(s, info) {
		result.problems = append(result.problems, notef(v1alpha1.ReasonInfoUnmaintained,
			"The agent wrote %q and now only observes. Set odf-info to auto, or delete the ConfigMap.", info.Path()))
	}
	if len(s.Forbidden) > 0 {
		result.problems = append(result.problems, notef(v1alpha1.ReasonRBACOutdated,
			"The report lacks %s, which the agent may not read. Update its ClusterRole.",
			strings.Join(s.Forbidden, " and ")))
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
	case len(found.passedOver) > 0 && homeNamespace(s) == "":
		return fmt.Sprintf("the cluster has only %q", found.passedOver)
	default:
		return ""
	}
}
