package report

import (
	"fmt"
	"strings"
	"sync"
	"time"
)

const (
	progressDelay  = 400 * time.Millisecond // a shorter run would only flicker
	progressRedraw = 100 * time.Millisecond
	eraseLine      = "\r\x1b[K"
)

// A Progress is a line that shows how far a long run has come. Its methods may be called from any goroutine.
type Progress struct {
	terminal *Terminal
	label    string
	total    int
	started  time.Time

	mu            sync.Mutex
	timer         *time.Timer
	done          int
	drawn, closed bool
}

// Progress starts a bar or, with a total of 0, a label and a clock. It draws only on a live terminal, and only once the
// run has proved long. Print nothing else until it is closed.
func (t *Terminal) Progress(label string, total int) *Progress {
	p := &Progress{terminal: t, label: oneLine(label), total: total, started: time.Now()}
	if t.Live {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.timer = time.AfterFunc(progressDelay, p.draw)
	}
	return p
}

// Set says how many steps are done.
func (p *Progress) Set(done int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done = done
}

// Close erases the line. It may be called again, and on nil.
func (p *Progress) Close() {
	if p == nil {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
	if p.timer != nil {
		p.timer.Stop()
	}
	p.erase()
}

func (p *Progress) erase() {
	if p.drawn {
		_, _ = fmt.Fprint(p.terminal.Out, eraseLine)
		p.drawn = false
	}
}

func (p *Progress) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return
	}
	t := p.terminal
	tail := t.paint(faint, fmt.Sprintf("  %d s", int(time.Since(p.started).Seconds())))
	if p.total > 0 {
		length := t.columns() / 4
		filled := length * min(max(p.done, 0), p.total) / p.total
		bar := t.paint(cyan, strings.Repeat("=", filled)) + gap(length-filled)
		tail = fmt.Sprintf("  [%s] %d/%d%s", bar, p.done, p.total, tail)
	}
	// A line that wrapped could not be erased.
	label := cells.Truncate(p.label, t.columns()-1-widthOf(tail), "...")
	_, _ = fmt.Fprint(t.Out, eraseLine, label, tail)
	p.drawn = true
	p.timer.Reset(progressRedraw)
}
