package aggregate

import (
	"iter"
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// keptAnswers are a part's share of the answers about the whole fleet. None of them depends on the moment.
type keptAnswers struct {
	findings     lazy[[]*finding]
	tally        lazy[*tally]
	drawing      lazy[*drawing]
	applications memo[*Application, *api.Application]
	directions   memo[[2]string, *direction]
}

// keepsAnswers is true of the two kinds of caller that many share, and whose view of a part rests on that part alone.
// What another caller is told may join hidden parts, so that they cannot be told apart.
func (v View) keepsAnswers() bool { return v.seesEveryCluster() && v.access.ApplicationNamespace == "" }

// keptAt is the caller's place among a part's kept answers.
func (v View) keptAt() int {
	if v.access.HideApplications {
		return 1
	}
	return 0
}

// scope is the members that one piece of an answer is worked out for.
type scope struct {
	View
	// part is nil for the whole fleet.
	part *part
	kept *keptAnswers
}

// scopes covers the fleet: part by part if the answers are kept, and else at once and afresh.
func (v View) scopes() iter.Seq[scope] {
	return func(yield func(scope) bool) {
		if !v.keepsAnswers() {
			yield(v.wholeScope())
			return
		}
		for p := range v.fleet.parts.all() {
			if !yield(v.scopeOf(p)) {
				return
			}
		}
	}
}

func (v View) wholeScope() scope { return scope{View: v, kept: &keptAnswers{}} }

// scopeOf is only for a view that keeps its answers.
func (v View) scopeOf(p *part) scope { return scope{v.fleet.View(v.access), p, &p.kept[v.keptAt()]} }

func (s scope) members() members {
	if s.part != nil {
		return s.fleet.membersOf(s.part)
	}
	f := s.fleet
	return members{slices.Collect(f.clusters.all()), f.pairs(), slices.Collect(f.applications.all())}
}
