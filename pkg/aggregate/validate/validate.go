// Package validate says whether manifests would work, before they are applied.
package validate

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// Manifest is an object that is about to be applied.
type Manifest struct {
	Kind, Namespace, Name string
	// Fact is a MirrorPeer, DRPolicy, DRCluster or Application with no status. It is nil if there are Faults.
	Fact inventory.Fact
	// Faults say why the API server would refuse the object.
	Faults []string
	// ManagesS3 is true of a MirrorPeer for whose clusters MCO makes the DRClusters.
	ManagesS3 bool
}

// proposal is a manifest beside the object that it would replace.
type proposal struct {
	Manifest
	// applied is nil for a new object, and merged is the object as it would be. That is nil if it would be refused.
	applied, merged inventory.Fact
	refusals        codes.Reasons
}

// Excluded are clusters that manifests are judged without, as if neither they nor the objects that name them existed.
type Excluded map[string]bool

// has is false of every application, whose namespace is what counts.
func (e Excluded) has(fact inventory.Fact) bool {
	return fact.Kind() != api.FactKindApplication && slices.ContainsFunc(fact.Mentions(), func(name string) bool {
		return e[name]
	})
}

// Mentions lists the clusters that manifests could learn of: their own, and those of the objects that they refer to.
func Mentions(fleet *inventory.Fleet, manifests []Manifest) (clusters []string) {
	for _, m := range manifests {
		if m.Fact == nil {
			continue
		}
		facts := []inventory.Fact{m.Fact, storedFact(fleet, m.Fact)}
		if app, ok := m.Fact.(*inventory.Application); ok {
			facts = append(facts, factOrNil(fleet.Policy(app.Policy)))
		}
		for _, fact := range facts {
			if fact != nil {
				clusters = append(clusters, fact.Mentions()...)
			}
		}
	}
	return generic.Distinct(clusters...)
}

// Judge gives each manifest's reasons, blockers first, as if all were applied together.
func Judge(fleet *inventory.Fleet, manifests []Manifest, excluded Excluded) []codes.Reasons {
	before := review{fleet: fleet, peered: fleet, excluded: excluded}
	proposals := before.propose(manifests)
	after, verdicts := before.layOver(proposals), make([]codes.Reasons, len(proposals))
	for i, p := range proposals {
		verdicts[i] = slices.Clone(p.refusals)
		if p.merged != nil {
			verdicts[i] = append(verdicts[i], p.judge(before, after)...)
		}
		verdicts[i].Sort()
	}
	return verdicts
}

// judge runs the same rules before and after. A fault that the object has already is only a warning.
func (p proposal) judge(before, after review) codes.Reasons {
	var existing codes.Reasons
	if p.applied != nil {
		existing = before.reasonsFor(p.applied)
	}
	reasons := existing
	if p.merged != p.applied {
		reasons = append(after.reasonsFor(p.merged), before.risksOfAction(p.applied, p.merged)...)
	}
	for i, reason := range reasons {
		if slices.ContainsFunc(existing, func(old codes.Reason) bool { return old.Message.Equal(reason.Message) }) {
			reasons[i].IsBlocker = false
		}
	}
	return slices.Concat(reasons, before.surprises(p.applied, p.merged), before.unknownKinds(p.merged))
}

func (r review) propose(manifests []Manifest) []proposal {
	proposals, first := make([]proposal, len(manifests)), map[[3]string]int{}
	newObjects := map[string]int{}
	for i, m := range manifests {
		p := &proposals[i]
		p.Manifest = m
		for _, fault := range m.Faults {
			p.refuse(codes.InvalidManifest, phrase.Value("detail", fault))
		}
		if m.Fact == nil {
			continue
		}
		id := [3]string{m.Kind, m.Namespace, m.Name}
		if earlier, isRepeat := first[id]; isRepeat && reflect.DeepEqual(manifests[earlier], m) {
			*p = proposals[earlier]
			continue
		} else if isRepeat {
			p.refuse(codes.DuplicateManifest, phrase.Say("An earlier manifest has the same name, and another spec."))
			continue
		}
		first[id] = i
		if stored := storedFact(r.fleet, m.Fact); stored != nil && !r.excluded.has(stored) {
			p.applied = stored
		}
		for _, edit := range immutableEdits(p.applied, m.Fact) {
			p.refuse(codes.ImmutableField, edit)
		}
		if p.applied == nil && p.isOneTooMany(newObjects) {
			p.refuse(codes.InvalidManifest, phrase.Value("detail", fmt.Sprintf(
				"More than the limit of %d new MirrorPeers and policies name one of its clusters.", maxNewPerCluster)))
		}
		if p.refusals == nil {
			p.merged = merge(p.applied, m.Fact)
		}
	}
	return proposals
}

