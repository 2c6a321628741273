package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"time"
)

const (
	// keepAliveEvery is also how often a watcher's rights are looked at again.
	keepAliveEvery = 10 * time.Second
	// slowAfter is how long a watcher may leave a write unread before it is cut off.
	slowAfter = 10 * time.Second

	keepAlive = ": keep-alive\n\n"
)

// sendEvents answers with server-sent events. send reports whether the watcher is still there.
func (s *server) sendEvents(out http.ResponseWriter, e *exchange, run func(send func([]byte) bool) error) error {
	if s.Reviewer != nil {
		release, err := s.quotas.takeWatch(e.caller.Name)
		if err != nil {
			return err
		}
		defer release()
	}
	out.Header().Set("Content-Type", "text/event-stream")
	out.Header().Set("Cache-Control", "no-store")
	out.Header().Set("X-Accel-Buffering", "no")
	e.sendWarnings(out)
	control := http.NewResponseController(out)
	send := func(frames []byte) bool {
		_ = control.SetWriteDeadline(time.Now().Add(slowAfter))
		_, err := out.Write(frames)
		sent := err == nil && control.Flush() == nil
		_ = control.SetWriteDeadline(time.Time{})
		return sent
	}
	if err := run(send); err != nil {
		document, _ := json.Marshal(problemFor(err)) // Strings and a number.
		send(fmt.Appendf(nil, "event: error\ndata: %s\n\n", document))
	}
	return nil
}

// identifyAgain renews a watcher's rights, at no cost to its rate.
func (s *server) identifyAgain(ctx context.Context, e *exchange) error {
	if s.Reviewer == nil {
		return nil
	}
	caller, err := s.Reviewer.Identify(ctx, e.request.Header, func(string) error { return nil })
	if err == nil {
		e.caller = caller
	}
	return err
}
