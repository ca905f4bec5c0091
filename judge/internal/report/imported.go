package report

import (
	"strconv"
	"strings"

	"example.com/paizajudge/judge/internal/phrase"
)

// An Import is what judge import understood and wrote.
type Import struct {
	Problems     []Imported
	Skipped      []string // files with no samples
	NewWorkspace string   // the folder that became one, if there was none
}

// Imported is the account of one problem.
type Imported struct {
	ID, Source     string
	Settings       string // the text of problem.toml
	Statements     []string
	Cases, Samples int
	Previews       []Sample // the samples, if they were read out of a statement
	Programs       []string // inside the problem's folder
	HasSolution    bool
	KnownAnswers   int
	// Guesses are readings that may be wrong; Warnings are ways in which the problem falls short of its source.
	Guesses, Warnings []phrase.Phrase
}

// A Sample is an input and the output expected for it.
type Sample struct{ Input, Output string }

// Import prints what was understood: in full for a few problems, and only the doubts for many.
func (t *Terminal) Import(done Import, nextCommand string) {
	const few = 3
	l := t.Locale
	if done.NewWorkspace != "" {
		t.println(l.T("import:new-workspace", done.NewWorkspace))
	}
	for _, p := range done.Problems {
		t.println(t.paint(bold, l.T("import:imported", p.ID, p.Source)), "  ", l.T("import:counts", p.Cases, p.Samples))
		if len(done.Problems) <= few {
			t.importedParts(p)
		}
		for _, guess := range p.Guesses {
			t.printLines(t.prose("  "+t.paint(cyan, l.T("import:guess"))+" ", l.Say(guess)))
		}
		warnings := p.Warnings
		if len(p.Programs) > 0 {
			warnings = append(warnings, phrase.New("import:programs", "cases/"+p.ID, strings.Join(p.Programs, ", ")))
		}
		if p.KnownAnswers > 0 {
			warnings = append(warnings, phrase.New("import:answers", "solutions/"+p.ID, p.KnownAnswers))
		}
		for _, warning := range warnings {
			t.printLines(t.prose("  "+t.paint(yellow, l.T("label:warning"))+" ", l.Say(warning)))
		}
	}
	if len(done.Skipped) > 0 {
		t.printLines(t.prose("", l.T("import:skipped", l.list(done.Skipped, 10))))
	}
	t.println(l.T("import:next", nextCommand))
}

func (t *Terminal) importedParts(p Imported) {
	var rows [][]string
	label := "problem.toml"
	for line := range strings.Lines(p.Settings) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			rows, label = append(rows, []string{"", label, line}), ""
		}
	}
	for _, name := range p.Statements {
		rows = append(rows, []string{"", name})
	}
	for i, sample := range p.Previews {
		name := "sample-" + strconv.Itoa(i+1)
		rows = append(rows, []string{"", name + ".in", t.bothEnds(sample.Input)}, []string{"", name + ".out", t.bothEnds(sample.Output)})
	}
	t.Table(nil, rows)
}

// bothEnds shows a sample on one line. Its ends are where a misreading shows, so it is the middle that is cut.
func (t *Terminal) bothEnds(text string) string {
	if text == "" {
		return t.Locale.T("import:empty")
	}
	const labels = 22
	line, room := oneLine(text), t.columns()-labels
	width := cells.StringWidth(line)
	if width <= room {
		return line
	}
	return cells.Truncate(line, room/2, "") + cells.TruncateLeft(line, width-room/2+2, "…")
}
