package dump

import (
	"bytes"
	"slices"

	json "github.com/go-json-experiment/json/v1"
)

const (
	// batchBytes of text are worth a goroutine.
	batchBytes = 128 << 10
	// aheadBytes bounds the text that is being parsed at once, which takes many times its size.
	aheadBytes = 8 * batchBytes
)

// itemQueue parses and decodes the items of a YAML List on all cores, and gives them to the file in their order.
type itemQueue struct {
	file *file
	// filling is the batch that has not started.
	filling      batch
	started      []batch
	startedBytes int
}

type batch struct {
	items  []chunk
	dash   string
	bytes  int
	parsed chan []parsed
}

func (q *itemQueue) push(item chunk, dash string) {
	if dash != q.filling.dash || q.filling.bytes >= batchBytes {
		q.start()
	}
	q.filling.items, q.filling.dash = append(q.filling.items, item), dash
	q.filling.bytes += len(item.text)
}

func (q *itemQueue) start() {
	next := q.filling
	if len(next.items) == 0 {
		return
	}
	for len(q.started) > 0 && q.startedBytes+next.bytes > aheadBytes {
		q.finishOldest()
	}
	next.parsed = make(chan []parsed, 1)
	q.filling, q.started, q.startedBytes = batch{}, append(q.started, next), q.startedBytes+next.bytes
	go func() {
		items := make([]parsed, len(next.items))
		for i, item := range next.items {
			items[i] = readAhead(parse(item, next.dash))
		}
		next.parsed <- items
	}()
}

func (q *itemQueue) finishOldest() {
	oldest := q.started[0]
	q.started, q.startedBytes = slices.Delete(q.started, 0, 1), q.startedBytes-oldest.bytes
	for _, item := range <-oldest.parsed {
		if object, ok := q.file.accept(item); ok {
			q.file.addItem(object)
		}
	}
}

// drain returns once the file has every item, and no goroutine is left.
func (q *itemQueue) drain() {
	q.start()
	for len(q.started) > 0 {
		q.finishOldest()
	}
}

// readAhead decodes an item of a kind that is read. Its chunk has parsed as a list.
func readAhead(item parsed) parsed {
	if !item.isOneItem || !bytes.HasPrefix(item.json, []byte("[{")) {
		return item
	}
	object := item.json[1 : len(item.json)-1]
	// The keys are sorted, so the header ends before the spec. A cut at a nested spec does not parse.
	head := object
	if before, _, found := bytes.Cut(object, []byte(`,"spec":`)); found {
		head = append(slices.Clip(before), '}')
	}
	var h header
	if json.Unmarshal(head, &h) == nil && h.candidates() != nil {
		item.json, item.ahead = object, decodeAs(h.candidates(), h, object)
	}
	return item
}
