package importer

import (
	"slices"
	"strings"
)

// The buttons and notices of paiza's and AtCoder's pages, which are copied along with a statement.
var pageControl = pattern(`^[\s　▼]*(?:問題にチャレンジして、.*|シェア用URL:?|問題文のURLをコピーする|チャレンジする言語|得意な言語を選択してください|` +
	`チケット使用済|コードを書いて解いてみる|(?:Img [\d ]+)?下記の問題をプログラミングしてみよう[！!]|下記解答欄にコードを記入してみよう|解答欄|解答コード例.*|提出前動作確認|` +
	`コードを提出する|問題一覧へ戻る|次の問題へ|前の問題へ|ソースコード)\s*$`)

func isPageControl(line string) bool { return pageControl().MatchString(line) }

// markdown writes the statement from the line after its title on. The samples are left out, as they are shown from
// their files; their explanations stay, under the samples' headings.
func (s *statement) markdown(titleAt int) string {
	lines := slices.Clone(s.intro[titleAt+1:])
	// Learners repeat the title and the address at the top of the file.
	linked := false
	lines = slices.DeleteFunc(lines, func(line string) bool {
		again := linked && problemURL().MatchString(line)
		linked = linked || problemURL().MatchString(line)
		return again || rankMark().MatchString(line) || headingOf(line).kind == examples
	})
	isMarkdown := slices.ContainsFunc(lines, markdownHeading().MatchString) ||
		slices.ContainsFunc(s.parts, func(p *part) bool { return p.fenced })
	convert := func(lines []string) []string {
		lines = slices.DeleteFunc(slices.Clone(lines), isPageControl)
		for i, line := range lines {
			h := headingOf(line)
			isRule := isMarkdown && horizontalRule().MatchString(line) && (i == 0 || isBlank(lines[i-1]))
			switch {
			case line == codeGap || isBlank(line) || isRule:
				lines[i] = ""
			case isMarkdown:
				lines[i] = trimEnd(line)
			case h.kind == section || h.kind == bareInput || h.kind == bareOutput:
				lines[i] = "\n## " + h.label + "\n"
			default:
				lines[i] = literal(line) + "  " // two spaces keep the line break
			}
		}
		return trimBlankLines(lines)
	}
	lines = convert(lines)
	for _, p := range s.parts {
		if after := convert(p.after); len(after) > 0 {
			if !markdownHeading().MatchString(strings.TrimSpace(after[0])) {
				lines = append(lines, "", "### "+p.label)
			}
			lines = append(append(lines, ""), after...)
		}
	}
	return tidy(strings.Join(lines, "\n"))
}

var (
	blockMark  = pattern("^(?:#{1,6}(?: |$)|[>+*-](?: |$)|[-=_*~`]{3}|>)")
	inlineMark = pattern("[*`]|<[A-Za-z/!]|(?:^|[^\\pL\\d_])_|\\\\[[:punct:]]")
	gap        = pattern(`(?: *\n){2,}`)
)

// literal escapes as little as it can of what Markdown would take for markup, since the text is read raw too.
func literal(line string) string {
	line = inlineMark().ReplaceAllStringFunc(strings.TrimSpace(line), func(mark string) string {
		at := strings.IndexAny(mark, "*`<_\\")
		return mark[:at] + `\` + mark[at:]
	})
	if blockMark().MatchString(line) {
		return `\` + line
	}
	return line
}

// tidy leaves one blank line between paragraphs, and one newline at the end.
func tidy(markdown string) string {
	if markdown = strings.TrimSpace(gap().ReplaceAllString(markdown, "\n\n")); markdown == "" {
		return ""
	}
	return markdown + "\n"
}
