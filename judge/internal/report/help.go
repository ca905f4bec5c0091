package report

import (
	"fmt"
	"strings"
)

// Help is a command's help, already worded. Commands and Flags are pairs of a name and what it does.
type Help struct {
	Usage, Summary, Details, Examples string
	Commands, Flags                   [][2]string
}

// Help prints a command's help.
func (t *Terminal) Help(help Help) {
	var page strings.Builder
	fmt.Fprintln(&page, help.Summary)
	if help.Details != "" {
		fmt.Fprintf(&page, "\n%s\n", strings.TrimSpace(help.Details))
	}
	section := func(key, body string) {
		if body != "" {
			fmt.Fprintf(&page, "\n%s\n", t.Locale.T(key))
		}
		for line := range strings.Lines(body) {
			fmt.Fprintf(&page, "  %s\n", strings.TrimRight(line, "\n"))
		}
	}
	section("cli:heading-usage", help.Usage)
	section("cli:heading-commands", twoColumns(help.Commands))
	section("cli:heading-flags", twoColumns(help.Flags))
	section("cli:heading-examples", strings.ReplaceAll(strings.TrimSpace(help.Examples), "\n  ", "\n"))
	fmt.Fprint(t.Out, page.String())
}

func twoColumns(rows [][2]string) string {
	width := 0
	for _, row := range rows {
		width = max(width, len(row[0]))
	}
	var text strings.Builder
	for _, row := range rows {
		fmt.Fprintf(&text, "%-*s  %s\n", width, row[0], row[1])
	}
	return text.String()
}
