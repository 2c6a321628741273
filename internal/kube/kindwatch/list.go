package kindwatch

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

const (
	pageSize    = 500
	pageTimeout = 5 * time.Minute
)

// list gives the Reflector one page, without the objects that the decoder skips.
func (f *follower[T]) list(ctx context.Context, options metav1.ListOptions) (runtime.Object, error) {
	f.listing.Lock()
	defer f.listing.Unlock()
	if err := f.backoff.wait(ctx, f.cache.hurry); err != nil {
		return nil, err
	}
	page := &internalversion.List{}
	var err error
	page.ListMeta, err = f.cache.client.list(ctx, f.cache.kind, f.version, options, func(object []byte) error {
		found, err := f.cache.decodeItem(object)
		if err == nil && found.outcome != skipped {
			page.Items = append(page.Items, found)
		}
		return err
	})
	if err != nil {
		f.failed(ctx, err)
		return nil, err
	}
	return page, nil
}

// list streams one page. It ignores the resource version that the Reflector asks for, so every list is a consistent
// one: a server's cache could be behind what an earlier process has already stored.
func (c *Client) list(
	ctx context.Context, kind Kind, version string, options metav1.ListOptions, each func(object []byte) error,
) (metav1.ListMeta, error) {
	ctx, cancel := context.WithTimeout(ctx, pageTimeout)
	defer cancel()
	request := c.selection(kind, version).Param("limit", strconv.FormatInt(options.Limit, 10))
	if options.Continue != "" {
		request.Param("continue", options.Continue)
	}
	body, err := request.Stream(ctx)
	if err != nil {
		return metav1.ListMeta{}, err
	}
	defer body.Close()
	metadata, err := readList(json.NewDecoder(body), each)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("the list is cut short")
	}
	return metadata, err
}

// readList fails unless the list is whole.
func readList(decoder *json.Decoder, each func(object []byte) error) (metadata metav1.ListMeta, err error) {
	if _, err := decoder.Token(); err != nil {
		return metadata, err
	}
	for decoder.More() {
		field, err := decoder.Token()
		switch {
		case err != nil:
		case field == "items":
			err = readItems(decoder, each)
		case field == "metadata":
			err = decoder.Decode(&metadata)
		default:
			err = decoder.Decode(new(json.RawMessage))
		}
		if err != nil {
			return metadata, err
		}
	}
	if _, err := decoder.Token(); err != nil {
		return metadata, err
	}
	if metadata.ResourceVersion == "" {
		return metadata, errors.New("the answer is not a list")
	}
	return metadata, nil
}

func readItems(decoder *json.Decoder, each func(object []byte) error) error {
	opening, err := decoder.Token()
	if err != nil || opening == nil {
		return err
	}
	var object json.RawMessage
	for decoder.More() {
		if err := decoder.Decode(&object); err != nil {
			return err
		}
		if err := each(object); err != nil {
			return err
		}
	}
	_, err = decoder.Token()
	return err
}
