package localpg

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// ErrNotInstalled means that no PostgreSQL server programs were found.
var ErrNotInstalled = errors.New("no PostgreSQL server is installed: install one (`apt install postgresql`, " +
	"`dnf install postgresql-server`, `brew install postgresql` or `conda install postgresql`) " +
	"and put its initdb on the PATH, or name an existing database with --database-url")

// offPathFolders is where packages put server programs that they keep off the PATH.
var offPathFolders = []string{
	"/usr/lib/postgresql/*/bin", "/usr/pgsql-*/bin",
	"/opt/homebrew/opt/postgresql*/bin", "/usr/local/opt/postgresql*/bin",
}

var majorVersion = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

type installation struct {
	folder string
	major  int
}

// findPrograms returns the folder of the best installation that the account can run: one of the data's
// major version if there is data, else the one on the PATH, else the newest.
func (s *Server) findPrograms() (string, error) {
	found, err := s.installations()
	if len(found) == 0 {
		if err != nil {
			return "", err
		}
		return "", ErrNotInstalled
	}
	text, err := os.ReadFile(filepath.Join(s.dataDir(), "PG_VERSION"))
	if errors.Is(err, os.ErrNotExist) {
		return found[0].folder, nil
	}
	if err != nil {
		return "", err
	}
	wanted := strings.TrimSpace(string(text))
	for _, candidate := range found {
		if strconv.Itoa(candidate.major) == wanted {
			return candidate.folder, nil
		}
	}
	return "", fmt.Errorf("the data in %s is of PostgreSQL %s, which is not installed: "+
		"install it, or use another --data-dir", s.dir, wanted)
}

func (s *Server) installations() (found []installation, lastErr error) {
	try := func(folder string) {
		output, err := s.run(folder, "postgres", "--version")
		if match := majorVersion.FindSubmatch(output); match != nil {
			major, _ := strconv.Atoi(string(match[1]))
			found = append(found, installation{folder, major})
		} else if err != nil && !errors.Is(err, os.ErrNotExist) {
			lastErr = fmt.Errorf("run PostgreSQL from %s: %w: %s", folder, err, output)
		}
	}
	if initdb, err := exec.LookPath("initdb"); err == nil {
		initdb, err = filepath.EvalSymlinks(initdb)
		if err == nil {
			try(filepath.Dir(initdb))
		}
	}
	onPath := len(found)
	for _, pattern := range offPathFolders {
		folders, _ := filepath.Glob(pattern)
		for _, folder := range folders {
			try(folder)
		}
	}
	slices.SortFunc(found[onPath:], func(a, b installation) int { return b.major - a.major })
	return found, lastErr
}
