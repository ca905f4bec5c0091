package report

import (
	"slices"
	"strings"

	"example.com/paizajudge/judge/internal/diff"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
)

// This file shows what the authoring commands did and found.

// A Level is how much a finding matters.
type Level string

// The levels.
const (
	Sound     Level = "sound"
	Absent    Level = "absent" // an optional part that the problem lacks
	Fixed     Level = "fixed"
	Warning   Level = "warning"
	Fault     Level = "fault"
	Unchecked Level = "unchecked"
)

// A Finding is one thing that checking a problem has shown.
type Finding struct {
	Level Level
	Says  phrase.Phrase
	// Result, if set, holds the failure that it speaks of.
	Result *pipeline.Result
}

// Findings shows a problem's findings. Unless verbose, it counts those past the first few of a kind.
func (t *Terminal) Findings(id string, findings []Finding, verbose bool) {
	const most = 10
	colours := map[Level]style{Sound: green, Absent: faint, Fixed: cyan, Warning: yellow, Fault: bold + ";" + red, Unchecked: bold + ";" + yellow}
	width := 0
	for _, f := range findings {
		width = max(width, widthOf(t.Locale.T("check:level-"+string(f.Level))))
	}
	total, shown := map[string]int{}, map[string]int{}
	for _, f := range findings {
		total[f.Says.Key]++
	}
	t.println(t.paint(bold, oneLine(id)))
	for _, f := range findings {
		lead := "  " + padRight(t.paint(colours[f.Level], t.Locale.T("check:level-"+string(f.Level))), width+2)
		if shown[f.Says.Key]++; !verbose && shown[f.Says.Key] > most {
			if shown[f.Says.Key] == most+1 {
				t.printLines(t.prose(lead, t.Locale.T("check:more", total[f.Says.Key]-most)))
			}
			continue
		}
		t.printLines(t.prose(lead, t.Locale.Say(f.Says)))
		if f.Result != nil {
			t.firstFailure(*f.Result, "")
		}
	}
}

func (t *Terminal) firstFailure(r pipeline.Result, again string) {
	var failure pipeline.CaseResult
	if first := r.FirstFailure(); first != nil {
		failure = *first
	}
	t.Failure(r, failure, again)
}

// Stages draws the progress of one step after another.
type Stages struct {
	terminal *Terminal
	step     string
	progress *Progress
}

// Stages starts with no step. Print nothing else until it is closed.
func (t *Terminal) Stages() *Stages { return &Stages{terminal: t} }

// Set says which step is under way, and how far it has come. It serves one goroutine at a time.
func (s *Stages) Set(step phrase.Phrase, done, total int) {
	if !s.terminal.Live {
		return
	}
	if name := step.String(); name != s.step {
		s.Close()
		s.step, s.progress = name, s.terminal.Progress(s.terminal.Locale.Say(step), total)
	}
	s.progress.Set(done)
}

// Close erases the line.
func (s *Stages) Close() { s.progress.Close() }

// Sentences prints messages, each wrapped to the screen.
func (t *Terminal) Sentences(phrases ...phrase.Phrase) {
	for _, p := range phrases {
		t.printLines(t.prose("", t.Locale.Say(p)))
	}
}

// Steps prints what to do next: each row is a command or a file, and what it is for.
func (t *Terminal) Steps(rows ...[2]string) {
	width := 0
	for _, row := range rows {
		width = max(width, widthOf(oneLine(row[0])))
	}
	for _, row := range rows {
		t.println("  ", padRight(t.paint(bold, oneLine(row[0])), width+2), row[1])
	}
}

// AddedCase shows a case that was saved, with the start of its expected output: nobody has yet said that it is right.
func (t *Terminal) AddedCase(files []string, notices []problem.Notice, expected pipeline.Excerpt) {
	const height = 10
	t.Sentences(phrase.New("add:saved", strings.Join(files, ", ")))
	for _, sentence := range t.Locale.Notices([]pipeline.CaseResult{{Notices: notices}}, 0) {
		t.printLines(t.remark("label:note", cyan, sentence))
	}
	view := LessonView{Expected: t.Locale.quote("label:expected", expected, false)}
	t.printLines(t.newSheet(view).quote(view.Expected, height, 1))
}

