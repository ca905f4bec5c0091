package problem

import (
	"math"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"example.com/paizajudge/judge/internal/phrase"
)

// normalise undoes what a Japanese keyboard or a paste adds to a value: full-width forms, and blanks around it.
func normalise(text string) string { return strings.TrimSpace(norm.NFKC.String(text)) }

// quoted is how a message shows a bad value.
func quoted(text string) string {
	const most = 60
	letters := []rune(strings.TrimSpace(text))
	if len(letters) > most {
		letters = append(letters[:most], '…')
	}
	return `"` + strings.ReplaceAll(string(letters), "\n", `\n`) + `"`
}

// quantity splits "1.5 GB" into 1.5 and "gb". The number is NaN if there is none.
func quantity(text string) (number float64, unit string) {
	text = strings.ToLower(normalise(text))
	unit = strings.TrimLeft(text, "0123456789.")
	number, err := strconv.ParseFloat(strings.TrimSuffix(text, unit), 64)
	if err != nil {
		return math.NaN(), ""
	}
	return number, strings.TrimSpace(unit)
}

// ParseTime reads a time such as "2s", "500ms" or "1h30m". A bare number is seconds.
func ParseTime(text string) (time.Duration, error) {
	const longest = 1000 * time.Hour // far from overflow, whatever a language's factor
	number, unit := quantity(text)
	switch unit {
	case "ms", "msec", "ミリ秒":
		number *= float64(time.Millisecond)
	case "", "s", "sec", "secs", "second", "seconds", "秒":
		number *= float64(time.Second)
	case "m", "min", "mins", "minute", "minutes", "分":
		number *= float64(time.Minute)
	case "h", "hour", "hours", "時間":
		number *= float64(time.Hour)
	default:
		parsed, _ := time.ParseDuration(normalise(text)) // 0 if it is not a time
		number = float64(parsed)
	}
	if number = math.Round(number); number >= 1 && number <= float64(longest) {
		return time.Duration(number), nil
	}
	return 0, phrase.Error("problem:bad-time", quoted(text))
}

// ParseSize reads a size such as "512MB" or "64KB", in powers of two. A bare number is MB.
func ParseSize(text string) (int64, error) {
	const largest = 1 << 50
	number, unit := quantity(text)
	switch unit {
	case "b", "byte", "bytes":
	case "k", "kb", "kib":
		number *= 1 << 10
	case "", "m", "mb", "mib":
		number *= 1 << 20
	case "g", "gb", "gib":
		number *= 1 << 30
	default:
		number = 0
	}
	if number >= 1 && number <= largest {
		return int64(number), nil
	}
	return 0, phrase.Error("problem:bad-size", quoted(text))
}

// ParseSeed reads a decimal integer from 0 to 2^63−1.
func ParseSeed(text string) (int64, error) {
	seed, err := strconv.ParseUint(normalise(text), 10, 63)
	if err != nil {
		return 0, phrase.Error("problem:bad-seed", quoted(text))
	}
	return int64(seed), nil
}

// ParseTolerance reads an allowed error, such as "1e-6".
func ParseTolerance(text string) (float64, error) {
	tolerance, err := strconv.ParseFloat(normalise(text), 64)
	if err != nil || math.IsNaN(tolerance) || math.IsInf(tolerance, 0) || tolerance < 0 {
		return 0, phrase.Error("problem:bad-tolerance", quoted(text))
	}
	return tolerance, nil
}

// closest returns the name that was most likely meant, or "" if none is near.
func closest(misspelt string, names []string) string {
	wanted := Fold(normalise(misspelt))
	letters := []rune(wanted)
	best, fewest := "", max(1, len(letters)/3)+1
	for _, name := range names {
		folded := Fold(normalise(name))
		edits := distance(letters, []rune(folded))
		if len(letters) > 2 && (strings.HasSuffix(folded, "/"+wanted) || strings.HasPrefix(folded, wanted)) {
			edits = min(edits, 1)
		}
		if edits < fewest {
			best, fewest = name, edits
		}
	}
	return best
}

// distance counts the letters to add, drop, change or swap that turn a into b.
func distance(a, b []rune) int {
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, above, row = above, row, older
		row[0] = i + 1
		for j := range b {
			change := above[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
