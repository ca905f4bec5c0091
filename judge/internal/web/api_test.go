package web

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/store"
	"example.com/paizajudge/judge/internal/testkit"
)

func TestProblemsAreReadFromDiskEachTime(t *testing.T) {
	site := startSite(t, classroom(), onlyQueues)
	site.get("/api/problems").has("#", 2, "0.id", "echo", "0.title", "やまびこ", "0.rank", "D", "0.best", nil, "1.id", "week/guess")
	site.get("/api/problems/echo").has("statement", "Print the line.\n", "cases", 2, "samples.#", 1, "samples.0.input", "hello\n",
		"limits.time_ms", 2000, "limits.memory_kb", 512<<10, "playable", false, "savable", true)
	site.with("Accept-Language", "ja-JP,en;q=0.5").get("/api/problems/echo").has("statement", "行を出力してください。\n")
	site.get("/api/problems/week/guess").has("playable", true, "samples.0.seed", 13, "samples.0.screen", "数字? >>1\nはずれ\n数字? >>3\nあたり\n")

	testkit.Write(t, site.Workspace.Root, map[string]string{
		"cases/echo/problem.toml": "titel = \"typo\"\n",
		"cases/審判/sample.in":      strings.Repeat("あ", maxSampleBytes), "cases/審判/sample.out": "ok\r\n", "cases/審判/sample2.in": "no partner\n",
	})
	site.get("/api/problems").has("#", 3, "1.error", "(absent)").says("titel")
	site.get("/api/problems/echo").is(500).says("problem.toml")
	site.get("/api/problems/審判").says("sample2.in").
		has("samples.0.cut", true, "samples.0.input", strings.Repeat("あ", maxSampleBytes/3), "samples.0.expected", "ok\n", "savable", false)
}

func TestSubmissionsAreJudgedAndKept(t *testing.T) {
	site := startSite(t, classroom())
	wrong := site.send("echo", partialEcho)
	site.result(wrong).has("ok", false, "verdict", "WA", "submission.score", 50, "judged", 2, "rows.1.verdict", "WA", "problems.0.cases.1.line", 1)
	site.call(http.MethodPut, "/api/clocks/echo", nil).is(200)
	if site.get("/api/problems/echo").at("clock_started_at") == "<nil>" {
		t.Error("the clock does not run")
	}
	if site.result(site.send("echo", rightEcho)).has("ok", true, "submission.score", 100, "submission.sandboxed", true).at("submission.answer_seconds") == "<nil>" {
		t.Error("the submission did not take the clock")
	}
	site.get("/api/problems").has("0.best", 100)
	site.get("/api/submissions").has("#", 2, "0.verdict", "AC", "1.verdict", "WA")
	site.get("/api/submissions?before=2").has("#", 1, "0.id", 1)
	site.get("/api/submissions?problem=week/guess").has("#", 0)
	site.get("/metrics").says("\njudge_verdicts_total{verdict=\"AC\"} 1\n").says("\njudge_verdicts_total{verdict=\"TLE\"} 0\n").
		says("\njudge_queue_wait_seconds_count 2\n").says("# TYPE judge_queue_depth gauge\njudge_queue_depth 0\n")

	t.Run("a folder in Shift_JIS comes back byte for byte", func(t *testing.T) {
		saved := "# \x82\xb1\x82\xf1\x82\xc9\x82\xbf\x82\xcd\r\n" + rightEcho
		files := []object{{"name": "main.sh", "data": []byte(saved)}, {"name": "lib/notes.sh", "data": []byte("# <b>\n")}}
		c := newClient(t, site.URL)
		at := c.post("/api/submissions", object{"problem": "echo", "name": "答え", "files": files}).is(202).header.Get("Location")
		c.result(at).has("verdict", "AC", "language", "bash")
		if got := c.get(at + "/source").body; got != saved {
			t.Errorf("source = %q, want %q", got, saved)
		}
		c.get(at + "/source?file=lib/notes.sh").says("# <b>")
		c.get(at + "/source?file=other.sh").is(404)
	})
}

