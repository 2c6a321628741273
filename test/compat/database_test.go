//go:build integration

package compat

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// answers is what a release's service said of the database in its dump.
type answers struct {
	// Day is the date, in UTC, of all that the release stamped with the time.
	Day    string
	HubUID string
	// Present, History and OfReport are by route. History holds past times and lists of changes.
	Present, History, OfReport map[string]any
	// Gathered is by route too, and is what drtopo said of the file that it had gathered.
	Gathered map[string]any
	// Watches holds, by cursor, every event after it.
	Watches map[string][]any
	Views   map[string][]object
}

// verdicts are the fields of the recorded routes that are judged, not stored. Later releases may correct them.
var verdicts = []string{"ready"}

func hubUID(t *testing.T, hub *apiserver.Server) string {
	namespace, err := hub.Kube.CoreV1().Namespaces().Get(t.Context(), "kube-system", metav1.GetOptions{})
	require.NoError(t, err)
	return string(namespace.UID)
}

func (s *service) stillAnswers(t *testing.T, routes map[string]any, ignored ...string) {
	require.NotEmpty(t, routes)
	for route, recorded := range routes {
		assert.Empty(t, lost(route+" ", without(recorded, append(ignored, verdicts...)...), s.get(t, route)))
	}
}

func unreachableHub(t *testing.T) (kubeconfig string) {
	address, err := process.FreeAddress()
	require.NoError(t, err)
	kubeconfig = filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, apiserver.WriteKubeconfig(kubeconfig, &rest.Config{Host: "https://" + address}))
	return kubeconfig
}

func TestAReleasedDatabaseOpensWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		hub := apiserver.New(t, apiserver.HubCRDs...)
		// The recording is moved to yesterday and to this hub, so it is an upgrade in place within the retention.
		original := decode[answers](t, r.text(t, answersFile))
		yesterday := time.Now().UTC().AddDate(0, 0, -1).Format(time.DateOnly)
		moved := strings.NewReplacer(original.Day, yesterday, original.HubUID, hubUID(t, hub))
		recorded := decode[answers](t, moved.Replace(r.text(t, answersFile)))
		url := database.New(t).NewDatabase(t)
		database.Exec(t, url, moved.Replace(r.text(t, dumpFile)))

		t.Run("with the hub down, so that the dump is the only source", func(t *testing.T) {
			s := serve(t, unreachableHub(t), url)
			s.stillAnswers(t, recorded.Present)
			s.stillAnswers(t, recorded.History)
			require.NotEmpty(t, recorded.Watches)
			for since, events := range recorded.Watches {
				assert.Empty(t, lost("/watch?since="+since+" ", events, s.watch(t, since, len(events))))
			}
			requireSameViews(t, database.Connect(t, url), r.lines(t, viewsFile), recorded.Views)
			s.inventsNothing(t, recorded, r.text(t, openAPIFile))
		})

		t.Run("and a collector goes on writing", func(t *testing.T) {
			require.NoError(t, hub.Apply(t.Context(), moved.Replace(r.text(t, hubFile))))
			s := serve(t, hub.Kubeconfig, url)
			s.awaitSynced()
			s.stillAnswers(t, recorded.Present, "revision")

			require.NoError(t, hub.Apply(t.Context(), story.Manifests(story.Plain("newcomer"))))
			s.awaitSynced()
			for route, answer := range recorded.History {
				if !strings.HasPrefix(route, "/changes") {
					s.stillAnswers(t, object{route: answer})
				}
			}
			for since, events := range recorded.Watches {
				resumed := s.watch(t, since, int(s.get(t, "/changes?since="+since)["total"].(float64)))
				require.Greater(t, len(resumed), len(events))
				assert.Empty(t, lost("/watch?since="+since+" ", events, resumed[:len(events)]))
				assert.True(t, slices.ContainsFunc(resumed[len(events):], addsNewcomer), resumed[len(events):])
			}
		})
	})
}

func addsNewcomer(event any) bool {
	return lost("", object{"data": object{"action": "Added", "kind": "Cluster", "key": "newcomer"}}, event) == nil
}
