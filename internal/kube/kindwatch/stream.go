package kindwatch

import (
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/watch"
)

const (
	// backlogWait is how long a new stream must have kept us waiting, in all, to count as caught up. A server
	// accepts a watch first, and only then sends the missed events, or says that it no longer has them.
	backlogWait = 200 * time.Millisecond
	// shortestWatch is the Reflector's own measure of a watch that the server ended at once.
	shortestWatch = time.Second
)

var errEndedAtOnce = errors.New("the server ended the watch at once")

// stream is a watch.Interface over one answer of the server. When the connection breaks it just ends,
// which makes the Reflector resume from the last resource version.
type stream[T any] struct {
	cache   *Watch[T]
	body    io.ReadCloser
	events  chan watch.Event
	stopped chan struct{}
	stop    func()

	position string
	waitLeft time.Duration
	err      error
}

// startStream calls failed from Stop, and so after the Reflector has stored every event before the failure.
func startStream[T any](cache *Watch[T], body io.ReadCloser, from string, failed func(error)) *stream[T] {
	s := &stream[T]{
		cache: cache, body: body, events: make(chan watch.Event), stopped: make(chan struct{}),
		position: from, waitLeft: backlogWait,
	}
	var reading sync.WaitGroup
	s.stop = sync.OnceFunc(func() {
		close(s.stopped)
		body.Close()
		reading.Wait()
		if s.err != nil {
			failed(s.err)
		}
	})
	reading.Go(func() {
		defer close(s.events)
		s.err = s.forward()
	})
	return s
}

func (s *stream[T]) ResultChan() <-chan watch.Event { return s.events }

func (s *stream[T]) Stop() { s.stop() }

// forward returns nil when the server ends the stream in the usual way.
func (s *stream[T]) forward() error {
	started, decoder := time.Now(), json.NewDecoder(s)
	for {
		var event struct {
			Type   watch.EventType `json:"type"`
			Object json.RawMessage `json:"object"`
		}
		err := decoder.Decode(&event)
		switch {
		case errors.Is(err, io.EOF) && time.Since(started) < shortestWatch:
			return errEndedAtOnce
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		if err := s.forwardEvent(event.Type, event.Object); err != nil {
			return err
		}
	}
}

func (s *stream[T]) forwardEvent(eventType watch.EventType, object []byte) error {
	read := s.cache.decodeItem
	switch eventType {
	case watch.Error:
		failure := &apierrors.StatusError{}
		if err := json.Unmarshal(object, &failure.ErrStatus); err != nil {
			return err
		}
		s.send(watch.Error, &failure.ErrStatus)
		return failure
	case watch.Deleted, watch.Bookmark:
		read = decodeMetadata[T]
	}
	found, err := read(object)
	if err != nil {
		return err
	}
	if found.ResourceVersion == "" {
		// Resuming from no resource version would miss deletions.
		return errors.New("the answer is not a watch event")
	}
	s.position = found.ResourceVersion
	s.send(eventType, found)
	return nil
}

func (s *stream[T]) send(eventType watch.EventType, object runtime.Object) {
	select {
	case s.events <- watch.Event{Type: eventType, Object: object}:
	case <-s.stopped:
	}
}

// Read reads the body, and tells the store once the server has nothing more waiting.
func (s *stream[T]) Read(buffer []byte) (int, error) {
	if s.waitLeft == 0 {
		return s.body.Read(buffer)
	}
	started, sent := time.Now(), make(chan struct{})
	timer := time.AfterFunc(s.waitLeft, func() {
		defer close(sent)
		marker := &item[T]{outcome: endOfBacklog}
		marker.ResourceVersion = s.position
		s.send(watch.Modified, marker)
	})
	count, err := s.body.Read(buffer)
	s.waitLeft = max(s.waitLeft-time.Since(started), time.Nanosecond)
	stoppedInTime := timer.Stop()
	if !stoppedInTime {
		<-sent
		s.waitLeft = 0
	}
	return count, err
}
