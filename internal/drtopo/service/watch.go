package service

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"time"

	"github.com/odf-topology/odf-topology/api"
)

const (
	reconnectAfter = time.Second
	// silentFor is several of the service's keep-alives.
	silentFor     = 45 * time.Second
	maxEventBytes = 64 << 20
)

var errStopped = errors.New("the reader has stopped")

// Watch yields the changes after params.Since, in order, with no gap or repeat. Once it has connected, it connects
// again by itself. It ends when ctx does, or with an error that trying again cannot fix, such as a 410: list again
// then.
func (c *Client) Watch(ctx context.Context, params api.WatchChangesParams) iter.Seq2[api.Change, error] {
	return func(yield func(api.Change, error) bool) {
		w := watcher{client: c, params: params, yield: yield}
		for {
			err := w.follow(ctx)
			if ctx.Err() != nil || errors.Is(err, errStopped) {
				return
			}
			problem, refused := errors.AsType[*api.Problem](err)
			if !w.connected || refused && problem.Status < http.StatusInternalServerError &&
				problem.Status != http.StatusTooManyRequests {
				yield(api.Change{}, err)
				return
			}
			select {
			case <-ctx.Done():
			case <-time.After(reconnectAfter):
			}
		}
	}
}

type watcher struct {
	client    *Client
	params    api.WatchChangesParams
	yield     func(api.Change, error) bool
	connected bool
}

func (w *watcher) follow(ctx context.Context) error {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	silence := time.AfterFunc(silentFor, hangUp)
	defer silence.Stop()
	stream, err := w.client.open(ctx, "/watch", Query(w.params), nil)
	if err != nil {
		return err
	}
	defer stream.Close()
	w.connected = true

	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, maxEventBytes)
	fields := map[string]string{}
	for lines.Scan() {
		if name, value, _ := bytes.Cut(lines.Bytes(), []byte(": ")); len(lines.Bytes()) > 0 {
			fields[string(name)] = string(value)
			continue
		}
		silence.Stop() // The reader may take its time.
		if err := w.dispatch(fields); err != nil {
			return err
		}
		silence.Reset(silentFor)
		clear(fields)
	}
	return cmp.Or(lines.Err(), io.EOF)
}

func (w *watcher) dispatch(fields map[string]string) error {
	if fields["event"] == "error" {
		problem := &api.Problem{}
		if err := json.Unmarshal([]byte(fields["data"]), problem); err != nil {
			return err
		}
		return problem
	}
	if data, ok := fields["data"]; ok {
		var change api.Change
		if err := json.Unmarshal([]byte(data), &change); err != nil {
			w.connected = false // It would be the same next time.
			return fmt.Errorf("read an event: %w", err)
		}
		if !w.yield(change, nil) {
			return errStopped
		}
	}
	if id, ok := fields["id"]; ok {
		w.params.Since = &id
	}
	return nil
}
