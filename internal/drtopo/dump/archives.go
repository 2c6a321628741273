package dump

import (
	"archive/tar"
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/mholt/archives"
)

const (
	// maxLayers allows a .tar.gz of gzipped files inside a .tar.gz.
	maxLayers         = 5
	maxArchiveEntries = 2_000_000
	maxUnpackedBytes  = 32 << 30
	// maxBufferedBytes bounds a zstd window, and a zip that is no file of its own, since its index is at its end.
	maxBufferedBytes = 128 << 20
	tarBlockBytes    = 512
)

var (
	errDamagedArchive = errors.New("the archive is damaged or cut short")
	errTooLarge       = fmt.Errorf("it unpacks to more than the limit of %d GiB", maxUnpackedBytes>>30)
	errTooManyEntries = fmt.Errorf("it has more than the limit of %d entries", maxArchiveEntries)
	errZipTooLarge    = fmt.Errorf("a zip in an archive or a pipe is read only up to %d MiB: give it as a file",
		maxBufferedBytes>>20)
)

var zstdFormat = archives.Zstd{DecoderOptions: []zstd.DOption{zstd.WithDecoderMaxWindow(maxBufferedBytes)}}

// packedFormats all have a signature. archives.Identify would also guess at brotli and zlib, which text can pass for.
var packedFormats = []archives.Format{
	archives.Gz{}, archives.Xz{}, archives.Bz2{}, archives.Lz4{}, zstdFormat,
	archives.Zip{}, archives.SevenZip{}, archives.Rar{},
}

// formatOf is nil for what is not packed.
func formatOf(ctx context.Context, head []byte) archives.Format {
	// The library's test for tar fails if the first header is longer than a block, or is cut short.
	const tarMagicAt = 257
	if len(head) > tarMagicAt && bytes.HasPrefix(head[tarMagicAt:], []byte("ustar")) {
		return archives.Tar{}
	}
	// The library does not know the skippable frame that pzstd begins with.
	if bytes.HasPrefix(head, []byte("\x50\x2a\x4d\x18")) {
		return zstdFormat
	}
	for _, format := range packedFormats {
		if match, _ := format.Match(ctx, "", bytes.NewReader(head)); match.ByStream { // It reads from memory.
			return format
		}
	}
	return nil
}

// unpack tells archives from text by their first bytes.
func (r *reader) unpack(ctx context.Context, at place, content io.Reader) error {
	limited := &limitReader{in: content, left: maxUnpackedBytes, exceeded: errTooLarge, stopped: ctx.Err}
	buffered := bufio.NewReader(limited)
	head, err := buffered.Peek(tarBlockBytes)
	if len(head) == 0 && !errors.Is(err, io.EOF) { // Otherwise the failure comes again, after what can be read.
		return err
	}
	format := formatOf(ctx, head)
	if format == nil {
		return r.readText(at, buffered)
	}
	at.layers++
	if at.layers > maxLayers {
		return fmt.Errorf("it is packed in more than the limit of %d layers", maxLayers)
	}
	switch format := format.(type) {
	case archives.Tar:
		return r.readTar(ctx, at, buffered)
	case archives.Zip:
		whole, err := seekable(content, buffered)
		if err != nil {
			return err
		}
		return r.readZip(ctx, at, whole)
	case archives.Decompressor:
		unpacked, err := format.OpenReader(buffered)
		if err != nil {
			return fmt.Errorf("it cannot be decompressed: %w", err)
		}
		defer unpacked.Close()
		at.isDecompressed = true
		return r.unpack(ctx, at, unpacked)
	}
	return fmt.Errorf("a %s archive is not read: unpack it first", format.Extension())
}

// seekable gives the content itself if it is a regular file, and else all of its stream in memory.
func seekable(content, stream io.Reader) (io.Reader, error) {
	if file, ok := content.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return io.NewSectionReader(file, 0, info.Size()), nil
		}
	}
	whole, err := io.ReadAll(&limitReader{in: stream, left: maxBufferedBytes, exceeded: errZipTooLarge})
	return bytes.NewReader(whole), err
}

func (r *reader) readZip(ctx context.Context, at place, content io.Reader) error {
	r.result.Files-- // Its entries count instead.
	entries, left := 0, int64(maxUnpackedBytes)
	err := archives.Zip{}.Extract(ctx, content, func(ctx context.Context, entry archives.FileInfo) error {
		entries++
		switch {
		case entries > maxArchiveEntries:
			return errTooManyEntries
		case entry.Size() < 0 || entry.Size() > left:
			return errTooLarge
		case !entry.Mode().IsRegular() || isMacAttributes(entry.NameInArchive):
			return nil
		}
		left -= entry.Size()
		file, err := entry.Open()
		if err != nil {
			r.fail(at.enter(entry.NameInArchive), err)
			return nil
		}
		r.readFile(ctx, at.enter(entry.NameInArchive), file)
		_ = file.Close() // It was only read.
		return nil
	})
	if err == nil || errors.Is(err, errTooLarge) || errors.Is(err, errTooManyEntries) {
		return err
	}
	return fmt.Errorf("%w: %w", errDamagedArchive, err)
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
			_, err = io.Copy(io.Discard, content) // A decompressor checks its sum only at the very end.
			return err
		}
		if err != nil {
			return fmt.Errorf("%w: %w", errDamagedArchive, err)
		}
		left -= header.Size
		if left < 0 {
			return errTooLarge
		}
		if header.Typeflag == tar.TypeReg && !isMacAttributes(header.Name) {
			r.readFile(ctx, at.enter(header.Name), archive)
		}
	}
	return errTooManyEntries
}

// isMacAttributes matches the twin that macOS adds to an archive for each file.
func isMacAttributes(name string) bool { return strings.HasPrefix(path.Base(name), "._") }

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
