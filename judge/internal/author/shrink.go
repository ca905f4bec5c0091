package author

import (
	"hash/maphash"
	"math/big"
	"slices"
	"strings"
)

// A shrinker cuts an input down for as long as it still fails.
type shrinker struct {
	*outline
	fails     func(input []byte) bool
	stopped   func() bool
	validated bool // fails refuses input of the wrong form, so any cut is safe to try
	seed      maphash.Seed
	refused   map[uint64]bool
	changed   bool
}

// shrink returns the smallest input found on which fails holds, starting from one on which it does. It gives up once
// stopped holds.
func shrink(input []byte, validated bool, fails func([]byte) bool, stopped func() bool) []byte {
	s := shrinker{outline: outlineOf(input), fails: fails, stopped: stopped, validated: validated,
		seed: maphash.MakeSeed(), refused: map[uint64]bool{}}
	for s.changed = true; s.changed && !stopped(); {
		s.changed = false
		s.drop(halving)
		s.lowerNumbers()
		if !s.changed {
			s.drop(sliding)
		}
	}
	return s.bytes()
}

// keeps reports whether the input, as it now stands, still fails.
func (s *shrinker) keeps() bool {
	if s.stopped() {
		return false
	}
	input := s.bytes()
	sum := maphash.Bytes(s.seed, input)
	if s.refused[sum] || !s.fails(input) {
		s.refused[sum] = true
		return false
	}
	s.changed = true
	return true
}

// A sweep gives the sizes of the runs to drop from n parts, and how far to move on from a run that must stay.
type sweep func(n int) (sizes []int, step func(size int) int)

func halving(n int) (sizes []int, step func(int) int) {
	for size := n; size > 1; {
		size = (size + 1) / 2
		sizes = append(sizes, size)
	}
	return append(sizes, 1), func(size int) int { return size }
}

// sliding finds short runs that can only go whole, such as the five lines of a round in a game.
func sliding(int) ([]int, func(int) int) {
	return []int{8, 7, 6, 5, 4, 3, 2}, func(int) int { return 1 }
}

// drop tries the items of each list, then lines, then tokens. A count is never dropped, and its list keeps an item.
func (s *shrinker) drop(by sweep) {
	for _, l := range s.lists {
		s.dropRuns(l.items, by)
	}
	var lines, tokens []part
	for _, line := range s.lines {
		bound := slices.ContainsFunc(line, func(t *token) bool { return t.count != nil || t.listed })
		if !bound {
			lines = append(lines, line)
		}
		if len(line) > 1 && (!bound || s.validated) {
			tokens = append(tokens, slices.DeleteFunc(singly(line), func(p part) bool { return p[0].count != nil })...)
		}
	}
	s.dropRuns(lines, by)
	s.dropRuns(tokens, by)
}

func (s *shrinker) dropRuns(parts []part, by sweep) {
	parts = alive(parts)
	sizes, step := by(len(parts))
	for _, size := range sizes {
		for at := 0; at < len(parts) && !s.stopped(); {
			end := min(at+size, len(parts))
			if s.dropped(parts[at:end]) {
				parts = slices.Delete(parts, at, end)
			} else {
				at += step(size)
			}
		}
	}
}

func (s *shrinker) dropped(parts []part) bool {
	var taken part
	for _, p := range parts {
		for _, t := range p {
			if !t.gone {
				t.gone, taken = true, append(taken, t)
			}
		}
	}
	if len(taken) > 0 && !slices.ContainsFunc(s.lists, (*list).empty) && s.keeps() {
		return true
	}
	for _, t := range taken {
		t.gone = false
	}
	return false
}

func (l *list) empty() bool { return !slices.ContainsFunc(l.items, part.alive) }

func (s *shrinker) lowerNumbers() {
	for _, line := range s.lines {
		for _, t := range line {
			if !t.gone && t.count == nil && !s.stopped() {
				s.lower(t)
			}
		}
	}
}

// lower moves a number toward zero: to a very small one if that will do, and else by bisection.
func (s *shrinker) lower(t *token) {
	digits, negative := strings.CutPrefix(t.text, "-")
	whole, fraction, _ := strings.Cut(digits, ".")
	high, ok := new(big.Int).SetString(whole, 10)
	const longest = 100 // digits; past that it is a string
	if !ok || len(whole) > longest || high.String() != whole || high.Sign() < 0 || strings.Trim(fraction, "0123456789") != "" {
		return
	}
	for len(fraction) > 0 && s.replaced(t, strings.TrimSuffix(t.text[:len(t.text)-1], ".")) {
		fraction = fraction[:len(fraction)-1]
	}
	takes := func(value *big.Int) bool {
		text := strings.TrimSuffix(value.String()+"."+fraction, ".")
		if negative && text != "0" {
			text = "-" + text
		}
		return s.replaced(t, text)
	}
	one, low := big.NewInt(1), new(big.Int)
	for ; low.Cmp(high) < 0 && low.Int64() <= 2; low.Add(low, one) {
		if takes(low) {
			return
		}
	}
	for low.Cmp(high) < 0 {
		middle := new(big.Int).Add(low, high)
		if takes(middle.Rsh(middle, 1)) {
			high = middle
		} else {
			low = middle.Add(middle, one)
		}
	}
}

func (s *shrinker) replaced(t *token, text string) bool {
	was := t.text
	if t.text = text; s.keeps() {
		return true
	}
	t.text = was
	return false
}