// Stress is what a search for a failing input found.
type Stress struct {
	// Result is AC, CE, or the verdict of its one case: the failure, shrunk.
	Result pipeline.Result
	// Runs were compared. Skipped ones had a seed that did not fit their input.
	Runs, Skipped   int
	Input, Expected []byte
	// Original is the size of the input before it was shrunk.
	Original int
	// Unfinished shrinking ran out of time. An Unsteady answer passed the shrunk input on a second try, so that was dropped.
	Validated, Unfinished, Unsteady bool
	Saved                           []string
}

// Stress shows the outcome of a search. Again is the command that repeats a failure.
func (t *Terminal) Stress(s Stress, again string) {
	var notes []phrase.Phrase
	if s.Skipped > 0 {
		notes = append(notes, phrase.New("stress:skipped", s.Skipped))
	}
	switch {
	case s.Result.Verdict == pipeline.Accepted:
		t.printLines(t.prose(t.badge(pipeline.Accepted), t.Locale.T("stress:agreed", s.Result.Problem, s.Runs)))
	case len(s.Result.Cases) == 0:
		t.firstFailure(s.Result, "")
	default:
		found := phrase.New("stress:found", s.Runs, s.Result.Cases[0].Seed, Size(int64(s.Original)))
		if len(s.Input) != s.Original {
			found = phrase.New("stress:shrunk", found, Size(int64(len(s.Input))))
		}
		t.Sentences(found)
		t.firstFailure(s.Result, again)
		notes = append(notes, s.afterword()...)
	}
	if rule := t.Locale.Rule(s.Result.Rule, s.Result.Tool); rule != "" {
		t.printLines(t.prose("", rule))
	}
	t.Sentences(slices.Concat(s.Result.Notes, notes)...)
}

func (s Stress) afterword() (notes []phrase.Phrase) {
	switch {
	case s.Unsteady:
		notes = append(notes, phrase.New("stress:unsteady"))
	case s.Unfinished:
		notes = append(notes, phrase.New("stress:unfinished"))
	}
	if !s.Validated && len(s.Input) != s.Original {
		notes = append(notes, phrase.New("stress:unvalidated"))
	}
	if s.Saved == nil {
		return append(notes, phrase.New("stress:unsaved"))
	}
	return append(notes, phrase.New("add:saved", strings.Join(s.Saved, ", ")))
}

// A StressDocument is what stress --json prints. Input, Expected and Seed are null unless the answer failed on an input.
type StressDocument struct {
	Version    int              `json:"version"`
	OK         bool             `json:"ok"`
	Problem    string           `json:"problem"`
	Verdict    pipeline.Verdict `json:"verdict"`
	Runs       int              `json:"runs"`
	Skipped    int              `json:"skipped"`
	Input      *string          `json:"input"`
	Expected   *string          `json:"expected"`
	Seed       *int64           `json:"seed"`
	Line       int              `json:"line"`
	Hint       diff.Hint        `json:"hint"`
	Message    string           `json:"message"`
	BuildLog   string           `json:"build_log"`
	Unfinished bool             `json:"unfinished"`
	Saved      []string         `json:"saved"`
}

// Document reports a search to programs.
func (s Stress) Document(l Locale) StressDocument {
	r := s.Result
	d := StressDocument{
		Version: 1, OK: r.Verdict == pipeline.Accepted, Problem: r.Problem, Verdict: r.Verdict, Runs: s.Runs, Skipped: s.Skipped,
		Message: l.Message(r, pipeline.CaseResult{}), BuildLog: r.BuildLog, Unfinished: s.Unfinished, Saved: append([]string{}, s.Saved...),
	}
	if c := r.FirstFailure(); c != nil {
		d.Input, d.Expected, d.Seed = new(string(s.Input)), new(string(s.Expected)), &c.Seed
		d.Line, d.Hint, d.Message = c.Line, c.Hint, l.Message(r, *c)
	}
	return d
}
