package hub

import (
	"errors"
	"fmt"
	"time"

	"github.com/prometheus/common/model"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/odf-topology/odf-topology/pkg/store"
)

const (
	minHistoryBytes = 1 << 20
	// nearlyFull is the share of max-history-size from which /status warns.
	nearlyFull = 0.8
)

// retentionFlag is zero until it is set, and then the database's own value counts.
type retentionFlag time.Duration

func (*retentionFlag) Type() string { return "duration" }

func (r *retentionFlag) String() string {
	if *r == 0 {
		return ""
	}
	return model.Duration(*r).String()
}

func (r *retentionFlag) Set(text string) error {
	retention, err := model.ParseDuration(text)
	if err != nil {
		return err
	}
	if time.Duration(retention) < time.Second {
		return errors.New("retention must be a second or more")
	}
	*r = retentionFlag(retention)
	return nil
}

// sizeFlag is a number of bytes, written as in Kubernetes. Like retentionFlag, it is zero until it is set.
type sizeFlag int64

func (*sizeFlag) Type() string { return "quantity" }

func (s *sizeFlag) String() string {
	if *s == 0 {
		return ""
	}
	return resource.NewQuantity(int64(*s), resource.BinarySI).String()
}

func (s *sizeFlag) Set(text string) error {
	size, err := resource.ParseQuantity(text)
	if err != nil || size.Value() < minHistoryBytes {
		return fmt.Errorf("%q is not a size of 1Mi or more, such as 10Gi", text)
	}
	*s = sizeFlag(size.Value())
	return nil
}

// historyProblem warns before the history is cut short of its retention, and so well before the volume is full.
func historyProblem(bytes, limit int64) error {
	if limit == 0 || float64(bytes) < nearlyFull*float64(limit) {
		return nil
	}
	return fmt.Errorf("the history takes %.1f MiB, and its oldest part is pruned at %.1f MiB: "+
		"look for HistoryThrottled findings, shorten retention, or raise max-history-size with the volume",
		float64(bytes)/(1<<20), float64(limit)/(1<<20))
}

// takeHistoryFlags moves the flags' limits out of the settings, so that any that the settings hold later are the
// ConfigMap's.
func (c *Config) takeHistoryFlags() (flags store.HistoryLimits) {
	flags, c.Settings.History = c.Settings.History, store.HistoryLimits{}
	return flags
}
