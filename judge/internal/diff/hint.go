package diff

import (
	"bytes"
	"cmp"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	utf16 "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
)

// A Hint is a stable code for the likely cause of a difference. It never changes a verdict.
type Hint string

// The hints. Where several fit, the earliest is given.
const (
	Unseeded             Hint = "unseeded" // set by whoever runs the answer a second time
	CRLF                 Hint = "crlf"
	BOM                  Hint = "bom"
	Encoding             Hint = "encoding"
	FinalNewline         Hint = "final-newline"
	ExpectedFinalNewline Hint = "expected-final-newline"
	TrailingSpace        Hint = "trailing-space"
	BlankLines           Hint = "blank-lines"
	Spacing              Hint = "spacing"
	FullWidth            Hint = "full-width"
	UnicodeForm          Hint = "unicode-form"
	Invisible            Hint = "invisible"
	LetterCase           Hint = "letter-case"
	NumberFormat         Hint = "number-format"
	NoOutput             Hint = "no-output"
	CutShort             Hint = "cut-short"
	ExtraOutput          Hint = "extra-output"
)

// A view is a text from the start of the line (in Tokens, of the token) that differs.
type view struct {
	text       []byte
	at         int    // of the difference
	cut        bool   // the text goes on
	line, more []byte // the first line with no line end, and all after it
}

func (p place) viewFrom(start int) view {
	v := view{text: p.text[start:], at: p.at - start, cut: p.cutEnd}
	v.line, v.more = firstLine(v.text)
	return v
}

func (v view) lineEnd() string { return string(v.text[len(v.line) : len(v.text)-len(v.more)]) }
func (v view) lineCut() bool   { return v.cut && v.lineEnd() == "" }
func (v view) rest() []byte    { return v.text[v.at:] }
func (v view) ended() bool     { return len(v.rest()) == 0 }

func isBlank(text []byte) bool { return spaces.span(text) == len(text) }

// A scene holds the evidence for a hint. A hint about a line is given only if it explains the whole of that line: an
// answer that is plainly wrong should not be told that it is nearly right.
type scene struct {
	mode      Mode
	got, want view
}

func (m *mismatch) hint(mode Mode) Hint {
	output, expected := m.output, m.expected
	gotBack, wantBack := output.at-output.lineStart(), expected.at-expected.lineStart()
	switch {
	case mode == Exact || mode == Lines: // the lines start alike, so the start of a long one tells nothing
		gotBack = output.at - charStart(output.text, output.at-min(gotBack, wantBack, shownBefore))
		wantBack = min(gotBack, wantBack)
	case mode == Tokens || max(gotBack, wantBack) > lookahead/8:
		gotBack, wantBack = 0, 0
	}
	s := scene{mode, output.viewFrom(output.at - gotBack), expected.viewFrom(expected.at - wantBack)}
	empty := !output.cutStart && s.got.ended() && (output.at == 0 || mode != Exact && isBlank(output.text))
	switch {
	case empty && mode == Exact && string(expected.text) == "\n":
		return FinalNewline
	case empty:
		return NoOutput
	case output.startsWith("\uFEFF") && !expected.startsWith("\uFEFF"):
		return BOM
	case s.reencoded():
		return Encoding
	case output.startsWith("\xFF\xFE", "\xFE\xFF") && !expected.startsWith("\xFF\xFE", "\xFE\xFF"):
		return BOM
	}
	return cmp.Or(s.whiteSpace(), s.spelling(), s.length())
}

func (p place) startsWith(marks ...string) bool {
	for _, mark := range marks {
		if !p.cutStart && bytes.HasPrefix(p.text, []byte(mark)) {
			return true
		}
	}
	return false
}

// counted is the part of a line that the mode compares first.
func (s scene) counted(line []byte) []byte {
	switch s.mode {
	case Lines:
		return trimBlanks(line)
	case Tokens:
		return firstToken(line)
	case Loose:
		return appendMapped(nil, norm.NFKC.Bytes(line), dropSpace)
	default:
		return line
	}
}

// alike reports whether two spellings of the lines agree, as far as both are in view.
func (s scene) alike(got, want []byte) bool {
	got, want = s.counted(got), s.counted(want)
	if s.got.lineCut() && s.want.lineCut() {
		const ragged = 64 // a view may end inside a character or a number
		if n := min(len(got), len(want)) - ragged; n > lookahead/8+s.got.at {
			return bytes.Equal(got[:n], want[:n])
		}
	}
	return bytes.Equal(got, want)
}

func (s scene) alikeWhen(fold func([]byte) []byte) bool {
	return s.alike(fold(s.got.line), fold(s.want.line))
}

// reencoded looks both ways, since a raw expected file may be the one that is not UTF-8.
func (s scene) reencoded() bool {
	gotPlain, wantPlain := isPlain(s.got), isPlain(s.want)
	if gotPlain && wantPlain || s.alikeWhen(foldWidth) {
		return false
	}
	for _, e := range []encoding.Encoding{
		japanese.ShiftJIS, japanese.EUCJP, japanese.ISO2022JP, charmap.Windows1252,
		utf16.UTF16(utf16.LittleEndian, utf16.UseBOM), utf16.UTF16(utf16.BigEndian, utf16.UseBOM),
	} {
		// Widths are folded because Shift_JIS has one code for both 〜 and ～.
		if !gotPlain && s.alike(foldWidth(s.got.lineIn(e)), foldWidth(s.want.line)) ||
			!wantPlain && s.alike(foldWidth(s.got.line), foldWidth(s.want.lineIn(e))) {
			return true
		}
	}
	return false
}

