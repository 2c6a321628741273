package aggregate

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/api"
)

// phrase is a message or a part of one, with the values in it for a UI that words it itself. The zero value is none.
type phrase struct {
	text   string
	params []param
}

type param struct{ name, value string }

// say puts a part in the place of each %s.
func say(format string, parts ...phrase) (whole phrase) {
	var text strings.Builder
	for _, part := range parts {
		before, after, _ := strings.Cut(format, "%s")
		text.WriteString(before + part.text)
		format, whole.params = after, append(whole.params, part.params...)
	}
	whole.text = text.String() + format
	return whole
}

func value(name, text string) phrase  { return phrase{text, []param{{name, text}}} }
func quoted(name, text string) phrase { return phrase{strconv.Quote(text), []param{{name, text}}} }

func timeValue(name string, at time.Time) phrase { return value(name, at.Format(time.RFC3339)) }

// because tells apart the wordings of one code.
func (p phrase) because(cause string) phrase {
	p.params = append([]param{{"cause", cause}}, p.params...)
	return p
}

func (p phrase) isEmpty() bool { return p.text == "" }

// capitalized is only for a phrase that does not begin with a name.
func (p phrase) capitalized() phrase {
	p.text = strings.ToUpper(p.text[:1]) + p.text[1:]
	return p
}

// listOf joins parts with commas and a last "and".
func listOf(parts []phrase) (whole phrase) {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i], whole.params = part.text, append(whole.params, part.params...)
	}
	whole.text = joinWithAnd(texts)
	return whole
}

func joinWithAnd(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// describe joins the different values of one name with commas.
func (p phrase) describe() api.Params {
	values, seen := map[string][]string{}, map[param]bool{}
	for _, param := range p.params {
		if !seen[param] {
			values[param.name], seen[param] = append(values[param.name], param.value), true
		}
	}
	params := make(api.Params, len(values))
	for name := range values {
		params[name] = strings.Join(values[name], ",")
	}
	return params
}

func newReason(
	code api.ReasonCode, severity api.ReasonSeverity, cluster string, message phrase, remedy string,
) api.Reason {
	return api.Reason{
		Code: code, Severity: severity, Cluster: known(cluster), Message: message.text,
		Params: new(message.describe()), Remedy: remedy,
	}
}

func messageOf(reason api.Reason) phrase {
	message := phrase{text: reason.Message}
	for name, value := range *reason.Params {
		message.params = append(message.params, param{name, value})
	}
	return message
}

// subject is a visible cluster as the one that a message is about.
func (c *Cluster) subject() phrase { return value("cluster", c.Name) }

// name is how a message may speak of a cluster. A hidden one gives no parameter.
func (v View) name(param, cluster string) phrase {
	if v.sees(cluster) {
		return value(param, cluster)
	}
	return say("a hidden cluster")
}

// names lists the visible clusters first, so that the order tells nothing of the others.
func (v View) names(param string, clusters []string) phrase {
	var names []phrase
	for _, name := range v.visible(clusters) {
		names = append(names, value(param, name))
	}
	switch hidden := len(clusters) - len(names); {
	case hidden == 1:
		names = append(names, say("a hidden cluster"))
	case hidden > 1:
		names = append(names, say("hidden clusters"))
	}
	return listOf(names)
}

// object is how a message may speak of a MirrorPeer or policy, whose name often holds those of its clusters.
func (v View) object(fact Fact) phrase {
	kind := string(fact.Kind())
	if !v.seesAll(fact.Mentions()...) {
		return say("a " + kind)
	}
	return say(kind+" %s", value(either(kind == kindMirrorPeer, "mirrorPeer", "policy"), fact.Key()))
}

// quote ends a sentence, with the condition's own words if the caller may read them.
func (v View) quote(sentence phrase, condition *Condition) phrase {
	if condition != nil && v.seesEverything() {
		if words := strings.TrimRight(cmp.Or(condition.Message, condition.Reason), ". "); words != "" {
			return say("%s: %s.", sentence, value("detail", words))
		}
	}
	return say("%s.", sentence)
}
