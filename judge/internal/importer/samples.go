package importer

import (
	"slices"
	"strings"
	"unicode"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/report"
)

// A part is a sample's heading with all that stands under it.
type part struct {
	heading
	body  []string // up to the next such heading
	data  []string // the sample's own lines in body
	after []string // what follows them: an explanation, or more of the statement

	markdown bool // the heading starts with #
	fenced   bool
	padded   bool // the heading's line ends in blanks
}

// A reading is what has been made of a statement so far.
type reading struct {
	intro   []string // the statement proper
	parts   []*part
	atCoder bool // where samples are plain ASCII, and an explanation may follow with no blank line

	guesses, warnings []phrase.Phrase
	guessed           map[string]bool
}

func (r *reading) guess(p phrase.Phrase) {
	if !r.guessed[p.String()] {
		r.guesses, r.guessed[p.String()] = append(r.guesses, p), true
	}
}

// read finds the samples in the lines of a statement.
func read(lines []string) (*reading, []report.Sample) {
	r := &reading{guessed: map[string]bool{}, atCoder: slices.ContainsFunc(lines, atCoderLimits().MatchString)}
	r.split(lines)
	r.dropCopyButtons()
	before := &part{}
	for _, p := range r.parts {
		r.findData(p, before)
		before = p
		if at := slices.Index(p.after, code); at >= 0 { // a later comment is more of the statement
			r.intro, p.after = append(r.intro, p.after[at:]...), p.after[:at]
		}
	}
	r.undoDoubleSpacing(lines)
	r.trimLineEnds()
	return r, r.pair()
}

// split cuts the lines at the samples' headings.
func (r *reading) split(lines []string) {
	body := &r.intro
	var previous heading    // of the last line with text
	var bare, awaiting bool // samples are headed by a bare "Input"; an input lacks its output so far
	for i := 0; i < len(lines); i++ {
		h := headingOf(lines[i])
		switch {
		case h.kind == bareInput && !awaiting && (bare || previous.kind == examples || h.label == "入力"+h.number && h.number != ""):
			h.kind, bare = inputHeading, true
		case h.kind == bareOutput && awaiting && (bare || hasJapanese(h.label)): // "output 3" may be a line of input
			h.kind = outputHeading
		case lines[i] == code:
			bare, awaiting = false, false
		}
		if !isBlank(lines[i]) {
			previous = h
		}
		if !h.ofSample() {
			*body = append(*body, lines[i])
			continue
		}
		p := &part{heading: h, markdown: strings.HasPrefix(lines[i], "#"), padded: lines[i] != trimEnd(lines[i])}
		if h.inline != "" {
			p.body = []string{h.inline}
			r.guess(phrase.New("import:guess-inline", h.label))
		}
		r.parts, body, awaiting = append(r.parts, p), &p.body, h.kind == inputHeading
		r.atCoder = r.atCoder || h.copy
		if data, length := fenced(lines[i+1:]); length > 0 && h.inline == "" {
			p.data, p.fenced = data, true
			i += length
		}
	}
}

var (
	fence      = pattern("^\\s*(```+|~~~+)[\\w:. -]*$")
	copyButton = pattern(`^\s*(?:Copy|コピー)\s*$`)
)

// fenced returns the Markdown code block that lines start with, and how many lines reach to its end.
func fenced(lines []string) (data []string, length int) {
	start := slices.IndexFunc(lines, func(line string) bool { return !isBlank(line) && !copyButton().MatchString(line) })
	if start < 0 {
		return nil, 0
	}
	opener := fence().FindStringSubmatch(lines[start])
	if opener == nil {
		return nil, 0
	}
	rest := lines[start+1:]
	end := slices.IndexFunc(rest, func(line string) bool { return strings.TrimSpace(line) == opener[1] || isSampleHeading(line) })
	if end < 0 || isSampleHeading(rest[end]) {
		return nil, 0
	}
	return dedent(rest[:end], indentOf(lines[start])), start + end + 2
}

// dropCopyButtons removes as many lines of "Copy" as most samples start with: a single one may be data.
func (r *reading) dropCopyButtons() {
	skip := func(body []string, most int) (rest []string, count int) {
		for rest = body; count < most; count++ {
			at := slices.IndexFunc(rest, func(line string) bool { return !isBlank(line) })
			if at < 0 || !copyButton().MatchString(rest[at]) {
				break
			}
			rest = rest[at+1:]
		}
		return rest, count
	}
	if len(r.parts) == 0 {
		return
	}
	counts := make([]int, len(r.parts))
	for i, p := range r.parts {
		_, counts[i] = skip(p.body, 2)
	}
	slices.Sort(counts)
	usual := counts[(len(counts)-1)/2]
	r.atCoder = r.atCoder || usual > 0
	for _, p := range r.parts {
		p.body, _ = skip(p.body, usual)
	}
}

var noInput = pattern(`(?i)^\s*(?:[(（](?:入力)?(?:な[しい]|無し|空|empty|none|nothing|no input)[)）]|(?:入力)?(?:なし|無し)|` +
	`(?:この問題では、?)?入力は(?:ありません|ない|なし|与えられません|与えられない)[。.]?|(?:there is )?no input\.?)\s*$`)

