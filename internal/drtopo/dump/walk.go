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

// isNamed is true of a file that the user gave, and false of one in a folder or an archive.
func (p place) isNamed() bool { return p.within == "" }

func (p place) enter(name string) place {
	p.name, p.within = p.name+"/"+path.Clean(name), path.Join(p.within, name)
	p.isDecompressed = false
	return p
}

// walker finds the texts in files, folders and archives.
type walker struct {
	stdin io.Reader
	read  func(place, io.Reader) error
	// wants chooses the files of a folder or an archive.
	wants  func(name string) bool
	warn   func(message string)
	damage func(error)
	files  int
}

func (w *walker) walk(ctx context.Context, cluster, location string) error {
	if location == "-" {
		w.readFile(ctx, place{name: "standard input", cluster: cluster}, w.stdin)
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
		w.readFolder(ctx, at, location)
	} else {
		w.readFile(ctx, at, file)
	}
	return ctx.Err()
}

// readFolder follows links to files but not to folders, which could form a loop.
func (w *walker) readFolder(ctx context.Context, at place, folder string) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		w.fail(at, err)
	}
	for _, entry := range entries {
		switch location := filepath.Join(folder, entry.Name()); {
		case ctx.Err() != nil:
			return
		case entry.IsDir():
			w.readFolder(ctx, at.enter(entry.Name()), location)
		case w.wants(entry.Name()):
			if err := w.readIfRegular(ctx, at.enter(entry.Name()), location); err != nil {
				w.fail(at.enter(entry.Name()), err)
			}
		}
	}
}

func (w *walker) readIfRegular(ctx context.Context, at place, location string) error {
	info, err := os.Stat(location)
	if err != nil {
		return err
	}
	if info.IsDir() {
		w.warn(at.name + ": a link to a folder is not followed: name it too")
	}
	if !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(location) // The user names the folder.
	if err != nil {
		return err
	}
	defer file.Close()
	w.readFile(ctx, at, file)
	return nil
}

func (w *walker) fail(at place, err error) {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	w.damage(fmt.Errorf("%s: %w", at.name, err))
}

func (w *walker) readFile(ctx context.Context, at place, content io.Reader) {
	w.files++
	if err := w.unpack(ctx, at, content); err != nil && ctx.Err() == nil {
		w.fail(at, err)
	}
}
