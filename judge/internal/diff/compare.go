package diff

import (
	"cmp"
	"io"
	"math"

	"example.com/paizajudge/judge/internal/phrase"
)

// Expected opens the text that an answer should print.
type Expected struct {
	Text func() (io.ReadCloser, error)
	// Saved is the file's bytes before any conversion, which always pass. It is nil when they equal Text.
	Saved func() (io.ReadCloser, error)
}

// A Comparison is a writer that takes an answer's output. Finish must be called, once.
type Comparison struct {
	mode        Mode
	text, saved matcher
	files       []io.Closer
}

// A matcher compares an output with one form of the expected text.
type matcher interface {
	write(output []byte)
	finish() (*mismatch, error)
}

// A mismatch is where each text stood when they were found to differ.
type mismatch struct{ output, expected place }

// Start opens the expected text.
func Start(rule Rule, expected Expected) (*Comparison, error) {
	mode, err := ParseMode(string(rule.Applied()))
	if err != nil {
		return nil, err
	}
	if t := rule.Tolerance; t != nil && (*t < 0 || math.IsNaN(*t) || math.IsInf(*t, 0)) {
		return nil, phrase.Error("diff:bad-tolerance", *t)
	}
	text, err := expected.Text()
	if err != nil {
		return nil, err
	}
	c := &Comparison{mode: mode, files: []io.Closer{text}}
	if expected.Saved != nil {
		saved, err := expected.Saved()
		if err != nil {
			c.close()
			return nil, err
		}
		c.files = append(c.files, saved)
		c.saved = newExact(saved)
	}
	switch mode {
	case Exact:
		c.text = newExact(text)
	case Lines:
		c.text = newLenient(text, sameLines)
	case Tokens:
		c.text = newLenient(text, newTolerance(rule.Tolerance).sameTokens)
	case Loose:
		c.text = newLenient(text, sameLoosely)
	}
	return c, nil
}

// Write takes the next part of the output. It never fails: after a difference the answer must still run to its end,
// since a crash or a time-out outranks a wrong answer.
func (c *Comparison) Write(output []byte) (int, error) {
	c.text.write(output)
	if c.saved != nil {
		c.saved.write(output)
	}
	return len(output), nil
}

// Finish ends the output, and returns its first difference, or nil if it matched. An error is the expected file's.
func (c *Comparison) Finish() (*Difference, error) {
	defer c.close()
	found, err := c.text.finish()
	if c.saved != nil {
		asSaved, savedErr := c.saved.finish()
		err = cmp.Or(err, savedErr)
		// If file and output both have CRLF, the converted text differs at once. The saved one finds the mistake.
		if asSaved == nil || found != nil && c.mode == Exact && asSaved.output.line > found.output.line {
			found = asSaved
		}
	}
	if err != nil || found == nil {
		return nil, err
	}
	return found.describe(c.mode), nil
}

func (c *Comparison) close() {
	for _, file := range c.files {
		_ = file.Close() // it was only read
	}
}

// exact compares inside Write, so that the usual case needs no goroutine and no copy of the output.
type exact struct {
	expected cursor
	found    *mismatch
}

func newExact(expected io.Reader) *exact { return &exact{expected: newCursor(expected)} }

func (e *exact) write(output []byte) {
	for e.found == nil && len(output) > 0 {
		n := CommonPrefix(output, e.expected.peek(1))
		if n == 0 {
			e.stop()
		}
		e.expected.at += n
		output = output[n:]
	}
	if e.found != nil {
		e.found.output.add(output)
	}
}

// stop records a difference at the cursor. Up to there the output was the expected text.
func (e *exact) stop() {
	here := e.expected.place()
	e.found = &mismatch{output: here, expected: here}
	e.found.output.text = here.text[:here.at:here.at]
	e.found.output.cutEnd = false
}

func (e *exact) finish() (*mismatch, error) {
	if e.found == nil && e.expected.next() >= 0 {
		e.stop()
	}
	return e.found, e.expected.release()
}

// lenient runs a comparison that reads both texts at its own pace, in a goroutine that Write feeds.
type lenient struct {
	pipe  *io.PipeWriter
	done  chan struct{}
	found *mismatch
	err   error
}

// newLenient takes a function that reports whether two texts match, and if not leaves the cursors at the difference.
func newLenient(text io.Reader, same func(output, expected *cursor) bool) *lenient {
	from, to := io.Pipe()
	l := &lenient{pipe: to, done: make(chan struct{})}
	go func() {
		defer close(l.done)
		defer from.Close()
		output, expected := newCursor(from), newCursor(text)
		if !same(&output, &expected) {
			l.found = &mismatch{output: output.place(), expected: expected.place()}
		}
		_ = output.release() // the pipe only ever ends cleanly
		l.err = expected.release()
	}()
	return l
}

func (l *lenient) write(output []byte) {
	_, _ = l.pipe.Write(output) // fails only once the comparison has seen enough
}

func (l *lenient) finish() (*mismatch, error) {
	_ = l.pipe.Close() // never fails
	<-l.done
	return l.found, l.err
}
