package facts

import (
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// clusterObjects are the hub's objects about one cluster. Any of them may be nil.
type clusterObjects struct {
	Cluster            *managedCluster
	Report             *report
	View               *view
	Addon, WorkManager *addon
	Submariner         *submariner
	// InClientInfo is what MCO remembers of the cluster's storage. It is looked up only while the cluster is away.
	InClientInfo *content
	Unlisted     Unlisted
	KnowsReports bool
}

func (r Resolver) clusterObjects(name string) clusterObjects {
	o := clusterObjects{
		Cluster:     get[managedCluster](r.Objects, ManagedClusters, "", name),
		Report:      get[report](r.Objects, reports, name, v1alpha1.ReportName),
		View:        get[view](r.Objects, views, name, viewPrefix+name),
		Addon:       get[addon](r.Objects, agentAddons, name, agentAddons.ObjectName),
		WorkManager: get[addon](r.Objects, workManagers, name, workManagers.ObjectName),
		Submariner:  get[submariner](r.Objects, submariners, name, submariners.ObjectName),
		Unlisted:    r.Unlisted, KnowsReports: !r.MayLackReports && r.Unlisted[reports.Name] == nil,
	}
	if o.Cluster != nil && !o.Cluster.available.ok {
		if _, info := r.runningMCO(); info != nil {
			o.InClientInfo = info.byProvider[name]
		}
	}
	return o
}

var kindOfSource = map[api.Source]string{api.SourceAgent: reports.Name, api.SourceView: views.Name}

func (u Unlisted) health(kind string) health {
	if condition := u[kind]; condition != nil {
		return health{since: condition.Since}
	}
	return health{ok: true}
}

// source is one that has reported. It is current while its health is ok.
type source struct {
	name    api.Source
	health  health
	content *content
	agent   *inventory.AgentFacts
	// changedAt is nil unless the source itself says when its content changed.
	changedAt *time.Time
}

// sources lists those that have reported, best first, and notes in the cluster who writes its odf-info.
func (o clusterObjects) sources(cluster *inventory.Cluster) []source {
	var sources []source
	var agentHealth health
	if report := o.Report; report != nil {
		agentHealth = o.Cluster.available.and(report.latest).and(o.Unlisted.health(reports.Name))
		if report.isAddon {
			agentHealth = agentHealth.and(o.Unlisted.health(agentAddons.Name))
		}
		if report.isAddon && o.Addon == nil {
			agentHealth.ok = false
		} else if report.isAddon {
			agentHealth = agentHealth.and(o.Addon.available)
		}
		sources = append(sources, source{api.SourceAgent, agentHealth, report.content, report.agent, report.changedAt})
	}
	if view := o.View; view != nil && view.content != nil {
		viewHealth := o.Cluster.available.and(view.processing).and(o.Unlisted.health(views.Name)).
			and(o.Unlisted.health(agentAddons.Name))
		if o.WorkManager != nil {
			viewHealth = viewHealth.and(o.WorkManager.available)
		}
		if view.content.writer == writerAgent {
			viewHealth = viewHealth.and(agentHealth)
		}
		sources = append(sources, source{name: api.SourceView, health: viewHealth, content: view.content})
	}

	hasClaim := cluster.Claims[odf.ClaimName] != "" || o.Report != nil && o.Report.agent.HasClaim
	cluster.InfoWriter = infoWriter(sources, cluster.InfoWriter, hasClaim)
	legacy := legacyContent(cluster.Name, cluster.Claims)
	// Upgraded clusters keep their old claims, and only ocs-operator or our agent makes the odfinfo claim.
	if legacy == nil || cluster.InfoWriter == writerOperator || hasClaim && cluster.InfoWriter != writerAgent {
		return sources
	}
	claims := source{name: api.SourceClaims, health: o.Cluster.available, content: legacy}
	if o.Report != nil && o.Report.content.missing {
		// An agent that only observes an old ODF finds no odf-info. That must not cost the cluster its provider.
		if agentHealth.ok || !claims.health.ok {
			claims.agent = o.Report.agent
		}
		return slices.Insert(sources, 0, claims)
	}
	return append(sources, claims)
}

// infoWriter asks a current source first, then any, and otherwise remembers.
func infoWriter(sources []source, before string, hasClaim bool) string {
	for _, current := range []bool{true, false} {
		for _, s := range sources {
			if s.health.ok == current && s.content.writer != "" {
				return s.content.writer
			}
		}
	}
	if before == writerAgent && !hasClaim {
		return ""
	}
	return before
}
