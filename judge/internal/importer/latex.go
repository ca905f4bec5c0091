package importer

import "strings"

var (
	plainTitle  = pattern(`(?m)^%+ *plainproblemname: *(.+)$`)
	problemName = pattern(`\\problemname\{(.*)\}`)
	tabular     = pattern(`(?s)\\begin\{tabular\}[^\n]*\n(.*?)\\end\{tabular\}`)
	verbatim    = pattern(`(?s)\\begin\{(?:verbatim|lstlisting)\}\n?(.*?)\n?\\end\{(?:verbatim|lstlisting)\}`)
)

func latexTitle(document string) string {
	if found := plainTitle().FindStringSubmatch(document); found != nil {
		return found[1]
	}
	if found := problemName().FindStringSubmatch(document); found != nil {
		return fromLaTeX(found[1])
	}
	return ""
}

// fromLaTeX makes the usual markup of a statement readable as Markdown. What it doesn't know, it leaves.
func fromLaTeX(document string) string {
	var markdown strings.Builder
	done := 0
	for _, at := range verbatim().FindAllStringSubmatchIndex(document, -1) {
		markdown.WriteString(fromLaTeXProse(document[done:at[0]]) + "\n```\n" + document[at[2]:at[3]] + "\n```\n")
		done = at[1]
	}
	return markdown.String() + fromLaTeXProse(document[done:])
}

func fromLaTeXProse(text string) string {
	text = tabular().ReplaceAllStringFunc(text, fromLaTeXTable)
	// A formula's signs are turned into characters, as statements are shown with no formula renderer.
	const argument = `\{([^{}]*)\}`
	for _, rewrite := range [][2]string{
		{`(?m)^[ \t]*%.*\n|^[ \t]+`, ""},
		{`(?m)([^\\])%.*$`, "$1"},
		{`\\problemname\{.*\}|\\(?:noindent|centering|hline|nextsample|remainingsamples|left|right)\b`, ""},
		{`\\illustration` + argument + argument + `\{.*\}|\\includegraphics(?:\[.*?\])?\{.*?\}|\\label\{.*?\}`, ""},
		{`\\(?:section\*?|begin)\{(Input|Output|Interaction)\}|\\section\*?` + argument, "\n## $1$2\n"},
		{`\\subsection\*?` + argument, "\n### $1\n"},
		{`\\(?:begin|end)\{(?:itemize|enumerate|center|quote|figure|Input|Output|Interaction)\}(?:\[.*?\])?`, "\n"},
		{`\\item\s*`, "- "},
		{`\\(?:text|mathrm|operatorname|mbox|caption|url)` + argument, "$1"},
		{`\\textbf` + argument, "**$1**"},
		{`\\(?:emph|textit)` + argument, "*$1*"},
		{"``([^`]*?)''", `"$1"`},
		{`\\(?:texttt|mathtt)` + argument + `|\\verb\|(.*?)\|`, "`$1$2`"},
		{`\\leq?\b`, "≤"},
		{`\\geq?\b`, "≥"},
		{`\\neq?\b`, "≠"},
		{`\\times\b`, "×"},
		{`\\cdot\b`, "·"},
		{`\\[lc]?dots\b`, "…"},
		{`\\\\(?:\[.*?\])?`, "  "},
		{`\\[,;! ]|~`, " "},
		{`\\[()\[\]]|\\([$%&#_])|\$`, "$1"},
	} {
		text = pattern(rewrite[0])().ReplaceAllString(text, rewrite[1])
	}
	return text
}

func fromLaTeXTable(table string) string {
	var rows []string
	for row := range strings.SplitSeq(tabular().FindStringSubmatch(table)[1], `\\`) {
		if row = strings.Join(strings.Fields(strings.ReplaceAll(row, `\hline`, "")), " "); row == "" {
			continue
		}
		rows = append(rows, "| "+strings.ReplaceAll(row, "&", "|")+" |")
		if len(rows) == 1 {
			rows = append(rows, "|"+strings.Repeat(" --- |", strings.Count(row, "&")+1))
		}
	}
	return "\n" + strings.Join(rows, "\n") + "\n"
}
