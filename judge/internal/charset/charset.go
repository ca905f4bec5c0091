// Package charset reads text files as people save them (with a byte-order mark, CRLF, UTF-16 or Shift_JIS) as UTF-8
// with LF. A file in no encoding that it knows is left exactly as it is.
package charset

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/transform"
)

// A Notice is the stable code of one way in which a file was not read as it was saved.
type Notice string

// The notices.
const (
	BOM          Notice = "bom"
	CRLF         Notice = "crlf"
	UTF16        Notice = "utf-16"
	ShiftJIS     Notice = "shift-jis"
	FinalNewline Notice = "final-newline"
)

const bom = "\uFEFF"

// A Form is how a file differs from clean UTF-8 with LF. The zero Form is that of a file to be read as it is.
type Form struct {
	encoding encoding.Encoding // nil for UTF-8
	marks    int               // byte-order marks at the start: careless tools add a second
	crlf     bool
	unended  bool // the last line is to get the newline that it lacks
}

// Plain reports whether the file is read as it was saved.
func (f Form) Plain() bool { return f == Form{} }

// Guessed reports whether the encoding was inferred, with no byte-order mark to vouch for it.
func (f Form) Guessed() bool { return f.encoding != nil && f.marks == 0 }

// Notices lists what reading the file changes.
func (f Form) Notices() []Notice {
	var notices []Notice
	switch {
	case f.encoding == japanese.ShiftJIS:
		notices = append(notices, ShiftJIS)
	case f.encoding != nil:
		notices = append(notices, UTF16)
	case f.marks > 0:
		notices = append(notices, BOM)
	}
	if f.crlf {
		notices = append(notices, CRLF)
	}
	if f.unended {
		notices = append(notices, FinalNewline)
	}
	return notices
}

// Open turns the opener of a file of this form into the opener of its text, which is converted in flat memory.
func (f Form) Open(saved Opener) Opener {
	if f.Plain() {
		return saved
	}
	return func() (io.ReadCloser, error) {
		file, err := saved()
		if err != nil {
			return nil, err
		}
		var text io.Reader = file
		if f.encoding != nil {
			text = transform.NewReader(text, f.encoding.NewDecoder())
		}
		if _, err := io.CopyN(io.Discard, text, int64(f.marks*len(bom))); err != nil && !errors.Is(err, io.EOF) {
			return nil, errors.Join(err, file.Close())
		}
		if f.unended {
			text = io.MultiReader(text, strings.NewReader("\n"))
		}
		if f.crlf {
			text = &lineEnds{source: bufio.NewReader(text)}
		}
		return struct {
			io.Reader
			io.Closer
		}{text, file}, nil
	}
}

// Convert converts the whole of a file of this form. The result may share memory with saved.
func (f Form) Convert(saved []byte) []byte {
	if f.Plain() {
		return saved
	}
	file, _ := f.Open(InMemory(saved))() // decoders replace what they cannot read, and never fail
	text, _ := io.ReadAll(file)
	return text
}

// Decode converts data to UTF-8 with no byte-order mark, and leaves its line ends alone.
func Decode(data []byte) ([]byte, []Notice) {
	form := FormOf(data, false)
	form.crlf = false
	return form.Convert(data), form.Notices()
}

// Text converts data to UTF-8 with no byte-order mark, and CRLF to LF.
func Text(data []byte) ([]byte, []Notice) {
	form := FormOf(data, false)
	return form.Convert(data), form.Notices()
}

// FormOf is Detect for a file in memory.
func FormOf(data []byte, finalNewline bool) Form {
	ended := !finalNewline || len(data) == 0 || data[len(data)-1] == '\n'
	if ended && bytes.IndexByte(data, '\r') < 0 && bytes.IndexByte(data, 0) < 0 &&
		!bytes.HasPrefix(data, []byte(bom)) && utf8.Valid(data) {
		return Form{}
	}
	form, _ := Detect(InMemory(data), finalNewline)
	return form
}

// lineEnds drops every CR before an LF: a file converted to CRLF twice has two.
type lineEnds struct {
	source *bufio.Reader
	kept   int // CRs that proved to end no line, and are yet to be passed on
}

func (l *lineEnds) Read(p []byte) (n int, err error) {
	for n < len(p) {
		if l.kept > 0 {
			p[n] = '\r'
			n++
			l.kept--
			continue
		}
		if _, err := l.source.Peek(1); err != nil {
			return n, err
		}
		ready, _ := l.source.Peek(min(l.source.Buffered(), len(p)-n))
		before, _, found := bytes.Cut(ready, []byte{'\r'})
		n += copy(p[n:], before)
		_, _ = l.source.Discard(len(before))
		if found {
			if err := l.takeCRs(); err != nil {
				return n, err
			}
		}
	}
	return n, nil
}

func (l *lineEnds) takeCRs() error {
	for {
		switch next, err := l.source.ReadByte(); {
		case err == io.EOF:
			return nil
		case err != nil:
			return err
		case next == '\r':
			l.kept++
		default:
			if next == '\n' {
				l.kept = 0
			}
			return l.source.UnreadByte()
		}
	}
}
