package report

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"pgregory.net/rapid"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
)

func TestTheDocument(t *testing.T) {
	c := wrong("", "A\n", "a\n")
	c.Seed, c.Time, c.Notices = 1<<63-1, 1234*time.Microsecond, []problem.Notice{{File: "1.in", Code: "crlf"}, {File: "1.out", Code: "crlf"}}
	submitted := NewDocument(English, []pipeline.Result{{Problem: "p", Verdict: pipeline.CompileError, Total: 2, BuildLog: "<\xff>"}}, nil)
	submitted.Submission = &SubmissionInfo{ID: new(int64(7)), Score: new(0), Bytes: 3}
	for _, row := range []struct {
		name     string
		document Document
		want     string
	}{
		{"to judge nothing is not OK, and no array is null", NewDocument(English, nil, nil), `{"version":1,"ok":false,"problems":[],"skipped":[]}`},
		{"a wrong answer", NewDocument(Japanese, []pipeline.Result{resultOf("p", c)}, []string{"q"}),
			`{"version":1,"ok":false,"problems":[{"problem":"p","language":"go","verdict":"WA","passed":0,"total":1,"build_log":"",` +
				`"message":"","built_in":false,"compare":"exact","warnings":[],"cases":[{"name":"1","verdict":"WA",` +
				`"seed":9223372036854775807,"time_ms":1.234,"memory_kb":1024,"exit_code":0,"signal":"","line":1,"hint":"letter-case",` +
				`"message":"大文字と小文字が違います。","notices":["crlf"]}]}],"skipped":["q"]}`},
		{"a submission that does not build", submitted,
			`{"version":1,"ok":false,"problems":[{"problem":"p","language":"","verdict":"CE","passed":0,"total":2,"build_log":"<` + "\uFFFD" + `>",` +
				`"message":"The answer does not compile. Start with the first error in the log.","built_in":false,"compare":"exact",` +
				`"warnings":[],"cases":[]}],"skipped":[],"submission":{"id":7,"score":0,"bytes":3,"answer_seconds":null,` +
				`"sandboxed":false,"samples_only":false}}`},
	} {
		var written, got bytes.Buffer
		if err := WriteJSON(&written, row.document); err != nil {
			t.Fatal(err)
		}
		if err := json.Compact(&got, written.Bytes()); err != nil || got.String() != row.want {
			t.Errorf("%s: %v\ngot  %s\nwant %s", row.name, err, &got, row.want)
		}
	}
	if !NewDocument(English, []pipeline.Result{resultOf("p", right())}, []string{"q"}).OK {
		t.Error("a right answer is not OK")
	}
}

func TestJUnit(t *testing.T) {
	var got strings.Builder
	err := JUnit(&got, English, []pipeline.Result{
		resultOf("a&b", right(), pipeline.CaseResult{Verdict: pipeline.JudgeError, Cause: phrase.Phrase{Text: "no file"}}, wrong("", "A\n", "a\n")),
		{Problem: "c", Verdict: pipeline.CompileError, BuildLog: "oops"},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`<testsuites tests="4" failures="2" errors="1" time="0.002">`,
		`<testsuite name="a&amp;b" tests="3" failures="1" errors="1" time="0.002">`,
		`<testcase classname="a&amp;b" name="1" time="0.001"></testcase>`,
		`<error type="JE" message="no file">`,
		`<failure type="WA" message="Upper and lower case differ.">`, "1 + A",
		`<testcase classname="c" name="build"`, `<failure type="CE"`, "oops",
	} {
		if !strings.Contains(got.String(), want) {
			t.Errorf("want %s in\n%s", want, &got)
		}
	}
}

func TestReportsForProgramsParseWhateverWasPrinted(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, _ := anyFailure(t)
		r.BuildLog, r.Cases[0].Name = hostileText.Draw(t, "log"), hostileText.Draw(t, "name")
		var asJSON, asXML bytes.Buffer
		if err := WriteJSON(&asJSON, NewDocument(Japanese, []pipeline.Result{r}, nil)); err != nil || !json.Valid(asJSON.Bytes()) || !utf8.Valid(asJSON.Bytes()) {
			t.Fatalf("%v: %q", err, &asJSON)
		}
		if err := JUnit(&asXML, Japanese, []pipeline.Result{r}); err != nil {
			t.Fatal(err)
		}
		var parsed struct {
			Cases []struct{} `xml:"testsuite>testcase"`
		}
		if err := xml.Unmarshal(asXML.Bytes(), &parsed); err != nil || len(parsed.Cases) != 1 {
			t.Fatalf("%v: %q", err, &asXML)
		}
	})
}