func TestRowsAppearWhileASubmissionRuns(t *testing.T) {
	files := classroom()
	files["cases/echo/problem.toml"] = "time_limit = 2\n"
	site := startSite(t, files)
	at := site.send("echo", rightEcho+`[ "$line" = hello ] || sleep 60`)
	got := site.get(at)
	for got.at("rows.#") == "0" && got.at("status") != "done" {
		got = site.get(at + "?wait=100&seen=" + got.at("progress_version"))
	}
	got.has("status", "running", "total", 2, "rows.#", 1, "rows.0.verdict", "AC", "problems", "(absent)")

	// The server is told to stop in mid-run, and still keeps the result.
	site.stop()
	kept, err := site.Store.Submission(t.Context(), store.User{}, 1)
	if err != nil || kept.Verdict != "TLE" {
		t.Errorf("after the server stopped, the submission is %+v, %v; want a TLE", kept.Entry, err)
	}
}

func TestAServerThatOnlyQueues(t *testing.T) {
	site := startSite(t, classroom(), onlyQueues, func(c *Config) { c.MaxQueued = 2 })
	at := site.send("echo", rightEcho)
	site.get(at+"?wait=0.05").has("status", "queued", "no_worker", true).says("bash")
	site.post("/api/runs", object{"language": "bash", "source": rightEcho}).is(503).says("judge worker")
	site.get("/api/languages/bash").has("available", false)
	site.send("echo", rightEcho)
	site.post("/api/submissions", object{"problem": "echo", "language": "bash", "source": rightEcho}).is(429)
	site.get("/api/submissions").has("#", 2)
	site.get("/metrics").says("\njudge_queue_depth 2\n").says("\njudge_workers 0\n")
}

func TestRuns(t *testing.T) {
	site := startSite(t, classroom())
	for _, row := range []struct {
		name string
		send object
		want []any
	}{
		{"the playground gives the input as it is", object{"source": "cat; echo e >&2", "input": "あ\r\nb"}, []any{"verdict", "AC", "stdout", "あ\r\nb", "stderr", "e\n"}},
		{"a problem's input is read as a case file is", object{"source": "cat", "input": "a\r\nb", "problem": "echo"}, []any{"stdout", "a\nb\n"}},
		{"the biggest seed arrives whole", object{"source": "echo $JUDGE_SEED", "seed": "9223372036854775807"}, []any{"stdout", "9223372036854775807\n"}},
		{"a seed may be a number", object{"source": "echo $JUDGE_SEED", "seed": 5}, []any{"stdout", "5\n", "seed", 5}},
		{"a crash shows its signal", object{"source": "kill -SEGV $$"}, []any{"verdict", "RE", "signal", "SIGSEGV"}},
		{"a problem's limits apply", object{"source": "sleep 30", "problem": "week/guess"}, []any{"verdict", "TLE"}},
		{"a long output is cut", object{"source": "head -c 3000000 /dev/zero | tr '\\0' a"}, []any{"verdict", "AC", "stdout_cut", true}},
		{"the workspace cannot be read", object{"source": "cat '" + site.Workspace.Root + "/cases/echo/2.out'"}, []any{"verdict", "RE", "stdout", ""}},
		{
			"a sample is judged, with the cause", object{"source": "echo 'hello '", "problem": "echo", "samples": []string{"sample-1"}},
			[]any{"verdict", "WA", "report.problems.0.cases.0.hint", "trailing-space"},
		},
	} {
		t.Run(row.name, func(t *testing.T) {
			row.send["language"] = "bash"
			newClient(t, site.URL).post("/api/runs", row.send).is(200).has(row.want...)
		})
	}
	site.get("/api/submissions").has("#", 0)
}

func TestAnInputIsSavedAsACase(t *testing.T) {
	site := startSite(t, classroom(), onlyQueues)
	site.post("/api/cases", object{"problem": "echo", "input": "一\r\n"}).is(201).has("name", "own-1", "expected", "一\n")
	site.post("/api/cases", object{"problem": "week/guess", "input": "5", "seed": "25"}).is(201).has("expected", "数字? >>あたり\n")
	site.post("/api/cases", object{"problem": "echo", "input": "二"}).is(201).has("name", "own-2")
	site.post("/api/cases", object{"problem": "echo", "input": "over", "name": "own-1"}).is(409)
	site.post("/api/cases", object{"problem": "echo", "input": "out", "name": "../out"}).is(400)
	site.post("/api/cases", object{"problem": "week/guess", "input": "never right", "name": "crash"}).is(400)
	for name, want := range map[string]string{
		"echo/own-1.in": "一\n", "echo/own-1.out": "一\n", "week/guess/own-1.seed": "25\n", "week/guess/crash.in": "", "out.in": "",
	} {
		if got, _ := os.ReadFile(filepath.Join(site.Workspace.Root, "cases", name)); string(got) != want {
			t.Errorf("cases/%s holds %q, want %q", name, got, want)
		}
	}
	site.get("/api/problems/echo").has("cases", 4)

	startSite(t, nil, onlyQueues).post("/api/cases", object{"problem": "umpire", "input": "3\n"}).is(409).says("judge init")
}

