package client

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/url"
	"time"
)

const (
	// silentFor is more than two of the service's keep-alives.
	silentFor     = 25 * time.Second
	maxEventBytes = 64 << 20
)

// watch calls wake for each event after a revision and for each keep-alive, until the stream ends. A caller who may
// not watch the whole fleet watches its own view.
func (c *Client) watch(ctx context.Context, revision string, wake func()) error {
	err := c.readStream(ctx, "/watch", url.Values{"since": {revision}}, wake)
	if errors.Is(err, ErrForbidden) {
		err = c.readStream(ctx, "/watch/view", nil, wake)
	}
	return fmt.Errorf("watch: %w", err)
}

// readStream always ends with an error.
func (c *Client) readStream(ctx context.Context, route string, query url.Values, wake func()) error {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	silence := time.AfterFunc(silentFor, hangUp)
	defer silence.Stop()
	response, err := c.send(ctx, route, query, "")
	if err != nil {
		return err
	}
	defer response.Body.Close()

	lines := bufio.NewScanner(response.Body)
	lines.Buffer(nil, maxEventBytes)
	for isError := false; lines.Scan(); {
		silence.Reset(silentFor)
		data, isData := bytes.CutPrefix(lines.Bytes(), []byte("data: "))
		switch {
		case len(lines.Bytes()) == 0:
			wake()
		case string(lines.Bytes()) == "event: error":
			isError = true
		case isError && isData:
			refused := &StatusError{}
			return cmp.Or[error](json.Unmarshal(data, refused), refused)
		}
	}
	return fmt.Errorf("%w: the stream ended: %w", ErrUnavailable, cmp.Or(lines.Err(), io.EOF))
}
