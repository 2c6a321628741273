package runbook

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/runbook/script"
)

const (
	fenceTimeout  = 10 * time.Minute
	actionTimeout = 30 * time.Minute
)

// Where a wait finds what it looks at, as JSONPath.
const (
	pathDeployedOn  = `{.metadata.annotations.drplacementcontrol\.ramendr\.openshift\.io/last-app-deployment-cluster}`
	pathTest        = `{.metadata.annotations.drplacementcontrol\.ramendr\.openshift\.io/test-failover-dryrun}`
	pathProgress    = `{.status.phase},{.status.progression}`
	pathObjects     = `{.status.resourceConditions.conditions[?(@.type=="KubeObjectsReady")].status}`
	pathData        = `{.status.resourceConditions.conditions[?(@.type=="DataReady")].status}`
	pathClaims      = `{.status.resourceConditions.conditions[?(@.type=="ClusterDataReady")].status}`
	pathVolumes     = `{.status.resourceConditions.resourceMeta.protectedpvcs[*]}`
	pathWhyNot      = `{.status.conditions[?(@.type=="Available")].message}`
	pathLastSync    = `{.status.lastGroupSyncTime}`
	pathFenceReason = `{.status.conditions[?(@.type=="Fenced")].message}`
)

func pathCondition(name string) string {
	return `{.status.conditions[?(@.type=="` + name + `")].status}`
}

// kubectlObject is the quoted arguments that name one object. With its kind before it, no name can pass for a flag.
type kubectlObject string

func drClusterObject(name string) kubectlObject {
	return kubectlObject(script.Word("drcluster/" + name))
}

func applicationObject(app *inventory.Application) kubectlObject {
	return kubectlObject(script.Word("drplacementcontrol/"+app.Name) + " " + script.Word("--namespace="+app.Namespace))
}

// spec has the fields that a runbook sets.
type spec struct {
	ClusterFence     string `json:"clusterFence,omitempty"`
	Action           string `json:"action,omitempty"`
	FailoverCluster  string `json:"failoverCluster,omitempty"`
	PreferredCluster string `json:"preferredCluster,omitempty"`
	DryRun           *bool  `json:"dryRun,omitempty"`
}

func (o kubectlObject) patch(fields spec) script.Task {
	return o.merge(map[string]any{"spec": fields})
}

func (o kubectlObject) merge(fields map[string]any) script.Task {
	patch, _ := json.Marshal(fields) // Strings and bools.
	return script.Task{Command: fmt.Sprintf("kubectl patch %s --type=merge --patch %s", o, script.Word(string(patch)))}
}

// batched lets one kubectl make a patch of an application together with the same of others.
func batched(app *inventory.Application, patch script.Task) script.Task {
	if len(validation.IsDNS1123Label(app.Namespace)) == 0 && len(validation.IsDNS1123Subdomain(app.Name)) == 0 {
		patch.Shared = strings.Replace(patch.Command, " "+string(applicationObject(app))+" ", " ", 1)
		patch.Argument, patch.Manifest = app.Key(), applicationManifest
	}
	return patch
}

// Objects are named on kubectl's input. As arguments they would need one namespace, and be read at five a second.
const (
	ramenVersion        = "ramendr.openshift.io/v1alpha1"
	applicationManifest = `{"apiVersion":"` + ramenVersion + `","kind":"DRPlacementControl",` +
		`"metadata":{"namespace":"%s","name":"%s"}}`
)

func manifest(version, kind, name string) string {
	quoted, _ := json.Marshal(script.Printable(name)) // A string.
	return fmt.Sprintf(`{"apiVersion":%q,"kind":%q,"metadata":{"name":%s}}`, version, kind, quoted)
}

func (o kubectlObject) get(paths ...string) string {
	return fmt.Sprintf("kubectl get %s --output=%s", o, script.Word("jsonpath="+strings.Join(paths, ",")))
}

// field is a path, and a pattern for its value.
type field struct{ path, pattern string }

// await polls, since kubectl wait takes one field and one value. Several must hold at once, and some in several ways.
func (o kubectlObject) await(timeout time.Duration, fields ...field) script.Task {
	var paths, patterns []string
	for _, f := range fields {
		paths, patterns = append(paths, f.path), append(patterns, f.pattern)
	}
	return script.Task{Command: o.get(paths...), Until: "^" + strings.Join(patterns, ",") + "$", Timeout: timeout}
}

func oneOf(values ...string) string { return "(" + strings.Join(values, "|") + ")" }

// awaitServing is activityOnArrival for the shell. The status of an earlier action names another cluster.
func awaitServing(app *inventory.Application, cluster, phase string, progressions ...string) script.Task {
	fields := []field{
		{pathDeployedOn, regexp.QuoteMeta(cluster)},
		{pathProgress, phase + "," + oneOf(progressions...)},
		{pathCondition("Available"), "True"},
	}
	// A condition that the application has had must come again.
	orAbsent := func(had *inventory.Condition) string { return generic.If(had != nil, "True", "(True)?") }
	fields = append(fields, field{pathData, orAbsent(app.DataReady)}, field{pathClaims, "(True)?"})
	if app.ObjectsReady != nil || app.IsDiscovered() {
		fields = append(fields, field{pathObjects, orAbsent(app.ObjectsReady)})
	}
	if len(app.Volumes) > 0 {
		fields = append(fields, field{pathVolumes, "[^,]+"})
	}
	task := applicationObject(app).await(actionTimeout, append(fields, field{pathWhyNot, ".*"})...)
	task.Unless = inventory.RefusalPattern
	return task
}

// awaitFreshSync accepts a sync of the last two intervals. POSIX date can go back only by a zone, and so by a day.
func awaitFreshSync(app *inventory.Application, interval time.Duration) script.Task {
	minutes := int(min(2*interval, 24*time.Hour).Minutes())
	return script.Task{
		Command: fmt.Sprintf(`expr "$(%s)" '>' "$(TZ=UTC+%d:%02d date +%%Y-%%m-%%dT%%H:%%M:%%SZ)"`,
			applicationObject(app).get(pathLastSync), minutes/60, minutes%60),
		Until: "^1$", Timeout: max(actionTimeout, 2*interval),
	}
}
