package diff

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// length names an output that is right as far as it goes, or right but for what was added.
func (v viewPair) length() Hint {
	got, want := v.got, v.want
	gotEnds, wantEnds := !got.cut && isBlank(got.rest()), !want.cut && isBlank(want.rest())
	nextOfGot, _ := firstLine(got.rest())
	switch {
	case gotEnds && (got.ended() || got.at == 0 || spaces.span(want.rest()) > 0):
		return CutShort
	case wantEnds && (want.at == 0 || v.mode == Loose || isBlank(nextOfGot)), v.prompted(), v.hasExtraLines():
		return ExtraOutput
	}
	return ""
}

// prompted reports whether the line is the right one after some words, unlike "fourball!" for "ball!" or "-5" for "5".
func (v viewPair) prompted() bool {
	got, want := v.got.line, v.want.line
	if v.mode != Exact {
		got, want = trimBlanks(got), trimBlanks(want)
	}
	start := len(got) - len(want)
	if v.want.lineCut() {
		want = want[:len(want)/2]
		start = bytes.Index(got, want)
	}
	hasWords := start > 0 && len(bytes.Trim(got[:start], "+-.,0123456789 \t")) > 0
	if !hasWords || isBlank(want) || !bytes.HasPrefix(got[start:], want) {
		return false
	}
	last, _ := utf8.DecodeLastRune(got[:start])
	first, _ := utf8.DecodeRune(want)
	inWord := unicode.In(last, unicode.Letter, unicode.Digit) && unicode.In(first, unicode.Letter, unicode.Digit)
	return !inWord || last >= utf8.RuneSelf && first < utf8.RuneSelf
}

// hasExtraLines reports whether the expected lines are all there, in order, with others among them.
func (v viewPair) hasExtraLines() bool {
	got, want := v.got.text, v.want.text
	if v.got.cut || v.want.cut {
		// Any long output holds the lines of a repetitive one, so here the extra lines must come together, and the
		// difference must not be a line that is merely wrong.
		agree := func(a, b []byte) bool {
			n := min(len(a), len(b))
			return n > lookahead/2 && bytes.Equal(a[:n], b[:n])
		}
		if agree(v.got.more, v.want.more) {
			return false
		}
		for range 100 {
			if _, got = firstLine(got); agree(got, want) {
				return true
			}
		}
		return false
	}
	extra := false
	for len(got) > 0 && len(want) > 0 {
		var line []byte
		line, got = firstLine(got)
		if wanted, more := firstLine(want); bytes.Equal(trimBlanks(line), trimBlanks(wanted)) {
			want = more
		} else {
			extra = true
		}
	}
	return extra && len(want) == 0
}
