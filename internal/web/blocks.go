package web

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/s2"
)

const blockSize = 64 << 10

// blocks holds a body until it has been read. Full blocks are compressed, so that a slow caller who does not accept
// gzip holds a fraction of its answer.
type blocks struct {
	full   [][]byte
	last   []byte
	length int
}

func (b *blocks) add(chunk []byte) {
	b.length += len(chunk)
	for piece := range slices.Chunk(chunk, blockSize) {
		if len(b.last)+len(piece) > blockSize {
			b.full, b.last = append(b.full, bytes.Clone(s2.Encode(nil, b.last))), b.last[:0]
		}
		b.last = append(b.last, piece...)
	}
}

func (b *blocks) Len() int { return b.length }

func (b *blocks) writeTo(out io.Writer) (err error) {
	var plain []byte
	for _, block := range b.full {
		if plain, err = s2.Decode(plain, block); err != nil {
			return err
		}
		if _, err := out.Write(plain); err != nil {
			return err
		}
	}
	_, err = out.Write(b.last)
	return err
}

func (b *blocks) String() string {
	var text strings.Builder
	_ = b.writeTo(&text) // It reads only what add wrote.
	return text.String()
}