// maxNewPerCluster bounds the time of a validation, since each object of a cluster is compared with all its others.
const maxNewPerCluster = 50

// isOneTooMany counts a new object against its clusters.
func (p *proposal) isOneTooMany(counts map[string]int) (isOver bool) {
	if p.Kind != inventory.KindMirrorPeer && p.Kind != inventory.KindDRPolicy {
		return false
	}
	for _, cluster := range p.Fact.Mentions() {
		counts[cluster]++
		isOver = isOver || counts[cluster] > maxNewPerCluster
	}
	return isOver
}

func (p *proposal) refuse(code *codes.Code, message phrase.Phrase) {
	p.refusals = append(p.refusals, code.Blocker(codes.InManifests, "", message))
}

// layOver gives the fleet as it would be. An object that names an excluded cluster is left out, like one that names a
// missing cluster, so that the verdicts on the others do not tell the two apart.
func (r review) layOver(proposals []proposal) review {
	var peerings, others []inventory.Change
	after, isLaid := review{excluded: r.excluded, promised: map[string]bool{}, refused: map[string]bool{}},
		map[inventory.Fact]bool{}
	for _, p := range proposals {
		if p.merged == nil || isLaid[p.merged] || !r.namesKnownClusters(p.merged) {
			after.refused[p.Name] = after.refused[p.Name] || p.Kind == inventory.KindDRPolicy && !isLaid[p.merged]
			continue
		}
		isLaid[p.merged] = true
		changes := []inventory.Change{{Before: p.applied, After: p.merged}}
		if stored := storedFact(r.fleet, p.merged); stored != p.applied {
			changes = append(setAside(r.fleet, stored), changes...)
		}
		if p.Kind != inventory.KindMirrorPeer {
			others = append(others, changes...)
			continue
		}
		peerings = append(peerings, changes...)
		for _, cluster := range p.merged.Mentions() {
			after.promised[cluster] = after.promised[cluster] || p.ManagesS3
		}
	}
	after.peered = r.fleet.Apply(peerings)
	after.fleet = after.peered.Apply(others)
	return after
}

func (r review) namesKnownClusters(fact inventory.Fact) bool {
	return fact.Kind() == api.FactKindApplication || !slices.ContainsFunc(fact.Mentions(), func(name string) bool {
		return !r.hasCluster(name)
	})
}

// storedFact gives the fact of the same kind and key, or nil.
func storedFact(f *inventory.Fleet, fact inventory.Fact) inventory.Fact {
	switch key := fact.Key(); fact.(type) {
	case *inventory.MirrorPeer:
		return factOrNil(f.MirrorPeer(key))
	case *inventory.DRPolicy:
		return factOrNil(f.Policy(key))
	case *inventory.DRCluster:
		return factOrNil(f.DRCluster(key))
	}
	return factOrNil(f.Application(fact.Key()))
}

func factOrNil[T interface {
	comparable
	inventory.Fact
}](fact T) inventory.Fact {
	if fact == *new(T) {
		return nil
	}
	return fact
}

// setAside renames an excluded object that has a manifest's name. The verdict is then the same as under any other name.
func setAside(f *inventory.Fleet, hidden inventory.Fact) (changes []inventory.Change) {
	name := hidden.Key() + "\x01"
	switch hidden := hidden.(type) {
	case *inventory.MirrorPeer:
		renamed := *hidden
		renamed.Name = name
		changes = append(changes, inventory.Change{Before: hidden, After: &renamed})
	case *inventory.DRPolicy:
		renamed := *hidden
		renamed.Name = name
		changes = append(changes, inventory.Change{Before: hidden, After: &renamed})
	}
	return changes
}
