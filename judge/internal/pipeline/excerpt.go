package pipeline

import (
	"bytes"
	"unicode/utf8"
)

const excerptSize = 2 << 10

// An Excerpt is one end of a text, cut between characters.
type Excerpt struct {
	Bytes []byte `json:"bytes"`
	Size  int64  `json:"size"` // of the whole text
}

// Cut reports whether the text holds more than the excerpt.
func (e Excerpt) Cut() bool { return e.Size > int64(len(e.Bytes)) }

// A head is a writer that keeps the start of a text.
type head struct {
	kept []byte
	size int64
}

func (h *head) Write(data []byte) (int, error) {
	h.kept = append(h.kept, data[:min(len(data), excerptSize+1-len(h.kept))]...)
	h.size += int64(len(data))
	return len(data), nil
}

func (h *head) excerpt() Excerpt {
	end := min(len(h.kept), excerptSize)
	for end < len(h.kept) && end > excerptSize-utf8.UTFMax && !utf8.RuneStart(h.kept[end]) {
		end--
	}
	return Excerpt{h.kept[:end], h.size}
}

// A tail is a writer that keeps the end of a text.
type tail struct {
	kept []byte
	size int64
}

func (t *tail) Write(data []byte) (int, error) {
	const room = 2 * excerptSize // more than is shown, as paths are taken out
	t.kept = append(t.kept, data[max(0, len(data)-room):]...)
	if extra := len(t.kept) - room; extra > 0 {
		t.kept = append(t.kept[:0], t.kept[extra:]...)
	}
	t.size += int64(len(data))
	return len(data), nil
}

// excerpt takes out a folder's path, so that a traceback names the answer's files as their author does.
func (t *tail) excerpt(folder string) Excerpt {
	text := t.kept
	if folder != "" && len(text) > 0 {
		text = bytes.ReplaceAll(text, []byte(folder), nil)
	}
	size := t.size - int64(len(t.kept)-len(text))
	text = text[max(0, len(text)-excerptSize):]
	for i := 1; i < utf8.UTFMax && int64(len(text)) < size && len(text) > 0 && !utf8.RuneStart(text[0]); i++ {
		text = text[1:]
	}
	return Excerpt{bytes.Clone(text), size}
}
