// Package docs_test checks that what the manual points at exists. The tests in test/e2e check its sample output.
package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var checkout = os.DirFS("../..")

var (
	fencedBlock = regexp.MustCompile("(?ms)^```.*?^```$")
	link        = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\p{L}\p{N} _-]`)
	// A path is a word that starts with one of the repository's top folders. It may hold a *.
	repositoryPath = regexp.MustCompile(
		"(?m)(?:^|[\\s`(])(?:\\./)?((?:\\.ci|api|charts|cmd|docs|internal|migrations|pkg|test|tools)/[\\w./*-]*)")
)

func read(t *testing.T, name string) string {
	text, err := fs.ReadFile(checkout, name)
	require.NoError(t, err)
	return string(text)
}

func pages(t *testing.T) []string {
	names, err := fs.Glob(checkout, "docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	return append(names, "README.md")
}

// matches returns the first group of each match.
func matches(pattern *regexp.Regexp, text string) (groups []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		groups = append(groups, match[1])
	}
	return groups
}

func prose(t *testing.T, page string) string { return fencedBlock.ReplaceAllString(read(t, page), "") }

// anchors names a page's headings as GitHub does.
func anchors(t *testing.T, page string) (names []string) {
	for _, title := range matches(heading, prose(t, page)) {
		names = append(names, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(title), ""), " ", "-"))
	}
	return names
}

func exists(t *testing.T, pattern string) bool {
	found, err := fs.Glob(checkout, pattern)
	require.NoError(t, err)
	return len(found) > 0
}

func TestLinksAndAnchorsExist(t *testing.T) {
	checked := 0
	for _, page := range pages(t) {
		for _, target := range matches(link, prose(t, page)) {
			if strings.Contains(target, "://") {
				continue
			}
			checked++
			relative, anchor, hasAnchor := strings.Cut(target, "#")
			file := page
			if relative != "" {
				file = path.Join(path.Dir(page), relative)
			}
			if !exists(t, file) {
				t.Errorf("%s links to %s, which does not exist", page, target)
			} else if hasAnchor {
				assert.Contains(t, anchors(t, file), anchor, "%s links to %s", page, target)
			}
		}
	}
	require.NotZero(t, checked)
}

func TestPathsExist(t *testing.T) {
	checked := 0
	for _, page := range pages(t) {
		for _, named := range matches(repositoryPath, read(t, page)) {
			checked++
			// The end may be a full stop, or Go's "/...".
			if !exists(t, strings.TrimRight(named, "./")) {
				t.Errorf("%s names %s, which does not exist", page, named)
			}
		}
	}
	require.NotZero(t, checked)
}
