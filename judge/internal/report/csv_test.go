package report

import (
	"strings"
	"testing"
)

func TestCSV(t *testing.T) {
	for _, test := range []struct{ name, cell, want string }{
		{"a Japanese name stays as it is", "山田 太郎", "山田 太郎"},
		{"a number stays a number", "100", "100"},
		{"a sign inside a name is harmless", "trailing-space", "trailing-space"},
		{"commas and quotes are quoted", `Doe, "J"`, `"Doe, ""J"""`},
		{"a formula stays text", "=1+1", "'=1+1"},
		{"so does one that starts with a plus", "+1", "'+1"},
		{"so does one that starts with a minus", "-1+2", "'-1+2"},
		{"so does one that starts with an at sign", "@SUM(A1)", "'@SUM(A1)"},
		{"so does one with a full-width sign", "＝1+1", "'＝1+1"},
		{"so does one behind blanks", " \t=1", "\" \t'=1\""},
		{"so does one behind a semicolon", "a;=1", "a;'=1"},
		{"so does one on a second line", "a\n=1", "\"a\r\n'=1\""},
		{"control characters and broken bytes are escaped", "\r=1\xff", `\r=1\xff`},
	} {
		t.Run(test.name, func(t *testing.T) {
			var out strings.Builder
			if err := CSV(&out, [][]string{{"student", "score"}, {test.cell, "0"}}); err != nil {
				t.Fatal(err)
			}
			if want := "\xef\xbb\xbfstudent,score\r\n" + test.want + ",0\r\n"; out.String() != want {
				t.Errorf("got %q, want %q", out.String(), want)
			}
		})
	}
}
