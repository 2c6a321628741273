// Package servers finds the server programs that tests and the demo run: kube-apiserver, etcd,
// kubectl, helm, promtool, Node, PgBouncer, bwrap and PostgreSQL's. It imports nothing else of this project.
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
		if _, err := os.Stat(filepath.Join(dir, "test", "harness", "servers", "fetch.sh")); err == nil {
			return dir, nil
		}
		if dir == filepath.Dir(dir) {
			return "", errors.New("find the checkout: run this from inside it")
		}
		dir = filepath.Dir(dir)
	}
}

// Fetched returns the folder of the programs that make has fetched.
func Fetched() (string, error) {
	root, err := Root()
	return filepath.Join(root, ".local", "servers", "bin"), err
}

// Find returns the path of a program. What make has fetched comes before the PATH.
func Find(program string) (string, error) {
	fetched, err := Fetched()
	if err != nil {
		return "", err
	}
	// Debian keeps PgBouncer and PostgreSQL's server programs off a user's PATH.
	candidates := []string{filepath.Join(fetched, program), program, filepath.Join("/usr/sbin", program)}
	debian, _ := filepath.Glob(filepath.Join("/usr/lib/postgresql/*/bin", program))
	slices.Reverse(debian)
	for _, candidate := range append(candidates, debian...) {
		if path, err := exec.LookPath(candidate); err == nil {
			return path, nil
		}
	}
	return "", fmt.Errorf("%s is not installed: `make test` fetches it", program)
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
