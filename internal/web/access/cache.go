package access

import "crypto/sha256"

const (
	// entryBytes is what an entry costs beside its text: its key, its times, and the cache's own records.
	entryBytes = 448
	// stringBytes is what a string costs in a slice or a map, beside its text.
	stringBytes = 64
)

// digest is a key of fixed size, which keeps tokens out of the caches.
type digest = [sha256.Size]byte

func bytesOf(texts ...string) (bytes int) {
	for _, text := range texts {
		bytes += stringBytes + len(text)
	}
	return bytes
}
