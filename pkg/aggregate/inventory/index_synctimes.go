package inventory

import "time"

// SyncTimes is an immutable set of the applications' newest sync and capture times, by key. They change too often to be
// facts, so they are laid over a snapshot. The zero value is empty.
type SyncTimes struct{ times index[time.Time] }

// With returns the set with these times added, and those of the removed applications taken out.
// Only one goroutine may call it on a set.
func (s SyncTimes) With(times map[string]time.Time, removed []string) SyncTimes {
	next := SyncTimes{s.times.branch()}
	for _, key := range removed {
		next.times.set(key, "", nil, false)
		next.times.set(CaptureKey(key), "", nil, false)
	}
	for key, at := range times {
		next.times.set(key, "", &at, true)
	}
	return next
}

func (s SyncTimes) Of(app *Application) *time.Time {
	if app.LastSyncTime != nil || !app.HasSynced || s.times.tree == nil {
		return app.LastSyncTime
	}
	return s.times.get(app.Key(), "")
}

// CaptureKey is where the capture time of the application with this key is kept.
func CaptureKey(key string) string { return key + "#capture" }

func (s SyncTimes) CaptureOf(app *Application) *time.Time {
	switch {
	case !app.CapturesObjects() || !app.Capture.HasCaptured:
		return nil
	case app.Capture.LastTime != nil || s.times.tree == nil:
		return app.Capture.LastTime
	}
	return s.times.get(CaptureKey(app.Key()), "")
}
