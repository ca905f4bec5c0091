package diff

import (
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Each mode passes what the texts share at full speed, and decides only where they part whether that matters.

func sameLines(output, expected *cursor) bool {
	for {
		skipCommon(output, expected)
		outputBlanks, expectedBlanks := output.skip(blanks), expected.skip(blanks)
		got, want := output.next(), expected.next()
		switch {
		case got == '\n' && want == '\n':
		case got < 0 && want == '\n', got == '\n' && want < 0, got < 0 && want < 0:
			output.skip(blankLines)
			expected.skip(blankLines)
			return output.next() < 0 && expected.next() < 0
		default:
			output.back(outputBlanks)
			expected.back(expectedBlanks)
			return false
		}
	}
}

// sameTokens leaves the cursors at the start of the tokens that differ, or inside those too long to go back over.
func (t *tolerance) sameTokens(output, expected *cursor) bool {
	for {
		output.skip(spaces)
		expected.skip(spaces)
		shared := len(lastToken(output.behind(skipCommon(output, expected))))
		got, want := output.next(), expected.next()
		gotEnds, wantEnds := got < 0 || spaces.has(byte(got)), want < 0 || spaces.has(byte(want))
		switch {
		case got < 0 && want < 0:
			return true
		case gotEnds && wantEnds, shared == 0 && (got >= 0 && gotEnds || want >= 0 && wantEnds):
			continue // they part in white space alone
		case shared > maxNumber:
			return false
		}
		output.back(shared)
		expected.back(shared)
		if t == nil {
			return false
		}
		a, b := firstToken(output.peek(maxNumber+1)), firstToken(expected.peek(maxNumber+1))
		if !t.allows(a, b) {
			return false
		}
		output.at += len(a)
		expected.at += len(b)
	}
}

// maxSegment bounds a character with its combining marks. Unicode's stream-safe text has at most 30 marks in a row.
const maxSegment = 256

func sameLoosely(output, expected *cursor) bool {
	got, want := normaliser{cursor: output}, normaliser{cursor: expected}
	for {
		// The last shared character may yet take a mark on one side alone, so it is read again.
		shared := skipCommon(output, expected)
		again := len(lastSegment(output.behind(min(shared, maxSegment))))
		output.back(again)
		expected.back(again)
		for { // until both are at the end of a segment
			a, b := got.peek(), want.peek()
			n := CommonPrefix(a, b)
			if n == 0 || n < min(len(a), len(b)) {
				output.back(got.size)
				expected.back(want.size)
				return len(a) == 0 && len(b) == 0
			}
			got.ahead, want.ahead = a[n:], b[n:]
			if len(a) == len(b) {
				break
			}
		}
	}
}

// A normaliser reads a text in NFKC with no white space, one segment (a character and its marks) at a time.
type normaliser struct {
	*cursor
	ahead   []byte // what is left of the segment
	size    int    // of the segment, as it stands in the text
	scratch []byte
}

func (n *normaliser) peek() []byte {
	for len(n.ahead) == 0 {
		n.skip(spaces)
		text := n.cursor.peek(maxSegment + utf8.UTFMax)
		n.size = len(firstSegment(text))
		if n.size == 0 {
			return nil
		}
		n.at += n.size
		if n.size == 1 {
			n.scratch = append(n.scratch[:0], text[0])
		} else {
			n.scratch = norm.NFKC.Append(n.scratch[:0], text[:n.size]...)
			n.scratch = appendMapped(n.scratch[:0], n.scratch, dropSpace)
		}
		n.ahead = n.scratch
	}
	return n.ahead
}

// startsSegment reports whether text starts with a whole character that nothing before it can combine with.
func startsSegment(text []byte) bool {
	if text[0] < utf8.RuneSelf {
		return true
	}
	if _, size := utf8.DecodeRune(text); size == 1 {
		return false
	}
	properties := norm.NFKC.Properties(text)
	if parts := properties.Decomposition(); parts != nil {
		properties = norm.NFKC.Properties(parts)
	}
	return properties.BoundaryBefore()
}

func firstSegment(text []byte) []byte {
	for i := 1; i < len(text); i++ {
		if utf8.RuneStart(text[i]) && (i >= maxSegment || startsSegment(text[i:])) || i >= maxSegment+utf8.UTFMax-1 {
			return text[:i]
		}
	}
	return text
}

func lastSegment(text []byte) []byte {
	for i := len(text) - 1; i > 0; i-- {
		if startsSegment(text[i:]) {
			return text[i:]
		}
	}
	return text
}
