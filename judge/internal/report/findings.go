package report

import (
	"example.com/paizajudge/judge/internal/author"
)

// Findings shows a problem's findings. Unless verbose, it counts those past the first few of a kind.
func (t *Terminal) Findings(id string, findings []author.Finding, verbose bool) {
	const most = 10
	colours := map[author.Level]style{
		author.Sound: green, author.Absent: faint, author.Fixed: cyan, author.Warning: yellow,
		author.Fault: bold + ";" + red, author.Unchecked: bold + ";" + yellow,
	}
	level := func(f author.Finding) string { return t.Locale.T("check:level-" + string(f.Level)) }
	width := 0
	total, seen := map[string]int{}, map[string]int{}
	for _, f := range findings {
		width = max(width, widthOf(level(f)))
		total[f.Says.Key]++
	}
	t.println(t.paint(bold, oneLine(id)))
	for _, f := range findings {
		lead := "  " + padRight(t.paint(colours[f.Level], level(f)), width+2)
		seen[f.Says.Key]++
		if verbose || seen[f.Says.Key] <= most {
			t.printProse(lead, t.Locale.Say(f.Says))
			if f.Result != nil {
				t.Failure(*f.Result, f.Result.Failure(), "")
			}
		} else if seen[f.Says.Key] == most+1 {
			t.printProse(lead, t.Locale.T("check:more", total[f.Says.Key]-most))
		}
	}
}
