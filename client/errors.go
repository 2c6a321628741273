package client

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"
)

// Test for these with errors.Is.
var (
	// ErrInvalid means that a parameter is wrong.
	ErrInvalid = errors.New("invalid request")
	// ErrUnauthorized means that the hub does not accept the token.
	ErrUnauthorized = errors.New("unauthorized")
	// ErrForbidden means that the caller lacks a right.
	ErrForbidden = errors.New("forbidden")
	// ErrNotFound means that there is no such thing.
	ErrNotFound = errors.New("not found")
	// ErrGone means that a revision or a time is no longer in the history.
	ErrGone = errors.New("gone")
	// ErrTooManyRequests means that the caller is past a limit.
	ErrTooManyRequests = errors.New("too many requests")
	// ErrUnavailable means that the service cannot be reached, or cannot answer yet.
	ErrUnavailable = errors.New("unavailable")
	// ErrUnknown means that the thing is missing, but may exist: for example, the caller may not see it.
	ErrUnknown = errors.New("not known")
	// ErrNotSynced means that a Cache has never listed, and so knows nothing.
	ErrNotSynced = errors.New("the cache has not synced")
)

var errorsByStatus = map[int]error{
	http.StatusBadRequest:         ErrInvalid,
	http.StatusUnauthorized:       ErrUnauthorized,
	http.StatusForbidden:          ErrForbidden,
	http.StatusNotFound:           ErrNotFound,
	http.StatusGone:               ErrGone,
	http.StatusTooManyRequests:    ErrTooManyRequests,
	http.StatusBadGateway:         ErrUnavailable,
	http.StatusServiceUnavailable: ErrUnavailable,
	http.StatusGatewayTimeout:     ErrUnavailable,
}

// maxProblemBytes bounds what is read of an error, which may be a proxy's page.
const maxProblemBytes = 64 << 10

// StatusError is an answer that is not a success.
type StatusError struct {
	Status int `json:"status"`
	// Detail is the cause. It is empty if the answer was not the service's own.
	Detail string `json:"detail"`
	// RetryAfter is how long the server asked the caller to wait.
	RetryAfter time.Duration `json:"-"`

	mayBeHidden bool
}

func (e *StatusError) Error() string {
	if e.Detail == "" {
		return fmt.Sprintf("the server answered %d %s", e.Status, http.StatusText(e.Status))
	}
	return e.Detail
}

// Is matches the errors above. A proxy's 404 says nothing about the fleet, so it is not ErrNotFound.
func (e *StatusError) Is(target error) bool {
	if e.Status == http.StatusNotFound && e.Detail == "" {
		return false
	}
	if e.Status == http.StatusNotFound && e.mayBeHidden {
		return target == ErrUnknown
	}
	return errorsByStatus[e.Status] == target
}

func refusal(response *http.Response) error {
	refused := &StatusError{mayBeHidden: response.Header.Get(seesAllHeader) != "true"}
	if response.Header.Get("Content-Type") == "application/problem+json" {
		// A body that does not parse leaves the status to speak.
		_ = json.NewDecoder(io.LimitReader(response.Body, maxProblemBytes)).Decode(refused)
	}
	refused.Status = response.StatusCode
	after := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(after, 10, 32); err == nil {
		refused.RetryAfter = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(after); err == nil {
		refused.RetryAfter = time.Until(at)
	}
	return refused
}
