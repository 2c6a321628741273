package runbook

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/runbook/script"
)

// A script compares the hub with the facts that it was made from. Each query and the function below it must agree.

func query(objects, key, request, progress string) string {
	line := strings.Join([]string{key, "{.metadata.uid}", request, progress}, `{"\t"}`)
	return "kubectl get " + objects + " --output=" + script.Word("jsonpath={range .items[*]}"+line+`{"\n"}{end}`)
}

func queryByName(version, kind string, names []string, request, progress string) []string {
	if len(names) == 0 {
		return nil
	}
	words := []string{"printf %s"}
	for _, name := range names {
		words = append(words, script.Word(manifest(version, kind, name)))
	}
	return []string{strings.Join(words, " \\\n    ") + " |\n    " +
		query("--filename=- --ignore-not-found", strings.ToLower(kind)+"/{.metadata.name}", request, progress)}
}

func applicationKey(app *inventory.Application) string { return "drplacementcontrol/" + app.Key() }
func drClusterKey(name string) string                  { return "drcluster/" + name }

func queryApplications(namespace *string, selector string) string {
	scope := "--all-namespaces"
	if namespace != nil {
		scope = script.Word("--namespace=" + *namespace)
	}
	if selector != "" {
		scope += " " + script.Word("--selector="+selector)
	}
	return query("drplacementcontrols "+scope, "drplacementcontrol/{.metadata.namespace}/{.metadata.name}",
		"{.spec.action},{.spec.failoverCluster},{.spec.preferredCluster},{.spec.dryRun}",
		pathDeployedOn+",{.status.actionStartTime}")
}

func expectApplication(app *inventory.Application) script.Object {
	object := script.Object{
		Key: applicationKey(app), UID: app.UID, Request: specOf(app).joined() + generic.If(app.DryRun, "true", ""),
		Progress: app.LastDeployedOn + ",",
	}
	if app.ActionStartTime != nil {
		object.Progress += app.ActionStartTime.UTC().Format(time.RFC3339)
	}
	return object
}

func specOf(app *inventory.Application) spec {
	return spec{Action: app.Action, FailoverCluster: app.FailoverCluster, PreferredCluster: app.PreferredCluster}
}

func (s spec) joined() string {
	return s.Action + "," + s.FailoverCluster + "," + s.PreferredCluster + "," + generic.If(generic.IsTrue(s.DryRun),
		"true", "")
}

func queryDRClusters(names []string) []string {
	return queryByName(ramenVersion, inventory.KindDRCluster, names, "{.spec.clusterFence}", "{.metadata.generation}")
}

func expectDRCluster(record *inventory.DRCluster, asked string) script.Object {
	object := script.Object{Key: drClusterKey(record.Name), UID: record.UID, Request: record.Fence, Asked: asked}
	object.MustExist = record.Fence == asked // Otherwise its step fails, and stops only those who need it.
	// An object that was written by hand has no UID, and its generation means nothing.
	if record.UID != "" {
		object.Progress = strconv.FormatInt(record.Generation, 10)
	}
	return object
}

func queryClusters(names []string) []string {
	return queryByName("cluster.open-cluster-management.io/v1", inventory.KindCluster, names,
		pathCondition("ManagedClusterConditionAvailable"), "")
}

func expectCluster(cluster *inventory.Cluster) script.Object {
	if cluster.Available {
		return script.Object{Key: "managedcluster/" + cluster.Name, Request: "True", MustExist: true}
	}
	return script.Object{Key: "managedcluster/" + cluster.Name, Request: "Unknown", Asked: "False"}
}

// Script gives the plan as a shell script.
func (p *Plan) Script(preamble []string, skipped []api.SkippedApplication) (string, error) {
	s := script.Script{Preamble: preamble, ChecksAgain: !p.IsOutage()}
	for _, step := range p.steps {
		s.Steps = append(s.Steps, step.Step)
	}
	for _, app := range skipped {
		s.Skipped = append(s.Skipped, describeForScript(app))
	}
	p.expectApplications(&s)
	p.expectFences(&s)
	p.expectClusters(&s)
	return s.Write()
}

