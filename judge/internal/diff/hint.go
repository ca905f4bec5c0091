package diff

import (
	"bytes"
	"cmp"
	"slices"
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

// A viewPair is the two texts at a difference. A hint about a line is given only if it explains the whole of that
// line: an answer that is plainly wrong should not be told that it is nearly right.
type viewPair struct {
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
	v := viewPair{mode, output.viewFrom(output.at - gotBack), expected.viewFrom(expected.at - wantBack)}
	empty := !output.cutStart && v.got.ended() && (output.at == 0 || mode != Exact && isBlank(output.text))
	switch {
	case empty && mode == Exact && string(expected.text) == "\n":
		return FinalNewline
	case empty:
		return NoOutput
	case output.startsWith("\uFEFF") && !expected.startsWith("\uFEFF"):
		return BOM
	case v.reencoded():
		return Encoding
	case output.startsWith("\xFF\xFE", "\xFE\xFF") && !expected.startsWith("\xFF\xFE", "\xFE\xFF"):
		return BOM
	}
	return cmp.Or(v.whiteSpace(), v.spelling(), v.length())
}

func (p place) startsWith(marks ...string) bool {
	isPrefix := func(mark string) bool { return bytes.HasPrefix(p.text, []byte(mark)) }
	return !p.cutStart && slices.ContainsFunc(marks, isPrefix)
}

// counted is the part of a line that the mode compares first.
func (v viewPair) counted(line []byte) []byte {
	switch v.mode {
	case Lines:
		return trimBlanks(line)
	case Tokens:
		return firstToken(line)
	case Loose:
		return appendMapped(nil, norm.NFKC.Bytes(line), dropSpace)
	}
	return line
}

// alike reports whether two spellings of the lines agree, as far as both are in view.
func (v viewPair) alike(got, want []byte) bool {
	got, want = v.counted(got), v.counted(want)
	if v.got.lineCut() && v.want.lineCut() {
		const ragged = 64 // a view may end inside a character or a number
		if n := min(len(got), len(want)) - ragged; n > lookahead/8+v.got.at {
			return bytes.Equal(got[:n], want[:n])
		}
	}
	return bytes.Equal(got, want)
}

func (v viewPair) alikeWhen(fold func([]byte) []byte) bool {
	return v.alike(fold(v.got.line), fold(v.want.line))
}

// reencoded looks both ways, since a raw expected file may be the one that is not UTF-8.
func (v viewPair) reencoded() bool {
	gotPlain, wantPlain := isPlain(v.got), isPlain(v.want)
	if gotPlain && wantPlain || v.alikeWhen(foldWidth) {
		return false
	}
	for _, e := range []encoding.Encoding{
		japanese.ShiftJIS, japanese.EUCJP, japanese.ISO2022JP, charmap.Windows1252,
		utf16.UTF16(utf16.LittleEndian, utf16.UseBOM), utf16.UTF16(utf16.BigEndian, utf16.UseBOM),
	} {
		// Widths are folded because Shift_JIS has one code for both 〜 and ～.
		if !gotPlain && v.alike(foldWidth(v.got.lineIn(e)), foldWidth(v.want.line)) ||
			!wantPlain && v.alike(foldWidth(v.got.line), foldWidth(v.want.lineIn(e))) {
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

// whiteSpace names a mistake in blanks and line ends, unless one text stops where the other has more to say.
func (v viewPair) whiteSpace() Hint {
	got, want := v.got, v.want
	if v.mode == Loose || got.ended() && !isBlank(want.rest()) || want.ended() && !isBlank(got.rest()) {
		return ""
	}
	if v.mode == Exact {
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
	gotBlank, wantBlank := isBlank(got.line), isBlank(want.line)
	switch {
	case gotBlank != wantBlank || got.ended() && gotBlank || want.ended() && wantBlank:
		if v.alike(firstLineWithText(got.text), firstLineWithText(want.text)) {
			return BlankLines
		}
	case v.respaced():
		return Spacing
	}
	return ""
}

func firstLineWithText(text []byte) []byte {
	n := spaces.span(text)
	if n == len(text) {
		return nil
	}
	line, _ := firstLine(text[bytes.LastIndexByte(text[:n], '\n')+1:])
	return line
}

// respaced reports whether the texts have the same characters up to where both end a line, so that "1 2" is "1\n2".
func (v viewPair) respaced() bool {
	got, want := v.got.text, v.want.text
	for matched := 0; ; matched++ {
		i, j := spaces.span(got), spaces.span(want)
		if i == len(got) && v.got.cut || j == len(want) && v.want.cut {
			return matched > v.got.at+lookahead/8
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
func (v viewPair) spelling() Hint {
	switch {
	case v.alike(v.got.line, v.want.line):
		return ""
	case v.alikeWhen(norm.NFC.Bytes): // before foldWidth, which has to compose too
		return UnicodeForm
	case v.alikeWhen(foldWidth):
		return FullWidth
	case v.alikeWhen(foldInvisible):
		return Invisible
	case v.alikeWhen(foldCase):
		return LetterCase
	case v.alikeWhen(foldNumbers):
		return NumberFormat
	case v.mode != Tokens && v.alikeWhen(foldAll):
		return firstMistake(v.counted(v.got.line), v.counted(v.want.line))
	}
	return ""
}

// firstMistake names the first of several mistakes that together explain a line.
func firstMistake(got, want []byte) Hint {
	at := charStart(got, CommonPrefix(got, want))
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
