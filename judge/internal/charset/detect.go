package charset

import (
	"bytes"
	"encoding/binary"
	"io"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/paizajudge/judge/internal/excerpt"
)

// An Opener opens a file at its start, as often as it is asked.
type Opener = func() (io.ReadCloser, error)

// InMemory is the Opener of data.
func InMemory(data []byte) Opener {
	return func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(data)), nil }
}

// chunkSize is small enough for a chunk to stay in the CPU's cache between the checks made on it.
const chunkSize = 64 << 10

var chunks = sync.Pool{New: func() any { return new([chunkSize]byte) }}

// Detect finds the form of a file of any size, in flat memory. A plain file is read once. With finalNewline, a last
// line that lacks its newline is to get one.
func Detect(open Opener, finalNewline bool) (Form, error) {
	var utf16 encoding.Encoding
	var mayBeShiftJIS bool
	_, err := scan(open, func(head []byte, last bool) (int, bool) {
		utf16 = utf16Of(head)
		_, mayBeShiftJIS = roundTrip(japanese.ShiftJIS)(head, last)
		return 0, false
	})
	if err != nil {
		return Form{}, err
	}
	if utf16 != nil {
		if form, ok, err := detectAs(utf16, open, finalNewline); ok || err != nil {
			return form, err
		}
	}
	// Checking Japanese UTF-8 costs several times more than reading it. Once Shift_JIS is ruled out, a file that needs
	// no change is read the same whether it is UTF-8 or not, so the check waits until a change is found.
	form, valid, err := formAsUTF8(open, finalNewline, mayBeShiftJIS)
	if err == nil && !mayBeShiftJIS && !form.Plain() {
		valid, err = IsUTF8(open)
	}
	switch {
	case err != nil:
		return Form{}, err
	case valid:
		return form, nil
	}
	form, _, err = detectAs(japanese.ShiftJIS, open, finalNewline)
	return form, err
}

// IsUTF8 reports whether the whole of a file is UTF-8.
func IsUTF8(open Opener) (bool, error) { return scan(open, validUTF8) }

// detectAs finds the form of a file, if it converts from an encoding and back to the same bytes.
func detectAs(enc encoding.Encoding, open Opener, finalNewline bool) (Form, bool, error) {
	if ok, err := scan(open, roundTrip(enc)); !ok {
		return Form{}, false, err
	}
	form, _, err := formAsUTF8(Form{encoding: enc}.Open(open), finalNewline, false)
	form.encoding = enc
	return form, err == nil, err
}

// formAsUTF8 finds the byte-order marks and line ends of a file. With validate, it gives up if that is not UTF-8.
func formAsUTF8(open Opener, finalNewline, validate bool) (form Form, valid bool, err error) {
	atStart := true
	previous := byte('\n')
	valid, err = scan(open, func(chunk []byte, last bool) (used int, ok bool) {
		used, ok = len(chunk), true
		if validate {
			used, ok = validUTF8(chunk, last)
		}
		text := chunk[:used]
		for atStart && bytes.HasPrefix(text, []byte(bom)) {
			text = text[len(bom):]
			form.marks++
		}
		if len(text) > 0 {
			atStart = false
			form.crlf = form.crlf || previous == '\r' && text[0] == '\n' || bytes.Contains(text, []byte("\r\n"))
			previous = text[len(text)-1]
		}
		return used, ok
	})
	form.unended = finalNewline && previous != '\n'
	form.crlf = form.crlf || form.unended && previous == '\r'
	return form, valid, err
}

// A check looks at a chunk of a file, and says how much of it was whole characters and whether to go on.
type check func(chunk []byte, last bool) (used int, ok bool)

// scan reports whether every chunk of a file passes a check. What a check leaves unused starts the next chunk.
func scan(open Opener, passes check) (bool, error) {
	file, err := open()
	if err != nil {
		return false, err
	}
	defer file.Close()
	buffer := chunks.Get().(*[chunkSize]byte)
	defer chunks.Put(buffer)
	filled := 0
	for {
		// Not io.ReadFull, which would make a truncated zip entry look like a short last chunk.
		n, err := file.Read(buffer[filled:])
		filled += n
		last := err == io.EOF
		if err != nil && !last {
			return false, err
		}
		if filled < chunkSize && !last {
			continue
		}
		used, ok := passes(buffer[:filled], last)
		if !ok || last {
			return ok, nil
		}
		filled = copy(buffer[:], buffer[used:])
	}
}

func validUTF8(chunk []byte, last bool) (used int, ok bool) {
	if !last {
		chunk = excerpt.WholeCharacters(chunk)
	}
	return len(chunk), utf8.Valid(chunk)
}

// roundTrip checks that chunks convert from an encoding and back to the same bytes.
func roundTrip(enc encoding.Encoding) check {
	decoder, encoder := enc.NewDecoder(), enc.NewEncoder()
	var text, back []byte
	return func(chunk []byte, last bool) (used int, ok bool) {
		if most := 3*len(chunk) + utf8.UTFMax; len(text) < most {
			text = make([]byte, most)
		}
		n, used, _ := decoder.Transform(text, chunk, last)
		var err error
		back, _, err = transform.Append(encoder, back[:0], text[:n])
		return used, err == nil && bytes.Equal(back, chunk[:used]) && (!last || used == len(chunk))
	}
}

// utf16Of returns the kind of UTF-16 that the start of a file looks like, or nil.
func utf16Of(head []byte) encoding.Encoding {
	switch {
	case looksUTF16(head, binary.LittleEndian):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case looksUTF16(head, binary.BigEndian):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// looksUTF16 trusts a byte-order mark. With none it wants lines of text, and mostly ASCII ones where the bytes could
// also be UTF-8 that happens to hold a NUL.
func looksUTF16(head []byte, order binary.ByteOrder) bool {
	if len(head) >= 2 && order.Uint16(head) == 0xFEFF {
		return len(head) < 4 || order.Uint16(head[2:]) != 0 // else UTF-32's mark
	}
	if bytes.IndexByte(head, 0) < 0 {
		return false
	}
	lines, ascii := 0, 0
	for rest := head; len(rest) >= 2; rest = rest[2:] {
		unit := order.Uint16(rest)
		if unit == '\n' {
			lines++
		} else if unit < ' ' && unit != '\t' && unit != '\r' {
			return false
		}
		if unit < utf8.RuneSelf {
			ascii++
		}
	}
	return lines > 0 && (ascii > len(head)/4 || !utf8.Valid(head))
}
