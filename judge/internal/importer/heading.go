package importer

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// pattern compiles on first use, so that other commands don't pay for it at start-up.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

type headingKind int

const (
	noHeading     headingKind = iota
	inputHeading              // 入力例1, Sample Input 1
	outputHeading             // 出力例1, Sample Output 1
	bareInput                 // 入力, Input: a section of the statement, or a sample's when it follows "Examples"
	bareOutput                // 出力, 期待する出力, Output: likewise
	examples                  // 入出力例, Examples
	section                   // 条件, Constraints, Explanation
)

// A heading is a line that names what follows it.
type heading struct {
	kind   headingKind
	label  string // without its decoration: "入力例 1"
	number string
	copy   bool   // a Copy button came along
	inline string // what follows a colon on the same line
}

func (h heading) ofSample() bool { return h.kind == inputHeading || h.kind == outputHeading }

var (
	headingLine = pattern(`(?i)^[\s#*=_>\-・■□●○◆◇▼▽★☆【\[<《〈「]*((?:` +
		`(入力例|入力サンプル|サンプル入力|(?:sample|example) ?input|input (?:sample|example))|` +
		`((?:入力例 ?\d* ?に対する)?出力例|出力サンプル|サンプル出力|(?:sample|example) ?output|output (?:sample|example)|` +
		`output for (?:the )?sample input)|` +
		`(入力|入力される値|input)|` +
		`(出力|出力される値|期待(?:する|される)出力[値例]?|(?:expected )?output)|` +
		`(入出力例|サンプル|例|examples?|samples?)|` +
		`(問題文?|条件|制約|注意|注記|補足|解説|説明|ヒント|出典|部分点|評価ポイント|` +
		`problem(?: statement)?|constraints|notes?|explanation|hints?)` +
		`)(?: ?[#(]? ?(\d{1,4})\)?)?)[\s#*=_\-】\]>》〉」:.]*((?:copy|コピー)\s*)*$`)
	colon          = pattern(`[:：]`)
	japaneseLetter = pattern(`[\p{Hiragana}\p{Katakana}\p{Han}]`)
)

func headingOf(line string) heading {
	if len(line) > 1000 {
		return heading{}
	}
	found := headingLine().FindStringSubmatch(strings.Join(strings.Fields(norm.NFKC.String(line)), " "))
	if found == nil {
		if at := colon().FindStringIndex(line); at != nil {
			if h := headingOf(line[:at[0]]); h.ofSample() {
				h.inline = strings.TrimSpace(line[at[1]:])
				return h
			}
		}
		return heading{}
	}
	h := heading{label: found[1], number: found[8], copy: found[9] != ""}
	for kind := inputHeading; kind <= section; kind++ {
		if found[1+kind] != "" {
			h.kind = kind
		}
	}
	return h
}

// linesOf splits pasted text, and undoes what browsers put in place of plain spaces.
func linesOf(text string) []string {
	return strings.Split(strings.NewReplacer(
		"\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u00a0", " ", "\u202f", " ", "\u2007", " ",
		"\u200b", "", "\u2060", "", "\ufeff", "",
	).Replace(text), "\n")
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func hasText(line string) bool { return !isBlank(line) }

// allText reports whether every line that is not blank passes a test.
func allText(lines []string, passes func(string) bool) bool {
	return !slices.ContainsFunc(lines, func(line string) bool { return hasText(line) && !passes(line) })
}

// upTo returns the lines before the first that is an end, or all of them.
func upTo(lines []string, isEnd func(string) bool) []string {
	if at := slices.IndexFunc(lines, isEnd); at >= 0 {
		return lines[:at]
	}
	return lines
}

func trimEnd(line string) string { return strings.TrimRightFunc(line, unicode.IsSpace) }

func trimBlankLines(lines []string) []string {
	for len(lines) > 0 && isBlank(lines[0]) {
		lines = lines[1:]
	}
	for len(lines) > 0 && isBlank(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return lines
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// leastIndent is the indent that all lines with text share.
func leastIndent(lines []string) int {
	least := -1
	for _, line := range lines {
		if !isBlank(line) && (least < 0 || indentOf(line) < least) {
			least = indentOf(line)
		}
	}
	return max(least, 0)
}

// dedent takes up to n blanks off the start of each line.
func dedent(lines []string, n int) []string {
	moved := make([]string, len(lines))
	for i, line := range lines {
		moved[i] = line[min(n, indentOf(line)):]
	}
	return moved
}

func hasJapanese(text string) bool { return japaneseLetter().MatchString(text) }
