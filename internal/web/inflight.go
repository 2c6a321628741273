package web

import (
	"context"
	"net/http"
	"sync"
)

// The limits on answers that have been made and not yet read.
const (
	// smallAnswer is never refused for its size, and so does not count.
	smallAnswer = 64 << 10

	bytesPerCaller   = 32 << 20
	bytesInAll       = 96 << 20
	answersPerCaller = 1000
)

// inFlight bounds the memory that callers hold by not reading. A body that several requests share counts once.
type inFlight struct {
	mu      sync.Mutex
	all     bodies
	callers map[string]*callerLoad
}

// bodies counts the requests that hold each body, which is known by any pointer that is its own.
type bodies struct {
	holders map[any]int
	bytes   int
}

type callerLoad struct {
	bodies
	requests int
	// turn lets one of the caller's whole-fleet answers be made at a time, so that it queues behind no one but itself.
	turn chan struct{}
}

func newInFlight() *inFlight {
	return &inFlight{all: bodies{holders: map[any]int{}}, callers: map[string]*callerLoad{}}
}

// fits lets a single body exceed the limit, so that an idle caller can get any answer.
func (b *bodies) fits(body any, size, limit int) bool {
	return size == 0 || b.bytes == 0 || b.holders[body] > 0 || b.bytes+size <= limit
}

func (b *bodies) add(body any, size int) {
	if b.holders[body] == 0 {
		b.bytes += size
	}
	b.holders[body]++
}

func (b *bodies) remove(body any, size int) {
	b.holders[body]--
	if b.holders[body] == 0 {
		b.bytes -= size
		delete(b.holders, body)
	}
}

// enter must be called with the lock held, and so must leave.
func (f *inFlight) enter(caller string) (*callerLoad, error) {
	load := f.callers[caller]
	if load == nil {
		load = &callerLoad{bodies: bodies{holders: map[any]int{}}, turn: make(chan struct{}, 1)}
		f.callers[caller] = load
	}
	if load.requests >= answersPerCaller {
		return nil, problem(http.StatusTooManyRequests, "this caller is at its limit of %d unfinished requests",
			answersPerCaller)
	}
	load.requests++
	return load, nil
}

func (f *inFlight) leave(caller string, load *callerLoad) {
	load.requests--
	if load.requests == 0 {
		delete(f.callers, caller)
	}
}

// hold counts a body against a caller until release, or refuses it.
func (f *inFlight) hold(caller string, body any, size int) (release func(), err error) {
	if size <= smallAnswer {
		size = 0
	}

	f.mu.Lock()
	defer f.mu.Unlock()
	load, err := f.enter(caller)
	if err != nil {
		return nil, err
	}
	if !load.fits(body, size, bytesPerCaller) {
		f.leave(caller, load)
		return nil, tooMuchUnread("this caller is at its", bytesPerCaller)
	}
	if !f.all.fits(body, size, bytesInAll) {
		f.leave(caller, load)
		return nil, tooMuchUnread("this replica is at its", bytesInAll)
	}
	load.add(body, size)
	f.all.add(body, size)
	return func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		load.remove(body, size)
		f.all.remove(body, size)
		f.leave(caller, load)
	}, nil
}

func tooMuchUnread(whose string, limit int) error {
	return problem(http.StatusTooManyRequests,
		"%s limit of %d MiB of unread answers: try again, or ask for smaller pages", whose, limit>>20)
}

// takeTurn waits until the caller's earlier turns have ended.
func (f *inFlight) takeTurn(ctx context.Context, caller string) (release func(), err error) {
	f.mu.Lock()
	load, err := f.enter(caller)
	f.mu.Unlock()
	if err != nil {
		return nil, err
	}
	leave := func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.leave(caller, load)
	}
	select {
	case load.turn <- struct{}{}:
		return func() {
			<-load.turn
			leave()
		}, nil
	case <-ctx.Done():
		leave()
		return nil, problem(http.StatusTooManyRequests, "this caller's earlier requests took all of this one's time")
	}
}
