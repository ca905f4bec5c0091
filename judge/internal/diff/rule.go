// Package diff compares an answer's output with the expected text as it is printed, in flat memory. It finds the first
// difference and names its likely cause.
package diff

import (
	"cmp"

	"example.com/paizajudge/judge/internal/phrase"
)

// A Mode says which differences count.
type Mode string

// The modes. The zero value means Exact.
const (
	Exact  Mode = "exact"  // every byte
	Lines  Mode = "lines"  // all but blanks and CR at line ends, and blank lines at the end
	Tokens Mode = "tokens" // the words between ASCII white space
	Loose  Mode = "loose"  // the text in NFKC, less all white space
)

// ParseMode reads a mode's name.
func ParseMode(name string) (Mode, error) {
	switch mode := Mode(name); mode {
	case "", Exact:
		return Exact, nil
	case Lines, Tokens, Loose:
		return mode, nil
	}
	return "", phrase.Error("diff:unknown-mode", name)
}

// A Rule says how to compare.
type Rule struct {
	Mode Mode `json:"mode,omitempty"`
	// Tolerance is the absolute or relative error allowed in numbers. It implies Tokens, whatever Mode says.
	Tolerance *float64 `json:"tolerance,omitempty"`
}

// Applied is the mode that the rule compares in.
func (r Rule) Applied() Mode {
	if r.Tolerance != nil {
		return Tokens
	}
	return cmp.Or(r.Mode, Exact)
}

// Override returns r with the parts that are set in by. Asking for a mode that has no tolerance drops r's.
func (r Rule) Override(by Rule) Rule {
	switch {
	case by.Tolerance != nil:
		return Rule{Mode: Tokens, Tolerance: by.Tolerance}
	case by.Mode == "":
		return r
	case by.Mode == Tokens:
		return Rule{Mode: Tokens, Tolerance: r.Tolerance}
	}
	return by
}
