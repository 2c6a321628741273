package drtopo

import (
	"fmt"
	"io"
	"time"
)

// progress keeps one line up to date on a terminal, and elsewhere adds a line now and then. A quick read shows none.
type progress struct {
	out      io.Writer
	terminal bool
	next     time.Time
	drawn    bool
}

func newProgress(out io.Writer) *progress {
	return &progress{out: out, terminal: isTerminal(out), next: time.Now().Add(time.Second)}
}

func (p *progress) show(format string, args ...any) {
	now := time.Now()
	if now.Before(p.next) {
		return
	}
	p.clear()
	end, pause := "\n", 5*time.Second
	if p.terminal {
		end, pause, p.drawn = "", 100*time.Millisecond, true
	}
	_, _ = fmt.Fprintf(p.out, format+end, args...)
	p.next = now.Add(pause)
}

func (p *progress) clear() {
	if p.drawn {
		_, _ = io.WriteString(p.out, "\r\x1b[K")
		p.drawn = false
	}
}
