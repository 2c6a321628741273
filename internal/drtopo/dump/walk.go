package dump

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const (
	// maxLayers allows a .tar.gz of gzipped files inside a .tar.gz.
	maxLayers         = 5
	maxArchiveEntries = 2_000_000
	maxUnpackedBytes  = 32 << 30
	tarBlockBytes     = 512
)

var errTooLarge = fmt.Errorf("it unpacks to more than the limit of %d GiB", maxUnpackedBytes>>30)

// place is where a file lies.
type place struct {
	// name is the path as the user would write it. An archive counts as a folder.
	name string
	// root is the source's absolute path, and within the way from there to the file.
	root, within string
	// cluster is the NAME of NAME=PATH.
	cluster string
	layers  int
}

func (p place) enter(name string) place {
	p.name, p.within = p.name+"/"+path.Clean(name), path.Join(p.within, name)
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
	if info, err := os.Stat(location); err != nil || !info.Mode().IsRegular() {
		return err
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
	if r.Progress != nil {
		r.Progress(r.result.Files, len(r.kept))
	}
	r.result.Files++
	if err := r.unpack(ctx, at, content); err != nil && ctx.Err() == nil {
		r.fail(at, err)
	}
}

// unpack tells archives from text by their first bytes.
func (r *reader) unpack(ctx context.Context, at place, content io.Reader) error {
	const tarMagicAt = 257
	limited := &limitReader{in: content, left: maxUnpackedBytes, exceeded: errTooLarge, stopped: ctx.Err}
	buffered := bufio.NewReader(limited)
	head, err := buffered.Peek(tarMagicAt + len("ustar"))
	if len(head) == 0 && !errors.Is(err, io.EOF) { // Otherwise the failure comes again, after what can be read.
		return err
	}
	isGzip := bytes.HasPrefix(head, []byte("\x1f\x8b"))
	isTar := len(head) > tarMagicAt && string(head[tarMagicAt:]) == "ustar"
	at.layers++
	switch {
	case (isGzip || isTar) && at.layers > maxLayers:
		return fmt.Errorf("it is packed in more than the limit of %d layers", maxLayers)
	case isGzip:
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return err
		}
		return r.unpack(ctx, at, unzipped)
	case isTar:
		return r.readTar(ctx, at, buffered)
	case at.within == "" && isOtherArchive(string(head)):
		return errors.New("of archives only .tar and .tar.gz are read: unpack this one first")
	}
	return r.readText(at, buffered)
}

func isOtherArchive(head string) bool {
	return strings.HasPrefix(head, "PK\x03\x04") || strings.HasPrefix(head, "\xfd7zXZ") ||
		strings.HasPrefix(head, "BZh") || strings.HasPrefix(head, "\x28\xb5\x2f\xfd")
}

func (r *reader) readTar(ctx context.Context, at place, content io.Reader) error {
	r.result.Files-- // Its entries count instead.
	limited := &limitReader{in: content, left: maxUnpackedBytes, exceeded: errTooLarge}
	archive, left := tar.NewReader(limited), int64(maxUnpackedBytes)
	for range maxArchiveEntries {
		_, _ = io.Copy(io.Discard, archive) // Next repeats its error.
		afterEntry := limited.left
		header, err := archive.Next()
		if errors.Is(err, io.EOF) && afterEntry-limited.left < tarBlockBytes {
			err = io.ErrUnexpectedEOF // archive/tar accepts an archive that lacks its closing empty blocks.
		}
		if errors.Is(err, io.EOF) {
			_, err = io.Copy(io.Discard, content) // gzip checks its sum only at the very end.
			return err
		}
		if err != nil {
			return fmt.Errorf("the archive is damaged or cut short: %w", err)
		}
		left -= header.Size
		if left < 0 {
			return errTooLarge
		}
		// On macOS, tar adds a ._ twin with each file's attributes.
		if header.Typeflag == tar.TypeReg && !strings.HasPrefix(path.Base(header.Name), "._") {
			r.readFile(ctx, at.enter(header.Name), archive)
		}
	}
	return fmt.Errorf("it has more than the limit of %d entries", maxArchiveEntries)
}

// limitReader fails once more than left bytes have been read, or when stopped says so.
type limitReader struct {
	in       io.Reader
	left     int64
	exceeded error
	stopped  func() error
}

func (l *limitReader) Read(buffer []byte) (int, error) {
	if l.left < 0 {
		return 0, l.exceeded
	}
	if l.stopped != nil {
		if err := l.stopped(); err != nil {
			return 0, err
		}
	}
	n, err := l.in.Read(buffer)
	l.left -= int64(n)
	return n, err
}
