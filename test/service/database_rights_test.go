//go:build integration

package service

import (
	"crypto/rand"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestAMissingDatabaseRightIsNamed(t *testing.T) {
	w := newWorld(t)
	w.apply(story.Provider("east"))
	adminURL, role := w.databaseURL, "role_"+strings.ToLower(rand.Text())
	address, err := url.Parse(adminURL)
	require.NoError(t, err)
	admin := func(sql string) {
		names := strings.NewReplacer("{role}", role, "{database}", strings.TrimPrefix(address.Path, "/"))
		database.Exec(t, adminURL, names.Replace(sql))
	}
	admin(`CREATE ROLE {role} LOGIN PASSWORD 'secret';
		REVOKE ALL ON DATABASE {database} FROM PUBLIC; REVOKE ALL ON SCHEMA public FROM PUBLIC`)
	address.User = url.UserPassword(role, "secret")
	w.databaseURL = address.String()

	r := w.start().await("/healthz")
	denied := func(parts ...string) {
		t.Helper()
		eventually.Holds(t, func(t eventually.T) {
			condition := r.condition(t, "Degraded")
			require.Equal(t, "DatabasePermissionDenied", condition.Reason, condition.Message)
			for _, part := range parts {
				require.Contains(t, condition.Message, part)
			}
		})
	}
	advice := `Role "` + role + `" needs CONNECT on the database and USAGE and CREATE on a schema`
	denied("permission denied for database", advice)
	// No Service leads to a replica that is not ready, so its log must tell.
	eventually.Holds(t, func(t eventually.T) { require.Contains(t, r.Log(), "DatabasePermissionDenied") })
	admin("GRANT CONNECT ON DATABASE {database} TO {role}")
	denied("no schema has been selected", advice)
	admin("GRANT USAGE ON SCHEMA public TO {role}")
	denied("permission denied for schema public", advice)

	admin("GRANT CREATE ON SCHEMA public TO {role}")
	r.await("/readyz").shows("east[]")
	r.degraded(healthy)

	admin("REVOKE INSERT ON providers FROM {role}")
	w.apply(story.Provider("west"))
	denied("permission denied for table providers")
}
