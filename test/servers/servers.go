// Package servers finds the server programs that tests and the demo run: kube-apiserver, etcd,
// kubectl, helm, promtool and PostgreSQL's. It imports nothing else of this project.
package servers

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

// Root returns the top of the checkout, found from the working directory.
func Root() (string, error) {
	dir, err := os.Getwd()
	if err != nil {
		return "", fmt.Errorf("find the checkout: %w", err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "test", "servers", "fetch.sh")); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", errors.New("find the checkout: run this from inside it")
		}
		dir = filepath.Dir(dir)
	}
}

// Find returns the path of a program. What `make servers` fetched comes before the PATH.
func Find(program string) (string, error) {
	root, err := Root()
	if err != nil {
		return "", err
	}
	candidates := []string{filepath.Join(root, ".local", "servers", "bin", program), program}
	// Debian keeps PostgreSQL's server programs off the PATH.
	debian, _ := filepath.Glob(filepath.Join("/usr/lib/postgresql/*/bin", program))
	slices.Reverse(debian)
	for _, candidate := range append(candidates, debian...) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is not installed: `make servers` fetches it", program)
}

// PostgresDir returns the folder that holds initdb and postgres.
func PostgresDir() (string, error) {
	initdb, err := Find("initdb")
	if err == nil {
		// A link on the PATH may have no pg_dump beside it.
		initdb, err = filepath.EvalSymlinks(initdb)
	}
	if err != nil {
		return "", err
	}
	return filepath.Dir(initdb), nil
}
