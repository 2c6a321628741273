package aggregate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/script"
)

// A script compares the hub with the facts that it was made from. Each query and the function below it must agree.

func query(objects, key, request, progress string) string {
	line := strings.Join([]string{key, "{.metadata.uid}", request, progress}, `{"\t"}`)
	return "kubectl get " + objects + " --output=" + script.Word("jsonpath={range .items[*]}"+line+`{"\n"}{end}`)
}

// queryByName repeats a name, since kubectl prints a single object as no list.
func queryByName(kind string, names []string, request, progress string) string {
	words := []string{"--ignore-not-found"}
	for _, name := range append(names[:1:1], names...) {
		words = append(words, script.Word(kind+"/"+name))
	}
	return query(strings.Join(words, " "), kind+"/{.metadata.name}", request, progress)
}

func applicationKey(app *Application) string { return "drplacementcontrol/" + app.Key() }
func drClusterKey(name string) string        { return "drcluster/" + name }

func queryApplications(namespace *string) string {
	scope := "--all-namespaces"
	if namespace != nil {
		scope = script.Word("--namespace=" + *namespace)
	}
	return query("drplacementcontrols "+scope, "drplacementcontrol/{.metadata.namespace}/{.metadata.name}",
		"{.spec.action},{.spec.failoverCluster},{.spec.preferredCluster},{.spec.dryRun}",
		pathDeployedOn+",{.status.actionStartTime}")
}

func expectApplication(app *Application) script.Object {
	object := script.Object{
		Key: applicationKey(app), UID: app.UID, Request: app.request().joined() + either(app.DryRun, "true", ""),
		Progress: app.LastDeployedOn + ",",
	}
	if app.ActionStartTime != nil {
		object.Progress += app.ActionStartTime.UTC().Format(time.RFC3339)
	}
	return object
}

func (s spec) joined() string {
	return s.Action + "," + s.FailoverCluster + "," + s.PreferredCluster + ","
}

func queryDRClusters(names []string) string {
	return queryByName("drcluster", names, "{.spec.clusterFence}", "{.metadata.generation}")
}

func expectDRCluster(record *DRCluster, asked string) script.Object {
	object := script.Object{Key: drClusterKey(record.Name), UID: record.UID, Request: record.Fence, Asked: asked}
	// An object that was written by hand has no UID, and its generation means nothing.
	if record.UID != "" {
		object.Progress = strconv.FormatInt(record.Generation, 10)
	}
	return object
}

func queryClusters(names []string) string {
	return queryByName("managedcluster", names, pathCondition("ManagedClusterConditionAvailable"), "")
}

func expectCluster(cluster *Cluster) script.Object {
	if cluster.Available {
		return script.Object{Key: "managedcluster/" + cluster.Name, Request: "True"}
	}
	return script.Object{Key: "managedcluster/" + cluster.Name, Request: "Unknown", Asked: "False"}
}

func (p *plan) script(runbook api.Runbook) script.Script {
	s := script.Script{Preamble: []string{runbook.Description, p.Origin}, ChecksAgain: p.Direction == api.DirectionBack}
	if p.hidden > 0 {
		s.Preamble = append(s.Preamble,
			fmt.Sprintf("Applications that your rights hide, and that this leaves out: %d.", p.hidden))
	}
	for _, step := range p.steps {
		s.Steps = append(s.Steps, step.Step)
	}
	for _, skipped := range runbook.Skipped {
		s.Skipped = append(s.Skipped, describeForScript(skipped))
	}
	p.expectApplications(&s)
	p.expectFences(&s)
	p.expectClusters(&s)
	return s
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

func (p *plan) expectApplications(s *script.Script) {
	listed, namespace := map[*Application]bool{}, p.Namespace
	if len(p.unfenced) > 0 {
		namespace = nil // A fence is the whole cluster's.
	}
	expect := func(app *Application, object script.Object) {
		if !listed[app] && p.seesApplication(app) && passes(namespace, app.Namespace) {
			listed[app], s.Objects = true, append(s.Objects, object)
		}
	}
	for _, m := range p.going {
		object := expectApplication(m.app)
		object.Asked, object.Name, object.Outcome = m.asks.joined(), m.app.Key(), "Serves on "+m.target
		expect(m.app, object)
	}
	// Any application that has changed may need the fence.
	for _, cluster := range p.unfenced {
		for _, app := range p.fleet.applicationsWith(cluster) {
			expect(app, expectApplication(app))
		}
	}
	for _, m := range p.staying {
		expect(m.app, script.Object{Key: applicationKey(m.app), UID: m.app.UID})
	}
	if p.Direction != api.DirectionBack {
		s.Clusters = p.visible(p.site.clusters)
	}
	s.Queries = append(s.Queries, queryApplications(namespace))
}

func (p *plan) expectFences(s *script.Script) {
	var names []string
	for _, m := range p.going {
		// A fence that was in place is relied on, and so is checked too.
		if m.asks.Action == actionFailover && !m.isRegional() {
			names = append(names, m.home)
		}
	}
	names = distinct(names...)
	for _, name := range names {
		record := p.fleet.drClusters.get(name, "")
		s.Objects = append(s.Objects, expectDRCluster(record, either(record.isManuallyFenced(), record.Fence,
			"Fenced")))
	}
	for _, name := range p.unfenced {
		object := expectDRCluster(p.fleet.drClusters.get(name, ""), p.fleet.unfenced(name))
		if p.hasIdleFence(name) {
			object.Name, object.Outcome = name, "Unfenced"
		}
		s.Objects, names = append(s.Objects, object), append(names, name)
	}
	if len(names) > 0 {
		s.Queries = append(s.Queries, queryDRClusters(names))
	}
}

// expectClusters lets a loss that was supposed happen, but not one that has happened end.
func (p *plan) expectClusters(s *script.Script) {
	var names []string
	for _, m := range p.going {
		names = append(names, m.target)
		if m.asks.Action == actionRelocate {
			names = append(names, m.home)
		}
	}
	for _, name := range p.site.lost {
		if p.Direction != api.DirectionBack && p.fleet.cluster(name).isDown() {
			names = append(names, name)
		}
	}
	names = slices.DeleteFunc(distinct(names...), func(name string) bool { return p.fleet.cluster(name) == nil })
	for _, name := range names {
		s.Objects = append(s.Objects, expectCluster(p.fleet.cluster(name)))
	}
	if len(names) > 0 {
		s.Queries = append(s.Queries, queryClusters(names))
	}
}
