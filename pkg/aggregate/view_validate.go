package aggregate

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// Manifest is an object that is about to be applied.
type Manifest struct {
	Kind, Namespace, Name string
	// Fact is a MirrorPeer, DRPolicy, DRCluster or Application with no status. It is nil if there are Faults.
	Fact Fact
	// Faults say why the API server would refuse the object.
	Faults []string
	// ManagesS3 is true of a MirrorPeer for whose clusters MCO makes the DRClusters.
	ManagesS3 bool
}

// proposal is a manifest beside the object that it would replace.
type proposal struct {
	Manifest
	// applied is nil for a new object, and merged is the object as it would be. That is nil if it would be refused.
	applied, merged Fact
	refusals        []api.Reason
}

// Validate says whether manifests would work if they were applied together. The caller must have checked the right to
// list the DRPlacementControls among them, and fills in the revision.
func (v View) Validate(manifests []Manifest) api.Validation {
	proposals := v.propose(manifests)
	before, after := review{View: v, peered: v.fleet}, v.layOver(proposals)
	validation := api.Validation{Valid: true, Objects: make([]api.ValidatedObject, len(proposals))}
	for i, p := range proposals {
		reasons := append([]api.Reason{}, p.refusals...)
		if p.merged != nil {
			reasons = append(reasons, p.judge(before, after)...)
		}
		isBlocker := func(r api.Reason) bool { return r.Severity == api.ReasonSeverityBlocker }
		slices.SortStableFunc(reasons, func(a, b api.Reason) int { return cmp.Compare(a.Severity, b.Severity) })
		validation.Objects[i] = api.ValidatedObject{
			Kind: p.Kind, Namespace: known(p.Namespace), Name: p.Name, Reasons: reasons,
			Valid: !slices.ContainsFunc(reasons, isBlocker),
		}
		validation.Valid = validation.Valid && validation.Objects[i].Valid
	}
	return validation
}

// judge runs the same rules before and after. A fault that the object has already is only a warning.
func (p proposal) judge(before, after review) []api.Reason {
	var existing []api.Reason
	if p.applied != nil {
		existing = before.reasonsFor(p.applied)
	}
	reasons := existing
	if p.merged != p.applied {
		reasons = append(after.reasonsFor(p.merged), before.risksOfAction(p.applied, p.merged)...)
	}
	for i, reason := range reasons {
		if slices.ContainsFunc(existing, func(old api.Reason) bool { return old.Message == reason.Message }) {
			reasons[i].Severity = api.ReasonSeverityWarning
		}
	}
	return append(reasons, before.unknownKinds(p.merged)...)
}

func (v View) propose(manifests []Manifest) []proposal {
	proposals, first := make([]proposal, len(manifests)), map[[3]string]int{}
	newObjects := map[string]int{}
	for i, m := range manifests {
		p := &proposals[i]
		p.Manifest = m
		for _, fault := range m.Faults {
			p.refuse(api.ReasonCodeInvalidManifest, value("detail", fault))
		}
		if m.Fact == nil {
			continue
		}
		id := [3]string{m.Kind, m.Namespace, m.Name}
		if earlier, isRepeat := first[id]; isRepeat && reflect.DeepEqual(manifests[earlier], m) {
			*p = proposals[earlier]
			continue
		} else if isRepeat {
			p.refuse(api.ReasonCodeDuplicateManifest, say("An earlier manifest has the same name, and another spec."))
			continue
		}
		first[id] = i
		if stored := v.fleet.stored(m.Fact); stored != nil && v.mayRead(stored) {
			p.applied = stored
		}
		for _, edit := range immutableEdits(p.applied, m.Fact) {
			p.refuse(api.ReasonCodeImmutableField, edit)
		}
		if p.applied == nil && p.isOneTooMany(newObjects) {
			p.refuse(api.ReasonCodeInvalidManifest, value("detail", fmt.Sprintf(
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
	if p.Kind != kindMirrorPeer && p.Kind != kindDRPolicy {
		return false
	}
	for _, cluster := range p.Fact.Mentions() {
		counts[cluster]++
		isOver = isOver || counts[cluster] > maxNewPerCluster
	}
	return isOver
}

func (p *proposal) refuse(code api.ReasonCode, message phrase) {
	p.refusals = append(p.refusals, manifestReason(code, api.ReasonSeverityBlocker, "", message))
}

// mayRead is true of every application, since the caller may list those that it sends.
func (v View) mayRead(fact Fact) bool {
	return fact.Kind() == api.FactKindApplication || v.seesAll(fact.Mentions()...)
}

// layOver gives the fleet as it would be. An object that names a hidden cluster is left out, like one that names a
// missing cluster, so that the verdicts on the others do not tell the two apart.
func (v View) layOver(proposals []proposal) review {
	var peerings, others []Change
	after, isLaid := review{View: v, promised: map[string]bool{}}, map[Fact]bool{}
	for _, p := range proposals {
		if p.merged == nil || isLaid[p.merged] || !v.namesKnownClusters(p.merged) {
			continue
		}
		isLaid[p.merged] = true
		changes := []Change{{p.applied, p.merged}}
		if stored := v.fleet.stored(p.merged); stored != p.applied {
			changes = append(v.fleet.setAside(stored), changes...)
		}
		if p.Kind != kindMirrorPeer {
			others = append(others, changes...)
			continue
		}
		peerings = append(peerings, changes...)
		for _, cluster := range p.merged.Mentions() {
			after.promised[cluster] = after.promised[cluster] || p.ManagesS3
		}
	}
	after.peered = v.fleet.Apply(peerings)
	after.fleet = after.peered.Apply(others)
	return after
}

func (v View) namesKnownClusters(fact Fact) bool {
	return fact.Kind() == api.FactKindApplication || !slices.ContainsFunc(fact.Mentions(), func(name string) bool {
		_, err := v.find(name)
		return err != nil
	})
}

// stored gives the fact of the same kind and key, or nil.
func (f *Fleet) stored(fact Fact) Fact {
	switch key := fact.Key(); fact.(type) {
	case *MirrorPeer:
		return factOrNil(f.mirrorPeers.get(key, ""))
	case *DRPolicy:
		return factOrNil(f.policies.get(key, ""))
	case *DRCluster:
		return factOrNil(f.drClusters.get(key, ""))
	}
	return factOrNil(f.applications.get(fact.Key(), ""))
}

func factOrNil[T interface {
	comparable
	Fact
}](fact T) Fact {
	if fact == *new(T) {
		return nil
	}
	return fact
}

// setAside renames a hidden object that has a manifest's name. The verdict is then the same as under any other name.
func (f *Fleet) setAside(hidden Fact) (changes []Change) {
	name := hidden.Key() + "\x01"
	switch hidden := hidden.(type) {
	case *MirrorPeer:
		renamed := *hidden
		renamed.Name = name
		changes = append(changes, Change{hidden, &renamed})
	case *DRPolicy:
		renamed := *hidden
		renamed.Name = name
		changes = append(changes, Change{hidden, &renamed})
	}
	return changes
}
