//go:build integration

package settings

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
)

// run follows the ConfigMap, and notes whether the flag's value, 1, ever counted as applied.
func run(t *testing.T, config *rest.Config, namespace string) (live *Live[int], appliedFlag *atomic.Bool) {
	client, err := kindwatch.NewClient(config)
	require.NoError(t, err)
	schema := Schema[int]{ConfigMap: "settings", Bind: func(flags *pflag.FlagSet, count *int) {
		flags.IntVar(count, "count", *count, "")
	}}
	appliedFlag = &atomic.Bool{}
	live, err = New(schema, 1, func(count int) {
		if live.Applied() && count == 1 {
			appliedFlag.Store(true)
		}
	})
	require.NoError(t, err)
	var running sync.WaitGroup
	running.Go(func() { live.Run(t.Context(), client, namespace) })
	t.Cleanup(running.Wait)
	return live, appliedFlag
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}

func TestAppliedOnlyOnceTheConfigMapIsGoodOrAbsent(t *testing.T) {
	server := apiserver.New(t)
	write := func(t *testing.T, namespace, data string) {
		require.NoError(t, server.Apply(t.Context(),
			"apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings, namespace: "+namespace+"}\ndata: "+data))
	}
	awaitKnown := func(t *testing.T, live *Live[int], want int) {
		eventually.Holds(t, func(t eventually.T) { require.True(t, isClosed(live.Known())) })
		require.True(t, live.Applied())
		require.NoError(t, live.Problem())
		require.Equal(t, want, live.Get())
	}

	t.Run("a typo", func(t *testing.T) {
		write(t, "typo", `{count: "2", cuont: "3"}`)
		live, appliedFlag := run(t, server.Config, "typo")
		eventually.Holds(t, func(t eventually.T) { require.True(t, isClosed(live.Loaded())) })
		require.ErrorContains(t, live.Problem(), "cuont")
		require.False(t, live.Applied())
		require.False(t, isClosed(live.Known()))
		write(t, "typo", `{count: "2"}`)
		awaitKnown(t, live, 2)
		require.False(t, appliedFlag.Load())
	})
	t.Run("good", func(t *testing.T) {
		write(t, "good", `{count: "2"}`)
		live, appliedFlag := run(t, server.Config, "good")
		awaitKnown(t, live, 2)
		require.False(t, appliedFlag.Load(), "not even between the list and its end")
	})
	t.Run("absent", func(t *testing.T) {
		live, _ := run(t, server.Config, "absent")
		awaitKnown(t, live, 1)
	})
	t.Run("unreadable", func(t *testing.T) {
		nobody, err := server.User("nobody")
		require.NoError(t, err)
		live, _ := run(t, nobody, "absent")
		eventually.Holds(t, func(t eventually.T) { require.ErrorContains(t, live.Problem(), "forbidden") })
		require.False(t, live.Applied())
		require.False(t, isClosed(live.Loaded()))
	})
}
