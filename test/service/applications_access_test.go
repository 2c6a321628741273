//go:build integration

package service

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

const ramenGroup = "ramendr.openshift.io"

var everyApplication = rule(ramenGroup, "drplacementcontrols", "list")

// grantApplicationsIn lets an account list the DRPlacementControls of one namespace.
func (w *world) grantApplicationsIn(namespace, account string) {
	w.t.Helper()
	const role = "application-reader"
	w.grant(role, everyApplication)
	w.apply(binding("RoleBinding", role, userOf(account)).Set("metadata.namespace", namespace))
}

func TestWhoSeesWhichApplications(t *testing.T) {
	w := newWorld(t)
	const upstream = "upstream-words"
	fails := func(object story.Thing, conditionType string) story.Thing {
		return object.Reports(conditionType, "False", "Error", upstream, story.Morning)
	}
	w.apply(protectedPair("1h"))
	r := w.serve("--auth=kubernetes", "--requests-per-second=0")
	admin := r.with(w.caller("apps-admin", everyCluster, everyApplication))
	since := admin.revision()
	w.apply(fails(synced("shop", ago(0)), "Protected"), synced("mail", ago(0)),
		synced("ledger", ago(0)).Set("metadata.namespace", "bank"), fails(story.DRCluster("west"), "Validated"),
		synced("abroad", ago(0)).Prefers("west"))
	reader := r.with(w.caller("apps-reader", everyCluster))
	team, banker := r.with(w.caller("apps-team", everyCluster)), r.with(w.caller("apps-banker", everyCluster))
	eastern := r.with(w.caller("apps-eastern", clusters("east"), everyApplication))
	easternTeam := r.with(w.caller("apps-eastern-team", clusters("east")))
	w.grantApplicationsIn("bank", "apps-banker")
	w.grantApplicationsIn("apps", "apps-team")
	w.apply(binding("RoleBinding", "application-reader", userOf("apps-eastern-team")).
		Set("metadata", story.Object{"namespace": "bank", "name": "eastern"}))
	admin.settles()
	list := func(caller *replica, query string) []string {
		return namesOf(read[api.ApplicationList](t, caller, "/applications"+query).Items)
	}

	t.Run("the right, across the hub or in a namespace", func(t *testing.T) {
		require.Equal(t, []string{"abroad", "mail", "shop", "ledger"}, list(admin, ""))
		require.Equal(t, []string{"abroad", "mail", "shop"}, list(team, "?namespace=apps"))
		require.Equal(t, []string{"ledger"}, list(banker, "?namespace=bank"))
		require.Equal(t, "shop", read[api.Application](t, team, "/applications/apps/shop").Name)
		for caller, paths := range map[*replica][]string{
			reader: {"", "?namespace=apps", "/apps/shop", "/apps/absent"},
			team:   {"", "?namespace=bank", "/bank/ledger", "/bank/absent"},
			banker: {"?namespace=apps", "/apps/shop"},
		} {
			for _, path := range paths {
				caller.refuses(t, "/api/v1/applications"+path, http.StatusForbidden, "DRPlacementControls")
			}
		}
		require.Equal(t, read[api.Summary](t, admin, "/summary").Applications,
			read[api.Summary](t, reader, "/summary").Applications, "counts need no right")

		token := url.QueryEscape(*read[api.ApplicationList](t, admin, "/applications?namespace=apps&limit=1").Continue)
		team.refuses(t, "/api/v1/applications?namespace=apps&continue="+token, http.StatusGone, "other rights")
	})

	t.Run("an application on a hidden cluster is like one that does not exist", func(t *testing.T) {
		require.Equal(t, []string{"mail", "shop", "ledger"}, list(eastern, ""))
		require.Equal(t, []string{"ledger"}, list(easternTeam, "?namespace=bank"))
		hidden := eastern.refuses(t, "/api/v1/applications/apps/abroad", http.StatusNotFound, "abroad")
		require.Equal(t, hidden.body,
			strings.ReplaceAll(eastern.get(t, "/api/v1/applications/apps/absent").body, "absent", "abroad"))
		for _, path := range everyPath("east", "east") {
			require.NotContains(t, eastern.get(t, path).body, "west", path)
		}
	})

	t.Run("upstream messages go to those who see everything, whoever asked before", func(t *testing.T) {
		for _, path := range []string{
			"/findings", "/summary", "/clusters/east/impact", "/changes", "/applications?namespace=apps",
			"/applications/apps/shop",
		} {
			for _, caller := range []*replica{reader, team, banker, eastern, easternTeam} {
				require.Contains(t, admin.get(t, "/api/v1"+path).body, upstream, path)
				body := caller.get(t, "/api/v1"+path).body
				require.NotContains(t, body, upstream, path)
				if (caller == reader || caller == banker) && !strings.HasSuffix(path, "shop") {
					require.NotContains(t, body, "shop", path)
				}
			}
		}
		require.NotEmpty(t, read[api.FindingList](t, reader, "/findings?code=TargetInvalid").Items)
	})

	t.Run("and so on a watch", func(t *testing.T) {
		for _, caller := range []*replica{admin, reader, admin} {
			event := nextLine(t, caller.open(api.WatchChangesParams{Since: &since, Kind: new(api.FactKindDRCluster)}),
				"data: ")
			require.Contains(t, event, `"reason":"Error"`)
			require.Equal(t, caller == admin, strings.Contains(event, upstream), event)
		}
	})
}