// lineIn reads the first line in another encoding. A line that isn't in it stays as it is.
func (v view) lineIn(e encoding.Encoding) []byte {
	text, _ := e.NewDecoder().Bytes(v.text) // what it can't read becomes U+FFFD
	line, _ := firstLine(text)
	if i := bytes.IndexRune(line, utf8.RuneError); len(line) == 0 || i >= 0 && (!v.cut || i < len(line)-utf8.UTFMax) {
		return v.line
	}
	return line
}

// isPlain reports whether a view is ordinary UTF-8.
func isPlain(v view) bool {
	text := v.text
	if v.cut {
		text = text[:charStart(text, len(text)-1)]
	}
	return utf8.Valid(text) && !bytes.ContainsAny(text, "\x00\x1b")
}

// whiteSpace names a slip in blanks and line ends, unless one text stops where the other has more to say.
func (s scene) whiteSpace() Hint {
	got, want := s.got, s.want
	if s.mode == Loose || got.ended() && !isBlank(want.rest()) || want.ended() && !isBlank(got.rest()) {
		return ""
	}
	if s.mode == Exact {
		switch same := bytes.Equal(got.line, want.line); {
		case same && got.lineEnd() == "\r\n" && (want.lineEnd() != "" || len(want.line) > 0):
			return CRLF
		case same && got.lineEnd() == "" && len(got.line) > 0:
			return FinalNewline
		case same && want.lineEnd() == "" && len(want.line) > 0:
			return ExpectedFinalNewline
		case !same && bytes.Equal(trimBlanks(got.line), trimBlanks(want.line)):
			return TrailingSpace
		}
	}
	gotRest, wantRest := afterBlankLines(got.text), afterBlankLines(want.text)
	gotNext, _ := firstLine(gotRest)
	wantNext, _ := firstLine(wantRest)
	switch {
	case isBlank(got.line) != isBlank(want.line) || got.ended() && isBlank(got.line) || want.ended() && isBlank(want.line):
		if s.alike(gotNext, wantNext) {
			return BlankLines
		}
	case s.respaced():
		return Spacing
	}
	return ""
}

func afterBlankLines(text []byte) []byte {
	n := spaces.span(text)
	if n == len(text) {
		return nil
	}
	return text[bytes.LastIndexByte(text[:n], '\n')+1:]
}

// respaced reports whether the texts have the same characters up to where both end a line, so that "1 2" is "1\n2".
func (s scene) respaced() bool {
	got, want := s.got.text, s.want.text
	for matched := 0; ; matched++ {
		i, j := spaces.span(got), spaces.span(want)
		if i == len(got) && s.got.cut || j == len(want) && s.want.cut {
			return matched > s.got.at+lookahead/8
		}
		gotBreaks := i == len(got) || bytes.IndexByte(got[:i], '\n') >= 0
		wantBreaks := j == len(want) || bytes.IndexByte(want[:j], '\n') >= 0
		if gotBreaks && wantBreaks {
			return true
		}
		if i == len(got) || j == len(want) || got[i] != want[j] {
			return false
		}
		got, want = got[i+1:], want[j+1:]
	}
}

// spelling names a line that says the right thing in the wrong characters.
func (s scene) spelling() Hint {
	switch {
	case s.alike(s.got.line, s.want.line):
		return ""
	case s.alikeWhen(norm.NFC.Bytes): // before foldWidth, which has to compose too
		return UnicodeForm
	case s.alikeWhen(foldWidth):
		return FullWidth
	case s.alikeWhen(foldInvisible):
		return Invisible
	case s.alikeWhen(foldCase):
		return LetterCase
	case s.alikeWhen(foldNumbers):
		return NumberFormat
	case s.mode != Tokens && s.alikeWhen(foldAll):
		return firstSlip(s.counted(s.got.line), s.counted(s.want.line))
	}
	return ""
}

// firstSlip names the first of several slips that together explain a line.
func firstSlip(got, want []byte) Hint {
	at := charStart(got, commonPrefix(got, want))
	got, want = got[at:], want[at:]
	a, aSize := utf8.DecodeRune(got)
	b, bSize := utf8.DecodeRune(want)
	x, y := got[:aSize], want[:bSize]
	switch {
	case len(bytes.TrimSpace(got))+len(bytes.TrimSpace(want)) == 0:
		return TrailingSpace
	case bytes.Equal(foldWidth(x), foldWidth(y)):
		return FullWidth
	case IsInvisible(a) || IsInvisible(b):
		return Invisible
	case spaces.span(x)+spaces.span(y) > 0:
		return Spacing
	case unicode.ToLower(a) == unicode.ToLower(b):
		return LetterCase
	case !bytes.Equal(foldWidth(x), x) || !bytes.Equal(foldWidth(y), y):
		return FullWidth
	case bytes.ContainsAny(x, "+-.0123456789") || bytes.ContainsAny(y, "+-.0123456789"):
		return NumberFormat
	}
	return UnicodeForm
}
