package store

import (
	"encoding/json"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// changeOverhead is what a change takes on disk beside its fact: row headers, its entry in the feed, and the indexes.
const changeOverhead = 1280

// SizeOfFacts estimates the bytes that facts take, in memory or in an answer.
func SizeOfFacts(facts ...inventory.Fact) int {
	var size byteCounter
	encoder := json.NewEncoder(&size)
	for _, fact := range facts {
		if fact != nil {
			_ = encoder.Encode(fact) // Facts are made to be stored as JSON.
		}
	}
	return int(size)
}

// SizeOfChanges estimates the bytes by which writing the changes makes the database grow.
func SizeOfChanges(changes []inventory.Change) (size int) {
	for _, change := range changes {
		if isObservation(change) {
			size += observationBytes
		} else {
			size += SizeOfFacts(change.After) + changeOverhead
		}
	}
	return size
}

type byteCounter int

func (c *byteCounter) Write(chunk []byte) (int, error) {
	*c += byteCounter(len(chunk))
	return len(chunk), nil
}