func describeForScript(skipped api.SkippedApplication) script.Skipped {
	var codes, comments []string
	for _, reason := range skipped.Reasons {
		codes = append(codes, string(reason.Code))
		comments = append(comments, "# "+string(reason.Code)+": "+reason.Message)
	}
	return script.Skipped{
		Name: skipped.Namespace + "/" + skipped.Name, Codes: strings.Join(codes, ", "),
		Comments: append(comments, skipped.Commands...),
	}
}

func (p *Plan) expectApplications(s *script.Script) {
	listed, namespace, selector := map[*inventory.Application]bool{}, p.Namespace, p.Selector
	if len(p.unfenced) > 0 {
		namespace, selector = nil, "" // A fence is the whole cluster's.
	}
	expect := func(app *inventory.Application, object script.Object) {
		if !listed[app] && (namespace == nil || *namespace == app.Namespace) {
			listed[app], s.Objects = true, append(s.Objects, object)
		}
	}
	for _, m := range p.Going {
		object := expectApplication(m.App)
		object.Asked, object.Name, object.Outcome = m.asks.joined(), m.App.Key(), "Serves on "+m.Target
		switch {
		case m.endsTest():
			object.Outcome = "Its test is over"
		case m.asks.DryRun != nil:
			object.Undone, object.Outcome = m.beforeTest().joined(),
				"Its copy served on "+m.Target+", and the test is over"
		}
		expect(m.App, object)
	}
	// Any application that has changed may need the fence.
	for _, cluster := range p.unfenced {
		for _, app := range p.Listable(p.Fleet.ApplicationsWith(cluster)) {
			expect(app, expectApplication(app))
		}
	}
	for _, m := range p.Staying {
		expect(m.App, script.Object{Key: applicationKey(m.App), UID: m.App.UID})
	}
	if p.Direction != api.DirectionBack {
		s.Clusters = p.Hit
	}
	s.Queries = append(s.Queries, queryApplications(namespace, selector))
}

func (p *Plan) expectFences(s *script.Script) {
	var names []string
	for _, m := range p.Going {
		// A fence that was in place is relied on, and so is checked too.
		if m.failsOver() && !m.IsRegional() {
			names = append(names, m.Home)
		}
	}
	names = generic.Distinct(names...)
	for _, name := range names {
		record := p.Fleet.DRCluster(name)
		s.Objects = append(s.Objects, expectDRCluster(record, generic.If(record.IsManuallyFenced(), record.Fence,
			"Fenced")))
	}
	for _, name := range p.unfenced {
		object := expectDRCluster(p.Fleet.DRCluster(name), unfencedValue(p.Fleet, name))
		if p.hasIdleFence(name) {
			object.Name, object.Outcome = name, "Unfenced"
		}
		s.Objects, names = append(s.Objects, object), append(names, name)
	}
	s.Queries = append(s.Queries, queryDRClusters(names)...)
}

// expectClusters lets a loss that was supposed happen, but not one that has happened end.
func (p *Plan) expectClusters(s *script.Script) {
	var names []string
	for _, m := range p.Going {
		names = append(names, m.Target)
		if !m.failsOver() {
			names = append(names, m.Home)
		}
	}
	for _, name := range p.Lost {
		if p.Direction != api.DirectionBack && p.Fleet.Cluster(name).IsDown() {
			names = append(names, name)
		}
	}
	names = slices.DeleteFunc(generic.Distinct(names...), func(name string) bool {
		return p.Fleet.Cluster(name) == nil
	})
	for _, name := range names {
		s.Objects = append(s.Objects, expectCluster(p.Fleet.Cluster(name)))
	}
	s.Queries = append(s.Queries, queryClusters(names)...)
}
