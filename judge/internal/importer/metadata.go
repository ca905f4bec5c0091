package importer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"example.com/paizajudge/judge/internal/phrase"
)

var (
	rankMark      = pattern(`(?i)[(（]\s*paiza\s*ランク[\s　]*([SABCDＳＡＢＣＤ])[\s　]*相当\s*[)）]`)
	paizaCode     = pattern(`^(([SABCD])\d{3}) ?[:：]\s*(\S.*)`)
	atCoderTitle  = pattern(`^(?:[A-Z][x\d]?|\d{3}) - (\S.*?)(?:\s*(?:解説|Editorial|/|\[.*\]\(.*\)))*$`)
	atCoderLimits = pattern(`(?:実行時間制限|Time Limit) ?: ?([\d.]+) sec / (?:メモリ制限|Memory Limit) ?: ?(\d+) Mi?B`)
	problemURL    = pattern(`paiza\.jp/works/mondai/[\w-]+/([\w-]+)|atcoder\.jp/contests/[\w-]+/tasks/([\w-]+)`)
	titleTrim     = pattern(`^(?:[\s　#]+|\*\*|STEP: ?\d+|FINAL問題)+|(?:[\s　]+|\*\*)+$`)
	notATitle     = pattern(`://|^\S+\.\w{1,4}$|^[!\[<-]|[。．]|[、,]$|^.$|^.{51}`)
)

// namesProblem reports whether the line is a title or an address that only a statement would have.
func namesProblem(line string) bool {
	return rankMark().MatchString(line) || nameIn([]string{line}) != ""
}

// title finds the title and the rank, and returns the index of the title's line in the introduction, or -1.
func (s *statement) title() (title, rank string, at int) {
	lines := make([]string, len(s.intro))
	for i, line := range s.intro {
		lines[i] = titleTrim().ReplaceAllString(strings.ReplaceAll(line, codeGap, ""), "")
	}
	if at = slices.IndexFunc(lines, rankMark().MatchString); at >= 0 {
		mark := rankMark().FindStringSubmatchIndex(lines[at])
		rank = strings.ToUpper(norm.NFKC.String(lines[at][mark[2]:mark[3]]))
		title = titleTrim().ReplaceAllString(lines[at][:mark[0]], "")
		if above := trimBlankLines(lines[:at]); title == "" && len(above) > 0 {
			title = above[len(above)-1]
		}
		return title, rank, at
	}
	if at = slices.IndexFunc(lines, paizaCode().MatchString); at >= 0 {
		found := paizaCode().FindStringSubmatch(lines[at])
		s.guess(phrase.New("import:guess-rank", found[2], found[1]))
		return found[3], found[2], at
	}
	// What follows the first section's heading is the statement itself.
	lines = upTo(lines, func(line string) bool { return headingOf(line).kind != noHeading })
	if at = slices.IndexFunc(lines, atCoderTitle().MatchString); at >= 0 {
		return atCoderTitle().FindStringSubmatch(lines[at])[1], "", at
	}
	at = slices.IndexFunc(lines, func(line string) bool { return line != "" && !fence().MatchString(line) })
	if at < 0 || notATitle().MatchString(lines[at]) || isSentence(lines[at]) || isPageControl(lines[at]) ||
		atCoderLimits().MatchString(lines[at]) {
		return "", "", -1
	}
	s.guess(phrase.New("import:guess-title"))
	return lines[at], "", at
}

// nameIn returns the name that the problem has on its site, or "".
func nameIn(lines []string) string {
	for _, line := range lines {
		if found := problemURL().FindStringSubmatch(line); found != nil {
			return found[1] + found[2]
		}
		if found := paizaCode().FindStringSubmatch(strings.TrimSpace(line)); found != nil {
			return strings.ToLower(found[1])
		}
	}
	return ""
}

var (
	sentenceEnd = pattern(`。|\. |\n\n`)
	aboutError  = pattern(`(?i)(?:絶対|相対|許容)誤差|誤差.*(?:正解|正答|許容|許され|認め)|` +
		`(?:absolute|relative) (?:error|difference|precision)|error.*(?:correct|accepted|allowed|tolerated)`)
	surelyAboutError = pattern(`誤差|absolute|relative`)
	// 10^-6, 10^{-6}, 1e-6, 0.000001, and the "10 −6" that is left of a superscript.
	errorBound     = pattern(`(?i)(?:^|[^\d.])(?:10[ ^*{(\\]*[-−] ?(\d\d?)|(\d(?:\.\d+)?e-\d\d?|0\.0\d*[1-9]|0\.1\b))`)
	severalAnswers = pattern(`(?i)(?:どれ|いずれ|どちら|どの[^、]{1,8})を(?:出力|答え|解答|回答)し?ても|` +
		`(?:どの|どんな|どのような|任意の|好きな)順[番序]?で[^、]{0,4}(?:出力|答え|も構|もかま|もよ|も良)|順[番序]は(?:問[いわ]|任意|自由)|順不同|` +
		`複数.*(?:どれか|いずれか|そのうち|任意|どれでも)[^、最]{0,6}(?:[1一]\s?つ|ひとつ|構いません|かまいません|もの)|` +
		`ものを ?(?:[1一] ?つ|ひとつ)(?:出力|求め|構成)|` +
		`(?:print|output|accept)\w* any (?:one|of|valid|such|solution|answer)|any (?:one )?of them (?:will|is)|` +
		`in any order|(?:multiple|several|more than one) (?:\w+ )?(?:solution|answer)s?\b.*\bany\b`)
	interactive = pattern(`(?i)インタラクティブ(?:な)?(?:問題|形式)|対話(?:式|型)の?問題|interactive (?:task|problem)`)
)

// tolerance returns the error that the prose allows, or 0. It warns of prose that calls for a checker or an interactor.
func (s *statement) tolerance() (tolerance float64) {
	prose := slices.Clone(s.intro)
	for _, p := range s.parts {
		prose = append(append(prose, ""), p.after...)
	}
	earlier := len(s.warnings)
	warnOnce := func(p phrase.Phrase) {
		if !slices.ContainsFunc(s.warnings[earlier:], func(given phrase.Phrase) bool { return given.Key == p.Key }) {
			s.warnings = append(s.warnings, p)
		}
	}
	vague := ""
	for _, sentence := range sentenceEnd().Split(norm.NFKC.String(strings.Join(prose, "\n")), -1) {
		sentence = strings.Join(strings.Fields(sentence), " ")
		if found := severalAnswers().FindString(sentence); found != "" {
			warnOnce(phrase.New("import:several-answers", shortened(found)))
		}
		if interactive().MatchString(sentence) {
			warnOnce(phrase.New("import:interactive"))
		}
		if tolerance > 0 || !aboutError().MatchString(sentence) {
			continue
		}
		if tolerance = boundIn(sentence); tolerance == 0 {
			vague = sentence
		}
	}
	if tolerance > 0 {
		s.guess(phrase.New("import:guess-tolerance", decimal(tolerance)))
	} else if surelyAboutError().MatchString(vague) {
		warnOnce(phrase.New("import:no-bound", shortened(vague)))
	}
	return tolerance
}

func boundIn(sentence string) float64 {
	found := errorBound().FindStringSubmatch(sentence)
	if found == nil {
		return 0
	}
	bound, _ := strconv.ParseFloat(cmp.Or(found[2], "1e-"+found[1]), 64) // the pattern admits only numbers
	return bound
}
