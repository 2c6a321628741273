//go:build integration

package compat

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A waiver stands beside its upgrade step in the changelog. The checks on stored data take none.
var waiver = regexp.MustCompile(`<!-- waives ([^:]+): (.+?) -->`)

func (r release) unwaived(t *testing.T, breaks []string) []string {
	return unwaived(readFile(t, filepath.Join(checkout, "CHANGELOG.md")), filepath.Base(string(r)), breaks)
}

func unwaived(changelog, release string, breaks []string) []string {
	return slices.DeleteFunc(breaks, func(line string) bool {
		return line == "" || slices.ContainsFunc(waiver.FindAllStringSubmatch(changelog, -1), func(w []string) bool {
			return slices.Contains(strings.Fields(w[1]), release) &&
				regexp.MustCompile(w[2]).MatchString(line)
		})
	})
}

func TestAWaiverCoversOnlyItsBreakAndItsReleases(t *testing.T) {
	const changelog = "| Use --old | Use --new <!-- waives v1 v2: --old\\b --> |"
	require.Equal(t, []string{"--older"}, unwaived(changelog, "v2", []string{"--old", "--older"}))
	require.Equal(t, []string{"--old"}, unwaived(changelog, "v3", []string{"--old"}))
}
