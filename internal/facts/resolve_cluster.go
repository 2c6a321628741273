package facts

import (
	"cmp"
	"reflect"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// memory is what was stored about a cluster.
type memory struct {
	cluster *inventory.Cluster
	content *content
}

// recall forgets what was stored about another cluster of the same name.
func recall(stored []inventory.Fact, id string) memory {
	blank := memory{&inventory.Cluster{Source: api.SourceNone}, &content{}}
	m := memory{blank.cluster, &content{}}
	for _, fact := range stored {
		switch fact := fact.(type) {
		case *inventory.Cluster:
			m.cluster = fact
			m.content.keys, m.content.badKeys, m.content.missing = fact.Keys, fact.BadKeys, fact.InfoMissing
		case *inventory.Provider:
			m.content.providers = append(m.content.providers, fact)
		case *inventory.Client:
			m.content.clients = append(m.content.clients, fact)
		}
	}
	if id != "" && m.cluster.ID != "" && id != m.cluster.ID {
		return blank
	}
	return m
}

func (m memory) holds(s source) bool {
	return m.cluster.Source == s.name && m.content.keys == s.content.keys && m.content.missing == s.content.missing &&
		reflect.DeepEqual(m.content.badKeys, s.content.badKeys) &&
		len(inventory.Diff(m.content.facts(), s.content.facts())) == 0
}

func idOnHub(labels, claims map[string]string) string {
	return cmp.Or(labels["clusterID"], claims["id.openshift.io"])
}

// resolve gives the facts about one cluster, from the hub's objects and the facts that were stored before.
// now is nil when nothing is stored, as for files.
func (o clusterObjects) resolve(stored []inventory.Fact, now *time.Time) []inventory.Fact {
	if o.Cluster == nil {
		return nil
	}
	last := recall(stored, idOnHub(o.Cluster.labels, o.Cluster.claims))
	cluster := &inventory.Cluster{
		Name: o.Cluster.Name, Labels: o.Cluster.labels, Claims: o.Cluster.claims, Joined: o.Cluster.joined,
		Available:           o.Cluster.available.ok && !o.Cluster.availabilityUnknown,
		AvailabilityUnknown: o.Cluster.availabilityUnknown, HostedBy: o.Cluster.hostedBy,
		Source: api.SourceNone, InfoWriter: last.cluster.InfoWriter, DeletedAt: o.Cluster.deletedAt,
		Denied: o.Cluster.denied, Annotations: o.Cluster.annotations,
	}
	if !cluster.Available {
		cluster.UnavailableSince = o.Cluster.available.since
	}
	cluster.ViewsAreDown = cluster.Available && o.WorkManager != nil && o.WorkManager.isDown
	if o.Submariner != nil {
		cluster.Network = o.Submariner.network
	} else if o.Unlisted[submariners.Name] != nil {
		cluster.Network = last.cluster.Network
	}
	if !o.Cluster.hasStatus {
		cluster.Claims, cluster.Joined = last.cluster.Claims, last.cluster.Joined
	}
	cluster.ID = idOnHub(cluster.Labels, cluster.Claims)
	if o.Report != nil {
		if reported := o.Report.openShiftID; cluster.ID != "" && reported != "" && reported != cluster.ID {
			cluster.ForeignReportID, o.Report = reported, nil
		} else {
			cluster.ID = cmp.Or(cluster.ID, reported)
		}
	}
	if !o.Cluster.available.ok || o.Unlisted[reports.Name] != nil {
		cluster.ID = cmp.Or(cluster.ID, last.cluster.ID)
	}

	chosen, ok := o.choose(o.sources(cluster), last)
	if !ok || chosen.agent == nil {
		chosen.content = o.noteLostReport(cluster, cmp.Or(chosen.content, &content{}), last)
	}
	if !ok {
		return []inventory.Fact{cluster}
	}
	cluster.Source, cluster.Agent = chosen.name, chosen.agent
	cluster.Keys = chosen.content.keys
	cluster.BadKeys = chosen.content.badKeys
	cluster.InfoMissing = chosen.content.missing
	setAge(cluster, chosen, last, now)
	return append([]inventory.Fact{cluster}, chosen.content.facts()...)
}

// choose takes the best current source. With none, the last facts stay.
func (o clusterObjects) choose(sources []source, last memory) (source, bool) {
	if i := slices.IndexFunc(sources, func(s source) bool { return s.health.ok }); i >= 0 {
		return sources[i], true
	}
	available := o.Cluster.available.ok
	listed := o.Unlisted.health(kindOfSource[last.cluster.Source])
	failed := health{since: o.Cluster.available.since}.and(listed)
	remembered := source{last.cluster.Source, failed, last.content, last.cluster.Agent, last.cluster.ObservedAt}
	switch own := slices.IndexFunc(sources, func(s source) bool { return s.name == last.cluster.Source }); {
	case last.cluster.Source == api.SourceNone:
	case last.cluster.Source == api.SourceClientInfo && len(sources) > 0:
	case own < 0 && !listed.ok:
		return remembered, true
	case own < 0 && (!available || last.cluster.Source == api.SourceView && o.View != nil):
		// The cluster is down, or its view came back from a restore with no status: neither means that storage is gone.
		return remembered, true
	case own >= 0 && !available && sources[own].content.keys == 0 && last.content.keys > 0:
		return remembered, true
	case own >= 0 && !available && isBefore(sources[own].changedAt, last.cluster.ObservedAt):
		// The report came back from a backup that is older than the database.
		return remembered, true
	case own >= 0 && last.cluster.SeenCurrent:
		// A better source that was already stale when this one was current holds older facts.
		return sources[own], true
	}
	if len(sources) > 0 {
		return sources[0], true
	}
	// On a new hub after a disaster, MCO's restored entries are all that is left of the lost provider.
	return source{name: api.SourceClientInfo, health: failed, content: o.InClientInfo}, o.InClientInfo != nil
}

func setAge(cluster *inventory.Cluster, chosen source, last memory, now *time.Time) {
	sameSource := last.cluster.Source == chosen.name
	cluster.ObservedAt = chosen.changedAt
	// MCO's entries do not say how old they are.
	if cluster.ObservedAt == nil && chosen.name != api.SourceClientInfo {
		cluster.ObservedAt = now
		if last.holds(chosen) {
			cluster.ObservedAt = last.cluster.ObservedAt
		}
	}
	cluster.SeenCurrent = chosen.health.ok || sameSource && last.cluster.SeenCurrent
	if chosen.health.ok {
		return
	}
	cluster.Stale, cluster.StaleSince = true, chosen.health.since
	switch {
	case last.cluster.Stale && (cluster.StaleSince == nil ||
		sameSource && reflect.DeepEqual(cluster.ObservedAt, last.cluster.ObservedAt)):
		// A restore, or a step from False to Unknown, gives a condition a new time and makes no fact fresher.
		cluster.StaleSince = earliest(cluster.StaleSince, last.cluster.StaleSince)
	case cluster.StaleSince == nil && last.cluster.SeenCurrent:
		// No condition says when, as when the addon was deleted, but it was current until just now.
		cluster.StaleSince = now
	}
}