// findData divides the body of a part into the sample and what follows it.
func (r *reading) findData(p, before *part) {
	p.after = p.body
	end := slices.IndexFunc(p.body, func(line string) bool { return endsSample(line, p) })
	if end < 0 {
		end = len(p.body)
	}
	text := trimBlankLines(p.body[:end])
	if p.fenced || len(text) == 0 {
		return
	}
	start := slices.Index(p.body, text[0])
	length := r.dataLength(p, text, before.data)
	gap := start > 0 && len(before.data) > 0 && !before.fenced && !isBlank(before.body[0])
	if p.kind == outputHeading && gap && isSentence(text[0]) && !slices.ContainsFunc(before.data, hasJapanese) {
		length = 0 // the gap, which the input lacks, is the output
	}
	p.data, p.after = slices.Clone(text[:length]), p.body[start+length:]
	if p.kind == inputHeading && length == 1 && noInput().MatchString(text[0]) {
		r.guess(phrase.New("import:guess-no-input", p.label, strings.TrimSpace(text[0])))
		p.data = nil
	}
}

// endsSample reports whether the line can be no part of the sample.
func endsSample(line string, p *part) bool {
	if line == code || strings.HasPrefix(line, "```") || isPageFurniture(line) ||
		p.markdown && strings.HasPrefix(line, "##") && markdownHeading().MatchString(line) {
		return true
	}
	h := headingOf(line)
	if h.kind != section && h.kind != examples {
		return false
	}
	// Such a word may be data too: a whole output of 注意, or "note" among a list of words.
	return p.kind == outputHeading && line != trimBlankLines(p.body)[0] &&
		hasJapanese(h.label) == hasJapanese(p.label) && !unicode.IsLower([]rune(h.label)[0])
}

// undoDoubleSpacing mends a paste in which every line became a paragraph.
func (r *reading) undoDoubleSpacing(lines []string) {
	for i := 1; i < len(lines); i++ {
		if !isBlank(lines[i]) && !isBlank(lines[i-1]) && lines[i] != code {
			lines = nil
		}
	}
	for _, p := range r.parts {
		switch {
		case p.fenced || !slices.ContainsFunc(p.data, isBlank):
		case lines != nil:
			p.data = slices.DeleteFunc(p.data, isBlank)
			r.guess(phrase.New("import:guess-double-spaced"))
		default:
			r.guess(phrase.New("import:guess-blank-line", p.label))
		}
	}
}

// trimLineEnds removes the blanks that copying leaves: at the very end, or on every line if the headings have them too.
// Others stay, since some problems do ask for a space after the last number.
func (r *reading) trimLineEnds() {
	isPadded := func(line string) bool { return line != trimEnd(line) }
	everywhere := !slices.ContainsFunc(r.parts, func(p *part) bool { return !p.padded })
	meant := false // an earlier output ends in a blank too
	for i, p := range r.parts {
		from := len(p.data)
		switch {
		case len(p.data) == 0:
			continue
		case everywhere:
			from = 0
		case i == len(r.parts)-1 && !p.fenced && !meant:
			from--
		}
		if slices.ContainsFunc(p.data[from:], isPadded) {
			r.guess(phrase.New("import:guess-trimmed", p.label))
		}
		for j := from; j < len(p.data); j++ {
			p.data[j] = trimEnd(p.data[j])
		}
		if p.kind == outputHeading && slices.ContainsFunc(p.data, isPadded) {
			meant = meant || isPadded(p.data[len(p.data)-1])
			r.guess(phrase.New("import:guess-padded", p.label))
		}
	}
}

// pair gives each output its input: the waiting one of its number, else the nearest, as people misnumber them.
func (r *reading) pair() []report.Sample {
	var samples []report.Sample
	var waiting []*part
	for i, p := range r.parts {
		if p.kind == inputHeading {
			waiting = append(waiting, p)
			continue
		}
		input := &part{}
		at := slices.IndexFunc(waiting, func(w *part) bool { return w.number == p.number && p.number != "" })
		if at < 0 {
			at = len(waiting) - 1
		}
		if at >= 0 {
			input = waiting[at]
			waiting = slices.Delete(waiting, at, at+1)
		}
		if len(p.data) == 0 && !p.fenced {
			if cutOff := i == len(r.parts)-1 && !slices.ContainsFunc(p.after, isSentence); cutOff || len(input.data) == 0 {
				r.warnings = append(r.warnings, phrase.New("import:no-output", p.label))
				continue
			}
			r.guess(phrase.New("import:guess-empty-output", p.label))
		}
		if at < 0 {
			r.guess(phrase.New("import:guess-lone-output", p.label))
		}
		// A page in two languages gives each sample twice.
		if sample := r.sampleOf(input, p); !slices.Contains(samples, sample) {
			samples = append(samples, sample)
		}
	}
	for _, input := range waiting {
		r.warnings = append(r.warnings, phrase.New("import:no-output", input.label))
	}
	return samples
}

// sampleOf removes an indent that input and output share. An output's own may be what the problem asks for.
func (r *reading) sampleOf(input, output *part) report.Sample {
	indent := min(leastIndent(input.data), leastIndent(output.data))
	if output.fenced {
		indent = 0
	}
	if indent > 0 {
		r.guess(phrase.New("import:guess-indent"))
	}
	return report.Sample{Input: textOf(dedent(input.data, indent)), Output: textOf(dedent(output.data, indent))}
}

func textOf(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}
