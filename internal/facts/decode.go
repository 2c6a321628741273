package facts

import (
	"encoding/json"
	"errors"
	"strings"
	"time"
	"unique"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// ErrIrrelevant, from a decoder, marks an object of the right kind that says nothing to us.
var ErrIrrelevant = errors.New("the object is not one that is read")

// maxText is the longest that a ClusterClaim's value may be, and far above any name.
const maxText = 1024

// text is a string from a cluster, made safe to store.
type text string

func (t *text) UnmarshalText(raw []byte) error {
	*t = text(Clean(string(raw)))
	return nil
}

// Clean bounds a string, and replaces what Postgres rejects: NUL and invalid UTF-8. It interns it too, since
// most text is the same on many objects.
func Clean(value string) string {
	if len(value) > maxText {
		value = value[:maxText] + "…"
	}
	return unique.Make(strings.ToValidUTF8(strings.ReplaceAll(value, "\x00", "\uFFFD"), "\uFFFD")).Value()
}

type metadata struct {
	Name      text `json:"name"`
	Namespace text `json:"namespace"`
}

// deletable is the metadata of an object that a finalizer can keep while it is being deleted.
type deletable struct {
	metadata
	UID       text    `json:"uid"`
	DeletedAt instant `json:"deletionTimestamp"`
}

// duration reads as metav1.Duration does, whose errors would not name the field.
type duration struct{ time.Duration }

func (d *duration) UnmarshalText(raw []byte) (err error) {
	d.Duration, err = time.ParseDuration(string(raw))
	return err
}

type labelSelector metav1.LabelSelector

// String is the selector as kubectl prints it, or empty.
func (s labelSelector) String() string {
	if len(s.MatchLabels)+len(s.MatchExpressions) == 0 {
		return ""
	}
	return Clean(metav1.FormatLabelSelector((*metav1.LabelSelector)(&s)))
}

type rawCondition struct {
	Type               string  `json:"type"`
	Status             string  `json:"status"`
	Reason             string  `json:"reason"`
	Message            string  `json:"message"`
	ObservedGeneration int64   `json:"observedGeneration"`
	LastTransitionTime instant `json:"lastTransitionTime"`
}

type conditions []rawCondition

// find returns the zero condition if there is none of that type.
func (list conditions) find(conditionType string) rawCondition {
	for _, candidate := range list {
		if candidate.Type == conditionType {
			return candidate
		}
	}
	return rawCondition{}
}

// answer is nil unless the condition is True or False.
func (c rawCondition) answer() *bool {
	if c.Status != "True" && c.Status != "False" {
		return nil
	}
	return new(c.Status == "True")
}

// stored is nil for a condition that is absent.
func (c rawCondition) stored() *inventory.Condition {
	switch {
	case c.Type == "":
		return nil
	case c.Status == "True":
		return &inventory.Condition{Status: c.Status}
	}
	return &inventory.Condition{
		Status: Clean(c.Status), Reason: Clean(c.Reason), Message: Clean(c.Message),
		Since: c.LastTransitionTime.stored(),
	}
}

// storedFor marks a condition that is True of an earlier generation. Without one of its own, it counts as current.
func (c rawCondition) storedFor(generation int64) *inventory.Condition {
	stored := c.stored()
	if stored.Holds() && c.ObservedGeneration > 0 && c.ObservedGeneration < generation {
		stored.Reason = inventory.ReasonOldGeneration
	}
	return stored
}

// health is a condition that must hold. While it holds its time is dropped, so that a ticking one is no change.
type health struct {
	ok    bool
	since *time.Time
}

func (c rawCondition) health() health {
	if c.Status == "True" {
		return health{ok: true}
	}
	return health{since: c.LastTransitionTime.stored()}
}

// and holds if both do, and otherwise has been failing since the first of them failed.
func (h health) and(other health) health {
	return health{h.ok && other.ok, earliest(h.since, other.since)}
}

func decode[T any](object []byte) (*T, error) {
	value := new(T)
	return value, json.Unmarshal(object, value)
}

// texts keeps the first items of a list, as strings.
func texts(items []text) (kept []string) {
	for _, item := range firstItems(items) {
		kept = append(kept, string(item))
	}
	return kept
}

// maxItems bounds each list that is kept of an object.
const maxItems = 1000

func firstItems[T any](items []T) []T { return items[:min(len(items), maxItems)] }
