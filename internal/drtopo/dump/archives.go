package dump

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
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
	errNoArchive      = errors.New("it is named as an archive, but cannot be read as one: fetch it again, or unpack it")
	errTooLarge       = fmt.Errorf("it unpacks to more than the limit of %d GiB or %d files",
		maxUnpackedBytes>>30, maxArchiveEntries)
	errZipTooLarge = fmt.Errorf("a zip in an archive or a pipe is read only up to %d MiB: give it as a file",
		maxBufferedBytes>>20)
)

var archiveName = regexp.MustCompile(`(?i)\.(?:zip|z\d\d|tar|t?gz|t?xz|t?zst|t?bz2|lz4|lzma|lz|br|z|7z|rar)$`)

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
func (w *walker) unpack(ctx context.Context, at place, content io.Reader) error {
	buffered := bufio.NewReader(&limitReader{in: content, left: maxUnpackedBytes, exceeded: errTooLarge, stop: ctx.Err})
	head, err := buffered.Peek(tarBlockBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	format := formatOf(ctx, head)
	if format == nil && !at.isDecompressed && !at.isLog() && archiveName.MatchString(at.name) {
		return errNoArchive
	} else if format == nil {
		return w.read(at, buffered)
	}
	at.layers++
	if at.layers > maxLayers {
		return fmt.Errorf("it is packed in more than the limit of %d layers", maxLayers)
	}
	switch format := format.(type) {
	case archives.Tar:
		return w.readTar(ctx, at, buffered)
	case archives.Zip:
		whole, err := seekable(content, buffered)
		if err != nil {
			return err
		}
		return w.extract(ctx, at, format, whole, func(io.Reader) {})
	case archives.Decompressor:
		unpacked, err := format.OpenReader(buffered)
		if err != nil {
			return fmt.Errorf("it cannot be decompressed: %w", err)
		}
		defer unpacked.Close()
		at.isDecompressed = true
		return w.unpack(ctx, at, unpacked)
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

// extract reads each file of an archive, and then gives what is left of that file to after.
func (w *walker) extract(
	ctx context.Context, at place, format archives.Extractor, content io.Reader, after func(io.Reader),
) error {
	w.files-- // Its entries count instead.
	entries, left := 0, int64(maxUnpackedBytes)
	err := format.Extract(ctx, content, func(ctx context.Context, entry archives.FileInfo) error {
		entries, left = entries+1, left-entry.Size()
		if entries > maxArchiveEntries || entry.Size() < 0 || left < 0 {
			return errTooLarge
		}
		file, err := entry.Open()
		if err != nil {
			w.fail(at.enter(entry.NameInArchive), err)
			return nil
		}
		defer file.Close()
		isFile := entry.Mode().IsRegular() && entry.LinkTarget == ""
		// macOS adds a twin of each file, named with ._ before it.
		if isFile && !strings.HasPrefix(entry.Name(), "._") && w.wants(entry.Name()) {
			w.readFile(ctx, at.enter(entry.NameInArchive), file)
		}
		after(file)
		return nil
	})
	if errors.Is(err, errTooLarge) {
		return errTooLarge
	} else if err != nil {
		return fmt.Errorf("%w: %w", errDamagedArchive, err)
	}
	return nil
}

// readTar also requires the closing empty blocks, without which a cut between two files would pass.
func (w *walker) readTar(ctx context.Context, at place, content io.Reader) error {
	counted := &limitReader{in: content, left: maxUnpackedBytes, exceeded: errTooLarge, stop: ctx.Err}
	afterEntry := counted.left
	err := w.extract(ctx, at, archives.Tar{}, counted, func(rest io.Reader) {
		_, _ = io.Copy(io.Discard, rest) // The next entry repeats its error.
		afterEntry = counted.left
	})
	if err != nil {
		return err
	}
	if afterEntry-counted.left < tarBlockBytes {
		return errDamagedArchive
	}
	_, err = io.Copy(io.Discard, content) // A decompressor checks its sum only at the very end.
	return err
}

// limitReader fails once more than left bytes have been read, or when stop says so.
type limitReader struct {
	in       io.Reader
	left     int64
	exceeded error
	stop     func() error
}

func (l *limitReader) Read(buffer []byte) (int, error) {
	if l.left < 0 {
		return 0, l.exceeded
	}
	if l.stop != nil {
		if err := l.stop(); err != nil {
			return 0, err
		}
	}
	n, err := l.in.Read(buffer)
	l.left -= int64(n)
	return n, err
}
