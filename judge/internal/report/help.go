package report

import (
	"fmt"
	"strings"
)

// Help is a command's help, already worded.
type Help struct {
	Usage, Summary, Details, Examples string
	Commands, Flags                   []HelpRow
}

// A HelpRow is a command or a flag, and what it does. Its heading is a message's key.
type HelpRow struct{ Heading, Name, Text string }

// Help prints a command's help.
func (t *Terminal) Help(help Help) {
	t.println(help.Summary)
	if help.Details != "" {
		t.println("\n", strings.TrimSpace(help.Details))
	}
	t.helpLines("cli:heading-usage", help.Usage)
	t.helpRows(help.Commands)
	t.helpRows(help.Flags)
	t.helpLines("cli:heading-examples", help.Examples)
}

func (t *Terminal) helpLines(heading, text string) {
	if text != "" {
		t.println("\n", t.Locale.T(heading), "\n  ", strings.ReplaceAll(text, "\n", "\n  "))
	}
}

func (t *Terminal) helpRows(rows []HelpRow) {
	width := 0
	for _, row := range rows {
		width = max(width, len(row.Name))
	}
	for i, row := range rows {
		if i == 0 || row.Heading != rows[i-1].Heading {
			t.println("\n", t.Locale.T(row.Heading))
		}
		t.printProse(fmt.Sprintf("  %-*s  ", width, row.Name), row.Text)
	}
}
