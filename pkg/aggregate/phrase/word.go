package phrase

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// Worded is a phrase as one reader gets it.
type Worded struct {
	Text   string
	params []param
}

type param struct{ name, value string }

// Params gives the values in the text, for a UI that words it itself. Commas join the different values of one name.
func (w Worded) Params() api.Params {
	values, seen := map[string][]string{}, map[param]bool{}
	for _, p := range w.params {
		if !seen[p] {
			values[p.name], seen[p] = append(values[p.name], p.value), true
		}
	}
	params := make(api.Params, len(values))
	for name := range values {
		params[name] = strings.Join(values[name], ",")
	}
	return params
}

func (p Phrase) Word(r Reader) Worded {
	if p.node == nil {
		return Worded{}
	}
	return p.node.word(r)
}

type node interface{ word(Reader) Worded }

type sentence struct {
	format string
	parts  []Phrase
}

func (s *sentence) word(r Reader) (whole Worded) {
	var text strings.Builder
	rest := s.format
	for _, part := range s.parts {
		before, after, _ := strings.Cut(rest, "%s")
		worded := part.Word(r)
		text.WriteString(before + worded.Text)
		rest, whole.params = after, append(whole.params, worded.params...)
	}
	whole.Text = text.String() + rest
	return whole
}

type value struct {
	param
	isQuoted bool
}

func (v *value) word(Reader) Worded {
	if v.isQuoted {
		return Worded{strconv.Quote(v.value), []param{v.param}}
	}
	return Worded{v.value, []param{v.param}}
}

type caused struct {
	Phrase
	cause string
}

func (c *caused) word(r Reader) Worded {
	worded := c.Word(r)
	worded.params = slices.Insert(worded.params, 0, param{"cause", c.cause})
	return worded
}

type capitalized struct{ Phrase }

func (c capitalized) word(r Reader) Worded {
	worded := c.Word(r)
	worded.Text = strings.ToUpper(worded.Text[:1]) + worded.Text[1:]
	return worded
}

type list struct {
	parts    []Phrase
	isSorted bool
}

func (l *list) word(r Reader) (whole Worded) {
	parts, texts := make([]Worded, len(l.parts)), make([]string, len(l.parts))
	for i, part := range l.parts {
		parts[i] = part.Word(r)
	}
	if l.isSorted {
		slices.SortFunc(parts, func(a, b Worded) int { return strings.Compare(a.Text, b.Text) })
	}
	for i, part := range parts {
		texts[i], whole.params = part.Text, append(whole.params, part.params...)
	}
	whole.Text = JoinWithAnd(texts)
	return whole
}

func JoinWithAnd(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

type guarded struct {
	ref              Ref
	shown, otherwise Phrase
}

func (g *guarded) word(r Reader) Worded {
	if r.MayKnow(g.ref) {
		return g.shown.Word(r)
	}
	return g.otherwise.Word(r)
}

type clusters struct {
	param string
	names []string
}

// word puts the visible clusters first, so that the order tells nothing of the others.
func (c *clusters) word(r Reader) Worded {
	var names []Phrase
	for i, name := range c.names {
		if r.MayKnow(ClustersRef(c.names[i : i+1])) {
			names = append(names, Value(c.param, name))
		}
	}
	switch hidden := len(c.names) - len(names); {
	case hidden == 1:
		names = append(names, Say("a hidden cluster"))
	case hidden > 1:
		names = append(names, Say("hidden clusters"))
	}
	return List(names).Word(r)
}

type applications []*inventory.Application

func (apps applications) word(r Reader) Worded {
	const most = 3
	var names []Phrase
	for _, app := range apps {
		if len(names) < most && r.MayKnow(ApplicationRef{app}) {
			names = append(names, Value("applications", app.Key()))
		}
	}
	rest := Number("moreApplications", len(apps)-len(names))
	switch {
	case len(names) == len(apps):
	case len(apps) == 1:
		return Worded{"One application", rest.Word(r).params}
	case len(names) == 0:
		return Say("%s applications", rest).Word(r)
	default:
		names = append(names, Say("%s more", rest))
	}
	return List(names).Word(r)
}

type ago time.Time

// word counts whole minutes, so that an answer and its ETag last for one.
func (a ago) word(r Reader) Worded {
	synced := time.Time(a)
	when := Say("at %s", Time("lastSyncTime", synced))
	if moment := r.Moment(); moment != nil && moment.After(synced) {
		when = Say("%s, %s ago", when, Value("lag", duration.HumanDuration(moment.Sub(synced).Truncate(time.Minute))))
	}
	return when.Word(r)
}
