package web

import (
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
	"unicode/utf8"

	"example.com/paizajudge/judge/internal/testkit"
)

func TestPaizaTakesParametersAnyWay(t *testing.T) {
	site := startSite(t, nil)
	const form, wait = "application/x-www-form-urlencoded", "longpoll=true&longpoll_timeout=100"
	part := func(name, value string) string {
		return "--b\r\nContent-Disposition: form-data; name=\"" + name + "\"\r\n\r\n" + value + "\r\n"
	}
	for _, row := range []struct{ name, method, path, contentType, body, stdout string }{
		{"a query", "GET", "/runners/create?language=bash&source_code=cat&input=%E3%81%82&" + wait, "", "", "あ"},
		{"a form, with a bare semicolon", "POST", "/runners/create", form, "language=bash&source_code=true;cat&input=a+b&api_key=guest&" + wait, "a b"},
		{"JSON with a null input", "POST", "/runners/create", "", `{"language": "bash", "source_code": "cat", "input": null, "longpoll": true, "longpoll_timeout": 100}`, ""},
		{"JSON sent as a form, merged with the query", "PUT", "/runners/create?input=lost&language=bash&" + wait, form, `{"source_code": "cat", "input": "kept"}`, "kept"},
		{"a multipart form", "POST", "/runners/create?" + wait, "multipart/form-data; boundary=b", part("language", "bash") + part("source_code", "echo 1") + "--b--\r\n", "1\n"},
		{"a body on a GET, and stray slashes", "GET", "//runners//create/", form, "language=bash&source_code=echo+2&" + wait, "2\n"},
		{"a .json suffix", "POST", "/runners/create.json", form, "language=bash&source_code=echo+$JUDGE_SEED&seed=3&" + wait, "3\n"},
	} {
		t.Run(row.name, func(t *testing.T) {
			c := newClient(t, site.URL).with("Content-Type", row.contentType)
			id := c.call(row.method, row.path, row.body).is(200).has("status", "completed").at("id")
			c.with("Content-Type", form).post("//runners/get_status.json", "id="+id).has("id", id, "status", "completed")
			c.get("/runners/get_details?id="+id).has("stdout", row.stdout, "result", "success")
		})
	}
}

func TestPaizaDetails(t *testing.T) {
	testkit.Tool(t, "gcc")
	site := startSite(t, nil)
	for _, row := range []struct {
		name, language, source string
		want                   []any
	}{
		{"a script has no build", "bash", "echo e >&2", []any{"build_result", nil, "build_exit_code", 0, "stderr", "e\n", "exit_code", 0, "note", nil, "connections", 0}},
		{"a script's syntax error fails its run", "bash", "fi", []any{"build_result", nil, "result", "failure", "exit_code", 1, "stdout", ""}},
		{"a build succeeds", "c", "int main(){}", []any{"language", "c", "build_result", "success", "build_exit_code", 0, "result", "success"}},
		{"a build fails", "c", "int main(){", []any{"build_result", "failure", "build_exit_code", 1, "result", nil, "stdout", nil}},
		{"an exit status is a failure", "bash", "echo a; exit 3", []any{"result", "failure", "exit_code", 3, "stdout", "a\n"}},
		{"a slow program times out", "c", "#include <unistd.h>\nint main(){sleep(60);}", []any{"result", "timeout"}},
	} {
		t.Run(row.name, func(t *testing.T) {
			c := newClient(t, site.URL)
			id := c.post("/runners/create", object{"language": row.language, "source_code": row.source, "longpoll": true, "longpoll_timeout": 100}).at("id")
			c.get("/runners/get_details?id=" + id).has(row.want...)
		})
	}

	id := site.post("/runners/create", object{"language": "bash", "source_code": "sleep 601", "longpoll": true, "longpoll_timeout": 0}).
		has("error", "longpoll timeout", "status", "running").at("id")
	site.get("/runners/get_details?id="+id).has("id", id, "language", "bash")
	_ = testkit.AwaitDescendant(t, &os.Process{Pid: os.Getpid()}, "sleep", "601").Kill()
	for path, says := range map[string]string{
		"create?language=bash": "source_code", "create?source_code=1": "language", "create?source_code=1&language=cobble": "cobble",
		"create?source_code=1&language=bash&longpoll_timeout=soon": "soon", "create?source_code=%82%B1&language=bash": "UTF-8",
		"create?source_code=100%": "cannot be read", "get_status": `\"id\" is missing`, "get_details?id=none": "none", "destroy": "destroy",
	} {
		site.get("/runners/" + path).is(200).says(`{"error":`).says(says)
	}
}

func TestPaizasOwnClients(t *testing.T) {
	node := testkit.Tool(t, "node")
	if _, err := os.Stat("testdata/clients/node_modules"); err != nil {
		testkit.Missing(t, "paiza.io's clients: run npm ci --ignore-scripts in judge/internal/web/testdata/clients")
	}
	site := startSite(t, nil)
	run := func(apiKey string) {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), node, "testdata/clients/run.js", site.URL, apiKey, "bash", `read -r name; echo "こんにちは、$name"`, "忍者\n")
		cmd.Env, cmd.Stderr = []string{}, t.Output() // no proxy settings
		out, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		reply{t: t, request: "run.js", body: string(out)}.has(
			"callbacks.stdout", "こんにちは、忍者\n", "callbacks.result", "success", "callbacks.build_exit_code", 0,
			"promises.stdout", "こんにちは、忍者\n", "promises.result", "success", "promises.exitCode", 0,
		).says("cobble")
	}
	run("guest")
	run(site.addUser("aoi", false))
}

func FuzzParseParams(f *testing.F) {
	for _, text := range []string{"", "a;b&c=d+%", `{"x": null}`, "null", "あ\r\n--b--\r\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, contentType := range []string{"", "application/json", "multipart/form-data; boundary=b"} {
			_, _ = parseParams(text, contentType, []byte(text)) // may refuse, but must end
		}
		if !utf8.ValidString(text) {
			return
		}
		asJSON, _ := json.Marshal(object{"input": text})
		for _, body := range []string{string(asJSON), strings.ReplaceAll(url.Values{"input": {text}}.Encode(), "%3B", ";")} {
			if params, err := parseParams("input=other", "", []byte(body)); err != nil || params.Get("input") != text {
				t.Errorf("%q is read as %q, %v", body, params, err)
			}
		}
	})
}
