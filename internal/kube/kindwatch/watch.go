package kindwatch

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apimachinery/pkg/watch"
)

// openTimeout is how long a server may take to begin its answer to a watch.
const openTimeout = 30 * time.Second

var (
	errRestarted = errors.New("the server has restarted")
	errRestored  = errors.New("the server is at an older resource version than the cache")
	errNotOpened = errors.New("the server does not answer the watch")
)

// watch opens a stream for the Reflector. That would list again after most errors, so those
// that say nothing against our resource version are retried here.
func (f *follower[T]) watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	for {
		if err := f.backoff.wait(ctx, f.cache.hurry); err != nil {
			return nil, err
		}
		var body io.ReadCloser
		attempt, err := f.beginAttempt(ctx, options.ResourceVersion)
		if err == nil {
			body, err = f.cache.client.watch(attempt, f.cache.kind, f.version, options)
		}
		failed := func(err error) {
			if !isInterrupted(attempt) {
				f.failed(ctx, err)
			}
		}
		if err == nil {
			return startStream(f.cache, body, options.ResourceVersion, failed), nil
		}
		failed(err)
		switch {
		case isInterrupted(attempt):
		case utilnet.IsConnectionRefused(err):
			// A server that restarts forgets its history. If its etcd was restored meanwhile,
			// it would accept our resource version, which is then in its future, and send nothing.
			return nil, errRestarted
		case errors.Is(err, errRestored) || !isTransient(err):
			return nil, err // After a 429 the Reflector backs off and resumes. After the rest it lists.
		}
	}
}

// isTransient reports whether the network, the server or a proxy failed, rather than our request.
func isTransient(err error) bool {
	answer, answered := errors.AsType[*apierrors.StatusError](err)
	if !answered {
		return true
	}
	return answer.ErrStatus.Code >= http.StatusInternalServerError &&
		!apierrors.HasStatusCause(err, metav1.CauseTypeResourceVersionTooLarge)
}

// watch returns a stream of events. Closing it ends a read that is under way.
func (c *Client) watch(
	ctx context.Context, kind Kind, version string, options metav1.ListOptions,
) (io.ReadCloser, error) {
	seconds := *options.TimeoutSeconds
	ctx, cancel := context.WithTimeout(ctx, time.Duration(seconds)*time.Second+time.Minute)
	opening := time.AfterFunc(openTimeout, cancel)
	body, err := c.selection(kind, version).Param("watch", "true").Param("allowWatchBookmarks", "true").
		Param("resourceVersion", options.ResourceVersion).Param("timeoutSeconds", strconv.FormatInt(seconds, 10)).
		Stream(ctx)
	inTime := opening.Stop()
	if err == nil {
		return cancelOnClose{body, cancel}, nil
	}
	cancel()
	if !inTime {
		return nil, errNotOpened
	}
	return nil, err
}

type cancelOnClose struct {
	io.ReadCloser
	cancel context.CancelFunc
}

func (c cancelOnClose) Close() error {
	c.cancel()
	return c.ReadCloser.Close()
}
