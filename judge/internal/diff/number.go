package diff

import (
	"bytes"
	"math"
	"math/big"
	"strconv"
)

const (
	// maxNumber is the length of the longest token that is read as a number. Longer ones must match as text.
	maxNumber = 10_000
	// maxExponent bounds exact arithmetic, so that 1e999999999 costs nothing.
	maxExponent = 50_000
)

// A decimal is a number as it is written: 1, -2.5, .5, 3., +1e-9. Spellings that only some languages read (0x1p3, 1_0,
// inf, nan) are text.
type decimal struct {
	negative        bool
	whole, fraction []byte
	exponent        int64
	size            int // of the text; 0 if there was no number
}

// readDecimal reads the number at the start of text.
func readDecimal(text []byte) decimal {
	var d decimal
	i := len(signAt(text))
	d.negative = i > 0 && text[0] == '-'
	d.whole = digitsAt(text[i:])
	i += len(d.whole)
	if i < len(text) && text[i] == '.' {
		d.fraction = digitsAt(text[i+1:])
		i += 1 + len(d.fraction)
	}
	if len(d.whole)+len(d.fraction) == 0 {
		return decimal{}
	}
	if i < len(text) && (text[i] == 'e' || text[i] == 'E') {
		n := len(signAt(text[i+1:]))
		n += len(digitsAt(text[i+1+n:]))
		if exponent, err := strconv.ParseInt(string(text[i+1:i+1+n]), 10, 60); err == nil {
			d.exponent = exponent
			i += 1 + n
		}
	}
	d.size = i
	return d
}

func signAt(text []byte) []byte {
	if len(text) > 0 && (text[0] == '+' || text[0] == '-') {
		return text[:1]
	}
	return nil
}

func digitsAt(text []byte) []byte {
	i := 0
	for i < len(text) && '0' <= text[i] && text[i] <= '9' {
		i++
	}
	return text[:i]
}

// appendCanonical writes the number in a form that every spelling of its value shares.
func (d decimal) appendCanonical(to []byte) []byte {
	var room [64]byte
	digits := bytes.TrimLeft(append(append(room[:0], d.whole...), d.fraction...), "0")
	significant := bytes.TrimRight(digits, "0")
	if len(significant) == 0 {
		return append(to, '0')
	}
	if d.negative {
		to = append(to, '-')
	}
	to = append(append(to, significant...), 'e')
	return strconv.AppendInt(to, d.exponent-int64(len(d.fraction))+int64(len(digits)-len(significant)), 10)
}

// exactly returns the number's value. One too small to work with becomes the smallest that is not; one too large, nil.
func (d decimal) exactly() *big.Rat {
	d.exponent = max(d.exponent, -maxExponent)
	text := d.appendCanonical(nil)
	if d.exponent > maxExponent && len(text) > 1 {
		return nil
	}
	value, _ := new(big.Rat).SetString(string(text))
	return value
}

// A tolerance is the error allowed in numbers. A nil one compares them as text.
type tolerance struct {
	rough float64
	exact *big.Rat // as the user wrote it: 0.1 is a tenth
}

func newTolerance(allowed *float64) *tolerance {
	if allowed == nil {
		return nil
	}
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(*allowed, 'e', -1, 64))
	return &tolerance{rough: *allowed, exact: exact}
}

// allows reports whether two tokens are numbers with |got − want| ≤ tolerance × max(1, |want|).
func (t *tolerance) allows(got, want []byte) bool {
	a, b := readDecimal(got), readDecimal(want)
	if a.size == 0 || b.size == 0 || a.size < len(got) || b.size < len(want) || max(a.size, b.size) > maxNumber {
		return false
	}
	if within, sure := t.allowsRoughly(got, want); sure {
		return within
	}
	var roomA, roomB [64]byte
	if same := bytes.Equal(a.appendCanonical(roomA[:0]), b.appendCanonical(roomB[:0])); same || t.rough == 0 {
		return same
	}
	x, y := a.exactly(), b.exactly()
	if x == nil || y == nil {
		return false
	}
	x.Abs(x.Sub(x, y))
	if y.Abs(y).Cmp(big.NewRat(1, 1)) > 0 {
		x.Quo(x, y)
	}
	return x.Cmp(t.exact) <= 0
}

// allowsRoughly decides in floating point, which is fast, and says whether rounding could have changed the outcome.
func (t *tolerance) allowsRoughly(got, want []byte) (within, sure bool) {
	const longest = 400 // strconv is inexact beyond 800 digits
	if max(len(got), len(want)) > longest {
		return false, false
	}
	a, errA := strconv.ParseFloat(string(got), 64)
	b, errB := strconv.ParseFloat(string(want), 64)
	gap, allowed := math.Abs(a-b), t.rough*max(1, math.Abs(b))
	rounding := 1e-15*(math.Abs(a)+math.Abs(b)+allowed) + 1e-300
	return gap <= allowed, errA == nil && errB == nil && math.Abs(gap-allowed) > rounding
}
