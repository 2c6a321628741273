package web

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
)

// list is one page of any list. It is encoded item by item, so that a large one need not be held as text.
type list[T any] struct {
	Continue *string
	Items    []T
	Revision string
	Total    int
	// more, if set, is a struct with the fields that only this kind of list has.
	more any
	// taggedAs, if set, is what the ETag is computed from.
	taggedAs *list[T]
}

func (l list[T]) withAge(a age) list[T] {
	l.more = a
	if l.taggedAs != nil {
		l.taggedAs.more = age{Current: a.Current}
	}
	return l
}

func (l list[T]) writeTo(out io.Writer) error {
	token, _ := json.Marshal(l.Continue) // A string cannot fail.
	start := []byte("{")
	if l.more != nil {
		fields, err := json.Marshal(l.more)
		if err != nil {
			return err
		}
		start = append(fields[:len(fields)-1], ',')
	}
	if _, err := fmt.Fprintf(out, `%s"continue":%s,"items":[`, start, token); err != nil {
		return err
	}
	encoder := json.NewEncoder(withoutNewline{out})
	for i := range l.Items {
		if i > 0 {
			_, _ = io.WriteString(out, ",") // The item's write fails too.
		}
		if err := encoder.Encode(&l.Items[i]); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintf(out, `],"revision":%q,"total":%d}`+"\n", l.Revision, l.Total)
	return err
}

// withoutNewline drops the last byte of each write, which from a json.Encoder is a newline.
type withoutNewline struct{ io.Writer }

func (w withoutNewline) Write(value []byte) (int, error) {
	n, err := w.Writer.Write(value[:len(value)-1])
	return n + 1, err
}

func (l list[T]) visit(w http.ResponseWriter) error {
	w.Header().Set("Content-Type", "application/json")
	tag, isTagged := w.(*tagger)
	if err := l.writeTo(w); err != nil || !isTagged || l.taggedAs == nil {
		return err
	}
	tag.hash.Reset()
	return l.taggedAs.writeTo(tag.hash)
}

// A list is the response of every route that pages.

func (l list[T]) VisitListClustersResponse(w http.ResponseWriter) error     { return l.visit(w) }
func (l list[T]) VisitListCandidatesResponse(w http.ResponseWriter) error   { return l.visit(w) }
func (l list[T]) VisitListProvidersResponse(w http.ResponseWriter) error    { return l.visit(w) }
func (l list[T]) VisitListClientsResponse(w http.ResponseWriter) error      { return l.visit(w) }
func (l list[T]) VisitListPairsResponse(w http.ResponseWriter) error        { return l.visit(w) }
func (l list[T]) VisitListFindingsResponse(w http.ResponseWriter) error     { return l.visit(w) }
func (l list[T]) VisitListApplicationsResponse(w http.ResponseWriter) error { return l.visit(w) }
func (l list[T]) VisitListPoliciesResponse(w http.ResponseWriter) error     { return l.visit(w) }
func (l list[T]) VisitListCoverageResponse(w http.ResponseWriter) error     { return l.visit(w) }
func (l list[T]) VisitListActionsResponse(w http.ResponseWriter) error      { return l.visit(w) }
func (l list[T]) VisitListChangesResponse(w http.ResponseWriter) error      { return l.visit(w) }
