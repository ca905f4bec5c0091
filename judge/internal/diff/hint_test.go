package diff

import (
	"strings"
	"testing"
)

func TestHints(t *testing.T) {
	many := func(text string) string { return strings.Repeat(text, 3*bufferSize/len(text)) }
	for _, row := range []struct {
		name             string
		rule             Rule
		output, expected string
		line             int
		hint             Hint
	}{
		{"CRLF", exactly, "a\r\nb\r\n", "a\nb\n", 1, CRLF},
		{"CRLF on an empty line", exactly, "a\n\r\nb\n", "a\n\nb\n", 2, CRLF},
		{"CRLF is the first difference, whatever follows", exactly, "a\r\nx\r\n", "a\nb\n", 1, CRLF},
		{"CRLF is not blamed for a wrong line", exactly, "x\r\n", "a\n", 1, ""},
		{"LF where a raw file has CRLF", exactly, "a\n", "a\r\n", 1, Spacing},
		{"a byte-order mark", exactly, "\uFEFFa\n", "a\n", 1, BOM},
		{"a byte-order mark and CRLF", exactly, "\uFEFFa\r\n", "a\n", 1, BOM},
		{"a mark that both have is not blamed", exactly, "\uFEFFx\n", "\uFEFFa\n", 1, ""},
		{"Shift_JIS with CRLF", exactly, "1\n\x8d\x55\x8c\x82\x81\x60\r\n", "1\n攻撃〜\n", 2, Encoding},
		{"EUC-JP", exactly, "\xb9\xb6\xb7\xe2\n", "攻撃\n", 1, Encoding},
		{"ISO-2022-JP", exactly, "\x1b$B967b\x1b(B\n", "攻撃\n", 1, Encoding},
		{"Latin-1", exactly, "caf\xe9\n", "café\n", 1, Encoding},
		{"UTF-16 with its mark", exactly, "\xff\xfea\x00\n\x00", "a\n", 1, Encoding},
		{"UTF-16 with none", exactly, "\x00a\x00\n", "a\n", 1, Encoding},
		{"UTF-8 where a raw file is Shift_JIS", exactly, "攻撃\n", "\x8d\x55\x8c\x82\n", 1, Encoding},
		{"the wrong text in Shift_JIS", exactly, "\x8d\x55\n", "攻撃\n", 1, ""},
		{"0xFF for 0xFE", exactly, "a\xff\n", "a\xfe\n", 1, ""},
		{"0xFF for U+FFFD", exactly, "\xff\n", "\uFFFD\n", 1, ""},

		{"no last newline", exactly, "a\nb", "a\nb\n", 2, FinalNewline},
		{"nothing for an empty line", exactly, "", "\n", 1, FinalNewline},
		{"no last newline in the file", exactly, "a\nb\n", "a\nb", 2, ExpectedFinalNewline},
		{"a blank at a line end", exactly, "a\nb \nc\n", "a\nb\nc\n", 2, TrailingSpace},
		{"a missing blank at a line end", exactly, "a\n", "a\t\n", 1, TrailingSpace},
		{"a blank before CRLF", exactly, "a \r\n", "a\n", 1, TrailingSpace},
		{"a blank in place of the last newline", exactly, "1 2 ", "1 2\n", 1, TrailingSpace},
		{"a full-width blank at a line end", exactly, "a　\n", "a\n", 1, TrailingSpace},
		{"a newline, then the right answer", exactly, "\na\n", "a\n", 1, BlankLines},
		{"an empty line after each", exactly, "a\n\nb\n\n", "a\nb\n", 2, BlankLines},
		{"an empty line at the end", exactly, "a\n\n", "a\n", 2, BlankLines},
		{"a missing empty line", exactly, "a\nb\n", "a\n\nb\n", 2, BlankLines},
		{"a missing empty line at the end", exactly, "a\n", "a\n\n", 2, BlankLines},
		{"a newline, then a wrong answer", exactly, "\nx\n", "a\n", 1, ""},
		{"two spaces", exactly, "1  2\n", "1 2\n", 1, Spacing},
		{"a tab", exactly, "1\t2\nx\n", "1 2\n3\n", 1, Spacing},
		{"an indent", exactly, " a\n", "a\n", 1, Spacing},
		{"a space that print added", exactly, "12 のダメージ！\n", "12のダメージ！\n", 1, Spacing},
		{"lines for spaces", exactly, "1\n2\n3\n", "1 2 3\n", 1, Spacing},
		{"no newlines at all", exactly, "ab", "a\nb\n", 1, Spacing},
		{"a space is not blamed for other digits", exactly, "1 5\n", "12\n", 1, ""},

		{"a full-width mark", exactly, "a\nout！\n", "a\nout!\n", 2, FullWidth},
		{"a half-width mark", exactly, "攻撃!\n", "攻撃！\n", 1, FullWidth},
		{"a full-width space", exactly, "1　2\n", "1 2\n", 1, FullWidth},
		{"a wave dash", exactly, "(1〜4)\n", "(1~4)\n", 1, FullWidth},
		{"a comma for 、", exactly, "最小：1,最大\n", "最小：1、最大\n", 1, FullWidth},
		{"half-width kana", exactly, "ﾀﾞﾒｰｼﾞ\n", "ダメージ\n", 1, FullWidth},
		{"NFD", exactly, "タ\u3099メーシ\u3099\n", "ダメージ\n", 1, UnicodeForm},
		{"a zero-width space", exactly, "a\u200Bb\n", "ab\n", 1, Invisible},
		{"a NUL", exactly, "ab\x00\n", "ab\n", 1, Invisible},
		{"a no-break space", exactly, "a\u00A0b\n", "a b\n", 1, Invisible},
		{"colour codes", exactly, "\x1b[1;31ma\x1b[0m\n", "a\n", 1, Invisible},
		{"a mark after the start is only invisible", exactly, "a\n\uFEFFb\n", "a\nb\n", 2, Invisible},
		{"a capital", exactly, "Out!\nx\n", "out!\ny\n", 1, LetterCase},
		{"a capital is not blamed for another word", exactly, "Oat!\n", "out!\n", 1, ""},
		{"a point and a zero", exactly, "3.0\n", "3\n", 1, NumberFormat},
		{"a number among words", exactly, "12.0のダメージ！\n", "12のダメージ！\n", 1, NumberFormat},
		{"an exponent", exactly, "1e+06 -0\n", "1000000 0\n", 1, NumberFormat},
		{"fewer digits, and no newline", exactly, "3", "3.00\n", 1, NumberFormat},
		{"another number", exactly, "30\n", "3\n", 1, ""},
		{"a huge number that floats would round", exactly, "9007199254740993\n", "9007199254740992\n", 1, ""},
		{"a full stop is not a format", exactly, "It is 5.\n", "It is 5\n", 1, ""},

		{"of a capital and CRLF, the capital is first", exactly, "Out!\r\n", "out!\n", 1, LetterCase},
		{"of a capital and a width, the capital is first", exactly, "Out！\n", "out!\n", 1, LetterCase},
		{"of a width and a blank, the width is first", exactly, "out！ \n", "out!\n", 1, FullWidth},
		{"of a space and a format, the space is first", exactly, "a  3.0\n", "a 3\n", 1, Spacing},
		{"of a format and a blank, the format is first", exactly, "3.0 \n", "3\n", 1, NumberFormat},
		{"of an invisible and a capital, the invisible is first", exactly, "\u200BA\n", "a\n", 1, Invisible},
		{"of NFD and a capital, NFD is first", exactly, "e\u0301A\n", "éa\n", 1, UnicodeForm},

		{"no output", exactly, "", "a\n", 1, NoOutput},
		{"no output where an empty line comes first", exactly, "", "\na\n", 1, NoOutput},
		{"a missing line", exactly, "a\n", "a\nb\n", 2, CutShort},
		{"a missing line is more than a missing newline", exactly, "a", "a\nb\n", 1, CutShort},
		{"a line that stops", exactly, "stri", "strike!\n", 1, CutShort},
		{"a missing last word", exactly, "1 2\n", "1 2 3\n", 1, CutShort},
		{"a smaller number did not stop early", exactly, "1\n", "12\n", 1, ""},
		{"one line more", exactly, "a\nb\n", "a\n", 2, ExtraOutput},
		{"one line more is more than a newline", exactly, "a\nb\n", "a", 1, ExtraOutput},
		{"output where none is expected", exactly, "a\n", "", 1, ExtraOutput},
		{"a prompt", exactly, "N? strike!\n", "strike!\n", 1, ExtraOutput},
		{"a prompt in Japanese", exactly, "入力してください3\n", "3\n", 1, ExtraOutput},
		{"a prompt on its own line", exactly, "Enter N\na\nb\n", "a\nb\n", 1, ExtraOutput},
		{"debugging lines", exactly, "a\ni=1\nb\ni=2\nc\n", "a\nb\nc\n", 2, ExtraOutput},
		{"a longer word has no prompt", exactly, "fourball!\n", "ball!\n", 1, ""},
		{"a sign is no prompt", exactly, "-5\n", "5\n", 1, ""},
		{"a wrong line is not extra, though the right one follows", exactly, "ball!\nstrike!\n", "strike!\nstrike!\n", 1, ""},

		{"a blank after a giant line", exactly, many("ab") + " \n", many("ab") + "\n", 1, TrailingSpace},
		{"a capital inside a giant line", exactly, many("あ") + "A" + many("あ"), many("あ") + "a" + many("あ"), 1, LetterCase},
		{"a wrong letter inside a giant line", exactly, many("あ") + "x" + many("あ"), many("あ") + "a" + many("あ"), 1, ""},
		{"a giant line of formats", exactly, many("1.0 "), many("1 "), 1, NumberFormat},
		{"a giant line of lines", exactly, many("1\n"), many("1 "), 1, Spacing},
		{"a giant line in Shift_JIS", exactly, many("\x8d\x55"), many("攻"), 1, Encoding},
		{"a prompt before a giant line", exactly, "N? " + many("ab"), many("ab"), 1, ExtraOutput},
		{"a prompt before many lines", exactly, "N?\n" + many("1\n2\n"), many("1\n2\n"), 1, ExtraOutput},
		{"one wrong line among many alike", exactly, "2\n" + many("1\n"), "1\n" + many("1\n"), 1, ""},

		{"lines does not blame what it ignores", byLines, "a \r\nB \r\n", "a\nb\n", 2, LetterCase},
		{"lines blames an empty line", byLines, "a\r\n \r\nb\r\n", "a\nb\n", 2, BlankLines},
		{"lines blames spacing", byLines, "a  b\r\n", "a b\n", 1, Spacing},
		{"lines sees an early end", byLines, "a", "a\nb\n", 2, CutShort},
		{"lines sees an extra line", byLines, "a\n\nb\n", "a\n", 3, ExtraOutput},
		{"tokens looks at one token", byTokens, "1\n3.0 x\n", "1 3 y\n", 2, NumberFormat},
		{"tokens blames a full-width space", byTokens, "1　2\n", "1 2\n", 1, FullWidth},
		{"tokens blames a missing space", byTokens, "12\n", "1 2\n", 1, Spacing},
		{"tokens takes white space for no output", byTokens, " \n", "1\n", 2, NoOutput},
		{"tokens sees an early end", byTokens, "1 2\n", "1 2 3\n", 2, CutShort},
		{"tokens sees an extra token", byTokens, "1 2\n", "1\n", 1, ExtraOutput},
		{"a number out of tolerance has no hint", within(0.1), "1.5\n", "1\n", 1, ""},
		{"loose blames a capital", loosely, "Ｏut ！\n", "out!\n", 1, LetterCase},
		{"loose blames a wave dash", loosely, "1 〜 4\n", "1~4\n", 1, FullWidth},
		{"loose blames a byte-order mark", loosely, "\uFEFFa\n", "a\n", 1, BOM},
	} {
		t.Run(row.name, func(t *testing.T) {
			d := compare(t, row.rule, row.output, row.expected)
			if d == nil {
				t.Fatal("it matched")
			}
			if d.Line != row.line || d.Hint != row.hint {
				t.Errorf("line %d, hint %q; want line %d, hint %q", d.Line, d.Hint, row.line, row.hint)
			}
		})
	}
}
