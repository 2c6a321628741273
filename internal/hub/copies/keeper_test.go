//go:build integration

package copies

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestWhatDoesNotFitInAConfigMap(t *testing.T) {
	withClients := func(count int, name string) *story.Cluster {
		return story.Provider("a").With(func(c *story.Cluster) {
			for i := range count {
				client := story.Client("a")
				client.Name = fmt.Sprint(name, i)
				c.Storage[0].Clients = append(c.Storage[0].Clients, client)
			}
		})
	}
	partial := content{}.next(story.Fleet(withClients(2, "no key/")))
	require.ErrorContains(t, partial.problem, "lack 2 entries")
	require.Len(t, partial.data, 1)

	tooLarge := story.Fleet(withClients(1500, strings.Repeat("x", 200)))
	require.Equal(t, content{partial.data, ErrTooLarge}, partial.next(tooLarge), "the last whole data stays")
	require.Nil(t, content{}.next(tooLarge).data, "a restart must not empty a copy")
}

type recorded []string

func (r *recorded) CopyNamespaces(context.Context) ([]string, error) { return *r, nil }

func (r *recorded) SetCopyNamespaces(_ context.Context, namespaces []string) error {
	*r = namespaces
	return nil
}

func TestLeftovers(t *testing.T) {
	hub, ctx := apiserver.New(t), t.Context()
	create := func(namespace string, labels map[string]string) *corev1.ConfigMap {
		require.NoError(t, hub.EnsureNamespace(ctx, namespace))
		configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: Name, Labels: labels}}
		created, err := hub.Kube.CoreV1().ConfigMaps(namespace).Create(ctx, configMap, metav1.CreateOptions{})
		require.NoError(t, err)
		return created
	}
	exists := func(namespace string) bool {
		_, err := hub.Kube.CoreV1().ConfigMaps(namespace).Get(ctx, Name, metav1.GetOptions{})
		return !apierrors.IsNotFound(err)
	}
	keeper := func(options Options) *Keeper {
		k, err := New(options)
		require.NoError(t, err)
		return k
	}
	ours := create("ours", map[string]string{odf.ManagedByLabel: odf.ManagedByAgent})
	create("foreign", nil)
	nobody, err := hub.User("nobody")
	require.NoError(t, err)

	require.NoError(t, keeper(Options{Config: nobody, Installed: true, Record: &recorded{}}).removeLeftovers(ctx))
	record := &recorded{"ours"}
	require.ErrorIs(t, keeper(Options{Config: nobody, Record: record}).removeLeftovers(ctx), ErrLeftBehind)
	require.NotEmpty(t, *record)
	require.NoError(t, keeper(Options{Config: hub.Config, Record: &recorded{}}).removeLeftovers(ctx))
	require.True(t, exists("ours"), "a service that is run beside the installed one leaves its copies")

	installed := keeper(Options{Config: hub.Config, Installed: true, Record: &recorded{}})
	require.NoError(t, installed.removeLeftovers(ctx))
	require.False(t, exists("ours"), "a copy needs no record, which an earlier release did not keep")
	require.True(t, exists("foreign"))

	create("ours", nil)
	require.NoError(t, installed.remove(ctx, ours))
	require.True(t, exists("ours"), "a ConfigMap that has taken a copy's place is not removed for it")
}
