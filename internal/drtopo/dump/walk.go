package dump

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// place is where a file lies.
type place struct {
	// name is the path as the user would write it. An archive counts as a folder.
	name string
	// root is the source's absolute path, and within the way from there to the file.
	root, within string
	// cluster is the NAME of NAME=PATH.
	cluster string
	layers  int
	// isDecompressed is true of what came out of a compressed file, which keeps that file's name.
	isDecompressed bool
}

func (p place) enter(name string) place {
	p.name, p.within = p.name+"/"+path.Clean(name), path.Join(p.within, name)
	p.isDecompressed = false
	return p
}

func (r *reader) readSource(ctx context.Context, source string) error {
	cluster, location, err := splitSource(source)
	if err != nil {
		return err
	}
	if location == "-" {
		r.readFile(ctx, place{name: "standard input", cluster: cluster}, r.Stdin)
		return ctx.Err()
	}
	file, err := os.Open(location) // The user names the files.
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	root, err := filepath.Abs(location)
	if err != nil {
		return err
	}
	at := place{name: filepath.Clean(location), root: filepath.ToSlash(root), cluster: cluster}
	if info.IsDir() {
		r.readFolder(ctx, at, location)
	} else {
		r.readFile(ctx, at, file)
	}
	return ctx.Err()
}

// readFolder follows links to files but not to folders, which could form a loop.
func (r *reader) readFolder(ctx context.Context, at place, folder string) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		r.fail(at, err)
	}
	for _, entry := range entries {
		switch location := filepath.Join(folder, entry.Name()); {
		case ctx.Err() != nil:
			return
		case entry.IsDir():
			r.readFolder(ctx, at.enter(entry.Name()), location)
		default:
			if err := r.readIfRegular(ctx, at.enter(entry.Name()), location); err != nil {
				r.fail(at.enter(entry.Name()), err)
			}
		}
	}
}

func (r *reader) readIfRegular(ctx context.Context, at place, location string) error {
	info, err := os.Stat(location)
	if err != nil {
		return err
	}
	if info.IsDir() {
		r.Warn(at.name + ": a link to a folder is not followed: give it with another --from")
	}
	if !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(location) // The user names the folder.
	if err != nil {
		return err
	}
	defer file.Close()
	r.readFile(ctx, at, file)
	return nil
}

func (r *reader) fail(at place, err error) {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	err = fmt.Errorf("%s: %w", at.name, err)
	r.result.Damaged++
	if r.firstDamage == nil {
		r.firstDamage = err
	}
	r.Warn(err.Error())
}

func (r *reader) readFile(ctx context.Context, at place, content io.Reader) {
	r.showProgress()
	r.result.Files++
	if err := r.unpack(ctx, at, content); err != nil && ctx.Err() == nil {
		r.fail(at, err)
	}
}
