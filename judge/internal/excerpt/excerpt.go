// Package excerpt keeps the start or the end of a text that may be of any length. No cut splits a character.
package excerpt

import (
	"bytes"
	"io"
	"unicode/utf8"
)

// A Text is one end of a text. Results hold it as JSON.
type Text struct {
	Bytes []byte `json:"bytes"`
	Size  int64  `json:"size"` // of the whole text
}

// Whole is a text with nothing left out.
func Whole(text string) Text { return Text{[]byte(text), int64(len(text))} }

// Cut reports whether some of the text is left out.
func (t Text) Cut() bool { return t.Size > int64(len(t.Bytes)) }

// First shortens the start of a text to at most size bytes.
func (t Text) First(size int) Text {
	t.Bytes = t.Bytes[:min(size, len(t.Bytes))]
	if t.Cut() {
		t.Bytes = WholeCharacters(t.Bytes)
	}
	return t
}

// Last shortens the end of a text to at most size bytes.
func (t Text) Last(size int) Text {
	t.Bytes = t.Bytes[max(0, len(t.Bytes)-size):]
	for i := 1; i < utf8.UTFMax && t.Cut() && len(t.Bytes) > 0 && !utf8.RuneStart(t.Bytes[0]); i++ {
		t.Bytes = t.Bytes[1:]
	}
	return t
}

// Without takes out a folder's path, so that a traceback names the answer's files as their author does.
func (t Text) Without(folder string) Text {
	kept := bytes.ReplaceAll(t.Bytes, []byte(folder), nil)
	return Text{kept, t.Size - int64(len(t.Bytes)-len(kept))}
}

// WholeCharacters drops an unfinished character from the end of text.
func WholeCharacters(text []byte) []byte {
	for i := len(text) - 1; i >= max(0, len(text)-utf8.UTFMax); i-- {
		if utf8.RuneStart(text[i]) && !utf8.FullRune(text[i:]) {
			return text[:i]
		}
	}
	return text
}

// A Writer takes a text of any length, and keeps so many bytes of each end. It never fails.
type Writer struct {
	KeepStart, KeepEnd int

	start, end []byte
	size       int64
}

func (w *Writer) Write(data []byte) (int, error) {
	w.size += int64(len(data))
	w.start = append(w.start, data[:min(len(data), w.KeepStart-len(w.start))]...)
	w.end = append(w.end, data[max(0, len(data)-w.KeepEnd):]...)
	w.end = w.end[max(0, len(w.end)-w.KeepEnd):]
	return len(data), nil
}

// Start returns the start of what was written.
func (w *Writer) Start() Text { return Text{w.start, w.size}.First(w.KeepStart) }

// End returns the end of what was written.
func (w *Writer) End() Text { return Text{w.end, w.size}.Last(w.KeepEnd) }

// Read reads a text to its end, and returns up to size bytes of its start.
func Read(open func() (io.ReadCloser, error), size int) (Text, error) {
	file, err := open()
	if err != nil {
		return Text{}, err
	}
	defer file.Close()
	w := Writer{KeepStart: size}
	_, err = io.Copy(&w, file)
	return w.Start(), err
}
