// Package phrase builds messages that are worded later. A phrase refers to clusters and objects by type, so a rule
// need not know who will read it, and cannot leak a name by accident.
package phrase

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/prometheus/common/model"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// Phrase is a message or a part of one. The zero value is none.
type Phrase struct{ node node }

func (p Phrase) IsEmpty() bool { return p.node == nil }

// Say puts a part in the place of each %s. The format must hold nothing from the fleet.
func Say(format string, parts ...Phrase) Phrase { return Phrase{&sentence{format, parts}} }

// Value is a text that any reader of the message may know. Its name is that of its parameter.
func Value(name, text string) Phrase { return Phrase{&value{param: param{name, text}}} }

func Quoted(name, text string) Phrase       { return Phrase{&value{param{name, text}, true}} }
func Number(name string, n int) Phrase      { return Value(name, strconv.Itoa(n)) }
func Time(name string, at time.Time) Phrase { return Value(name, at.Format(time.RFC3339)) }

func Span(name string, span time.Duration) Phrase { return Value(name, model.Duration(span).String()) }

// Because tells apart the wordings of one code.
func (p Phrase) Because(cause string) Phrase { return Phrase{&caused{p, cause}} }

// Capitalized is only for a phrase that does not begin with a name.
func (p Phrase) Capitalized() Phrase { return Phrase{capitalized{p}} }

// List joins parts with commas and a last "and".
func List(parts []Phrase) Phrase { return Phrase{&list{parts: parts}} }

// SortedList goes by the words, so its order tells nothing of a name that is hidden.
func SortedList(parts ...Phrase) Phrase { return Phrase{&list{parts, true}} }

// Naming is a phrase for those who may know what it refers to, and another for the rest.
func Naming(ref Ref, shown, otherwise Phrase) Phrase { return Phrase{&guarded{ref, shown, otherwise}} }

// Cluster names one, in a parameter such as "target".
func Cluster(param, name string) Phrase { return Clusters(param, []string{name}) }

// Subject names the cluster that a message is about.
func Subject(name string) Phrase { return Cluster("cluster", name) }

func Clusters(param string, names []string) Phrase { return Phrase{&clusters{param, names}} }

// Object names a MirrorPeer or a policy, whose name often holds those of its clusters.
func Object(fact inventory.Fact) Phrase {
	kind, name := string(fact.Kind()), "policy"
	if kind == inventory.KindMirrorPeer {
		name = "mirrorPeer"
	}
	return Naming(ClustersRef(fact.Mentions()), Say(kind+" %s", Value(name, fact.Key())), Say("a "+kind))
}

// Applications names the first few, and counts the rest.
func Applications(apps []*inventory.Application) Phrase { return Phrase{applications(apps)} }

// LongAgo stands for the time of a sync that is behind.
var LongAgo = Say("too long ago")

// Lag tells of an application's last sync, and how long before the reader's moment it was.
func Lag(app *inventory.Application, policy *inventory.DRPolicy) Phrase {
	if app.LastSyncTime == nil {
		return LongAgo
	}
	return Say("%s (interval %s)", Phrase{ago(*app.LastSyncTime)}, Value("interval", policy.Interval))
}

// WithDetail adds words from upstream, which may name anything.
func WithDetail(format string, clause Phrase, words string) Phrase {
	if words == "" {
		return clause
	}
	return Naming(Anything{}, Say(format, clause, Value("detail", words)), clause)
}

// Quoting adds a condition's own words to a clause. The condition may be nil.
func Quoting(clause Phrase, condition *inventory.Condition) Phrase {
	if condition == nil {
		return clause
	}
	return WithDetail("%s: %s", clause, strings.TrimRight(cmp.Or(condition.Message, condition.Reason), ". "))
}

// Quote is Quoting with a full stop.
func Quote(clause Phrase, condition *inventory.Condition) Phrase {
	return Say("%s.", Quoting(clause, condition))
}
