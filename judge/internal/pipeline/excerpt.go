package pipeline

import (
	"bytes"
	"cmp"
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

// Without takes out a folder's path, so that a traceback names the answer's files as their author does.
func (e Excerpt) Without(folder string) Excerpt {
	text := bytes.ReplaceAll(e.Bytes, []byte(folder), nil)
	return Excerpt{text, e.Size - int64(len(e.Bytes)-len(text))}
}

// A Head is a writer that keeps the start of a text.
type Head struct {
	Room int    // bytes to keep; 0 is as many as a result does
	kept []byte // one more, which tells whether the cut falls inside a character
	size int64
}

func (h *Head) Write(data []byte) (int, error) {
	h.kept = append(h.kept, data[:min(len(data), cmp.Or(h.Room, excerptSize)+1-len(h.kept))]...)
	h.size += int64(len(data))
	return len(data), nil
}

// Excerpt returns what was kept.
func (h *Head) Excerpt() Excerpt {
	room := cmp.Or(h.Room, excerptSize)
	end := min(len(h.kept), room)
	for end < len(h.kept) && end > room-utf8.UTFMax+1 && !utf8.RuneStart(h.kept[end]) {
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

func (t *tail) excerpt(folder string) Excerpt {
	whole := Excerpt{t.kept, t.size}.Without(folder)
	text, size := whole.Bytes[max(0, len(whole.Bytes)-excerptSize):], whole.Size
	for i := 1; i < utf8.UTFMax && int64(len(text)) < size && len(text) > 0 && !utf8.RuneStart(text[0]); i++ {
		text = text[1:]
	}
	return Excerpt{bytes.Clone(text), size}
}