func TestBadRequestsAreRefusedWithTheCause(t *testing.T) {
	site := startSite(t, classroom(), onlyQueues)
	const submit, run, answer = "POST /api/submissions", "POST /api/runs", `"language": "bash", "source": "true"`
	for _, row := range []struct {
		name, route, body string
		status            int
		says              string
	}{
		{"an empty body", submit, "", 400, "one JSON object"},
		{"a form", submit, "problem=echo", 400, "one JSON object"},
		{"an array", submit, "[]", 400, "one JSON object"},
		{"two objects", submit, `{"problem": "echo", ` + answer + `} {}`, 400, "one JSON object"},
		{"a misspelt field", submit, `{"problem": "echo", "lang": "c"}`, 400, `no field \"lang\"`},
		{"a number for text", submit, `{"problem": "echo", "source": 1}`, 400, `\"source\" has the wrong type`},
		{"bytes that are not UTF-8", submit, "{\"source\": \"\x82\xb1\"}", 400, "not UTF-8"},
		{"no problem", submit, "{" + answer + "}", 400, `\"problem\" is missing`},
		{"no source", submit, `{"problem": "echo", "language": "bash"}`, 400, `\"source\" is missing`},
		{"no language", submit, `{"problem": "echo", "source": "true"}`, 400, `\"language\" is missing`},
		{"an unknown language", submit, `{"problem": "echo", "language": "cobble", "source": "x"}`, 400, "python3"},
		{"an unknown problem", submit, `{"problem": "ecko", ` + answer + `}`, 404, "ecko"},
		{"a group", submit, `{"problem": "week", ` + answer + `}`, 404, "week"},
		{"a path out of cases/", submit, `{"problem": "../solutions/echo", ` + answer + `}`, 404, "no problem"},
		{"a file outside the answer", submit, `{"problem": "echo", "files": [{"name": "../a.sh", "data": ""}]}`, 400, "../a.sh"},
		{"a source and files", submit, `{"problem": "echo", ` + answer + `, "files": [{"name": "a.sh"}]}`, 400, "not both"},
		{"a source over 1 MB", submit, `{"problem": "echo", "language": "bash", "source": "` + strings.Repeat("#", lang.MaxFileBytes+1) + `"}`, 413, "1 MB"},
		{"a body over 8 MB", submit, strings.Repeat(" ", maxBody+1), 413, "8192 KB"},
		{"an input over 1 MB", run, `{` + answer + `, "input": "` + strings.Repeat("1", 1<<20+1) + `"}`, 413, "1024 KB"},
		{"a negative seed", run, `{` + answer + `, "seed": -1}`, 400, "-1"},
		{"a fraction for a seed", run, `{` + answer + `, "seed": 1.5}`, 400, "1.5"},
		{"samples of no problem", run, `{` + answer + `, "samples": ["sample-1"]}`, 400, `\"problem\" is missing`},
		{"a word for an id", "GET /api/submissions/last", "", 404, "last"},
		{"an id that nothing has", "GET /api/submissions/99", "", 404, "99"},
		{"a wait that is no number", "GET /api/submissions/1?wait=NaN", "", 400, "NaN"},
		{"a page that is no number", "GET /api/submissions?before=x", "", 400, "before"},
		{"NUL in an id", "GET /api/problems/a%00b", "", 404, "no problem"},
		{"an unknown route", "GET /api/submission", "", 404, "/api/submission"},
		{"another method", "DELETE /api/submissions", "", 405, "GET, POST"},
		{"a game of what is no game", "POST /api/games", `{"problem": "echo"}`, 409, "prompt"},
	} {
		t.Run(row.name, func(t *testing.T) {
			method, path, _ := strings.Cut(row.route, " ")
			newClient(t, site.URL).call(method, path, row.body).is(row.status).says(`{"error":`).says(row.says)
		})
	}
	site.get("/api/submissions").has("#", 0)
	site.with("Accept-Language", "ja").get("/api/problems/ecko").says("問題「ecko」はありません")
	site.post("/api/submissions", "\uFEFF"+`{"problem": "echo", `+answer+"}\r\n").is(202)
}
