// Package pyrand is CPython's random number generator, draw for draw: from the same seed, a Go program that uses it
// and a Python program that uses the random module get the same numbers. It is not fit for cryptography.
package pyrand

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"os"
	"strconv"
)

// The Mersenne Twister (MT19937) keeps this many words, and mixes each with the one this far ahead.
const (
	words = 624
	ahead = 397
)

// A Rand is one stream of draws, like a random.Random. Get one from [New] or [FromEnv], and use it from one
// goroutine at a time.
type Rand struct {
	state [words]uint32
	ready [words]uint32 // the state, tempered: drawing a word is then small enough to be inlined
	next  int
}

// FromEnv returns the generator for the seed in JUDGE_SEED, a decimal integer from 0 to 2^63-1. If that is unset or
// empty, the seed comes from the system.
func FromEnv() (*Rand, error) {
	text := os.Getenv("JUDGE_SEED")
	if text == "" {
		return New(rand.Int64()), nil
	}
	seed, err := strconv.ParseUint(text, 10, 63)
	if err != nil {
		const advice = "set it to a decimal integer from 0 to 9223372036854775807, or unset it"
		return nil, fmt.Errorf("JUDGE_SEED is %.40q: %s", text, advice)
	}
	return New(int64(seed)), nil
}

// New returns the generator that random.Random(seed) does. As there, the seed's sign is ignored.
func New(seed int64) *Rand {
	magnitude := uint64(seed)
	if seed < 0 {
		magnitude = -magnitude
	}
	key := []uint32{uint32(magnitude)}
	if high := uint32(magnitude >> 32); high != 0 {
		key = append(key, high)
	}

	r := &Rand{next: words}
	s := &r.state
	s[0] = 19650218
	for i := 1; i < words; i++ {
		s[i] = (s[i-1]^s[i-1]>>30)*1812433253 + uint32(i)
	}
	i := 1
	stir := func(factor, addend uint32) {
		s[i] = (s[i] ^ (s[i-1]^s[i-1]>>30)*factor) + addend
		i++
		if i == words {
			s[0] = s[words-1]
			i = 1
		}
	}
	for k := range words {
		j := k % len(key)
		stir(1664525, key[j]+uint32(j))
	}
	for range words - 1 {
		stir(1566083941, -uint32(i))
	}
	s[0] = 1 << 31
	return r
}

// Random returns a number from 0 up to but not including 1, as random.random() does.
func (r *Rand) Random() float64 {
	high := uint64(r.word() >> 5)
	low := uint64(r.word() >> 6)
	return float64(high<<26|low) / (1 << 53)
}

// RandInt returns an integer from a to b, both included, as random.randint(a, b) does. It draws even when a equals b,
// and panics if a is greater.
func (r *Rand) RandInt(a, b int) int {
	if a > b {
		panic(fmt.Sprintf("pyrand: RandInt(%d, %d): the range is empty", a, b))
	}
	count := uint64(b) - uint64(a) + 1
	for count == 0 { // All 2^64 integers: 65 bits, of which the top one must be clear.
		if low, high, top := r.word(), r.word(), r.word(); top>>31 == 0 {
			return a + int(uint64(high)<<32|uint64(low))
		}
	}
	// Python draws as many bits as count has, until they are less than it.
	width := bits.Len64(count)
	for {
		n := uint64(r.word())
		if width <= 32 {
			n >>= 32 - width
		} else {
			n |= uint64(r.word()) >> (64 - width) << 32
		}
		if n < count {
			return a + int(n)
		}
	}
}

func (r *Rand) word() uint32 {
	if r.next == words {
		r.twist()
	}
	r.next++
	return r.ready[r.next-1]
}

func (r *Rand) twist() {
	s := &r.state
	step := func(i, next, far int) {
		y := s[i]&0x80000000 | s[next]&0x7fffffff
		y = s[far] ^ y>>1 ^ -(y&1)&0x9908b0df
		s[i] = y
		y ^= y >> 11
		y ^= y << 7 & 0x9d2c5680
		y ^= y << 15 & 0xefc60000
		r.ready[i] = y ^ y>>18
	}
	// The indices wrap around. Three stretches are much faster than one with remainders.
	for i := range words - ahead {
		step(i, i+1, i+ahead)
	}
	for i := words - ahead; i < words-1; i++ {
		step(i, i+1, i+ahead-words)
	}
	step(words-1, 0, ahead-1)
	r.next = 0
}
