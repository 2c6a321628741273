package lab

import (
	"fmt"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

// DatabaseName names a second application, which is a copy of the plain one. Truth and Status leave it out.
const DatabaseName = "db"

func ofDatabase(manifests string) string {
	return strings.ReplaceAll(manifests, ApplicationName, DatabaseName)
}

// ProtectDatabase has ACM deploy it on East, and protects it.
func (l *Lab) ProtectDatabase() {
	t, ctx, plain := l.t, l.t.Context(), &Application{}
	require.NoError(t, l.East.EnsureNamespace(ctx, DatabaseName))
	require.NoError(t, l.Hub().Apply(ctx, ofDatabase(odftest.Join(plain.Placement(), decision(l.East.Name)))))
	l.Await("the database", func() bool { return l.East.RunsDatabase() })
	for _, name := range Claims {
		l.volumes.write(l.East.volumeOf(l.East.pvc(DatabaseName, name)))
	}
	require.NoError(t, l.Hub().Apply(ctx, ofDatabase(plain.placementControl(l.East.Name))))
}

// RunsDatabase reports whether its pod runs here.
func (s *Site) RunsDatabase() bool {
	return s.get("Pod", DatabaseName, DatabaseName).text("status.phase") == "Running"
}

// Describe gives a DRPlacementControl a tier and a wave.
func (l *Lab) Describe(name, tier string, wave int) {
	l.Await("the DRPlacementControl "+name, func() bool {
		return l.Hub().get("DRPlacementControl", name, name).exists()
	})
	require.NoError(l.t, l.Hub().patch(l.t.Context(), l.Hub().get("DRPlacementControl", name, name),
		fields{"metadata": fields{
			"labels": fields{"tier": tier}, "annotations": fields{
				"odftopology.open-cluster-management.io/wave": fmt.Sprint(wave),
			},
		}}))
}
