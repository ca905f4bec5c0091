package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"strings"
	"sync"
	"testing"

	"example.com/paizajudge/judge/internal/problem"
	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/sandbox"
	"example.com/paizajudge/judge/internal/store"
	"example.com/paizajudge/judge/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// Answers are Bash, which needs no build. What a student must never learn is spelt "secret", or is hiddenSeed.
const (
	hiddenSeed  = "987654321987"
	rightEcho   = "read -r line; echo \"$line\"\n"
	wrongEcho   = "read -r line; echo \"$line\" >&2; echo \"$line $JUDGE_SEED\"; [ \"$line\" = hello ] || exit 37\n"
	partialEcho = "echo hello\n"
	guessGame   = `echo "the secret is $((JUDGE_SEED % 10))" >&2
while printf '数字? >>'; read -r guess; do
  [ "$guess" = $((JUDGE_SEED % 10)) ] && echo 'あたり' && exit
  echo 'はずれ'
done
exit 1
`
)

func classroom() map[string]string {
	return map[string]string{
		"cases/echo/problem.toml": "title = \"やまびこ\"\nrank = \"D\"\n", "cases/echo/statement.md": "Print the line.\n",
		"cases/echo/statement.ja.md": "行を出力してください。\n",
		"cases/echo/sample-1.in":     "hello\n", "cases/echo/sample-1.out": "hello\n",
		"cases/echo/2.in": "secret\n", "cases/echo/2.out": "secret\n", "cases/echo/2.seed": hiddenSeed + "\n",
		"solutions/echo/main.sh": "# secret\n" + rightEcho,

		"cases/week/guess/problem.toml": "prompt = \">>\"\ntime_limit = \"500ms\"\nseed = " + hiddenSeed + "\n",
		"cases/week/guess/sample-1.in":  "1\n3\n", "cases/week/guess/sample-1.seed": "13\n",
		"cases/week/guess/sample-1.out": "数字? >>はずれ\n数字? >>あたり\n",
		"cases/week/guess/2.in":         "7\n", "cases/week/guess/2.out": "数字? >>あたり\n",
		"solutions/week/guess/main.sh": guessGame,
	}
}

// A testSite is a server in the test's own process, on loopback, with a history of its own.
type testSite struct {
	*Server
	client
	URL  string
	stop func()
}

// startSite serves a workspace of these files or, with nil, the built-in problems.
func startSite(t *testing.T, files map[string]string, options ...func(*Config)) *testSite {
	t.Helper()
	if err := sandbox.Probe(); err != nil {
		testkit.Missing(t, err)
	}
	config := testConfig(t, files)
	for _, option := range options {
		option(&config)
	}
	server, err := New(t.Context(), config)
	if err != nil {
		t.Fatal(report.English.Explain(err))
	}
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error, 1)
	go func() { served <- server.Serve(ctx) }()
	site := &testSite{Server: server, URL: server.URL(), client: newClient(t, server.URL())}
	site.stop = sync.OnceFunc(func() {
		site.http.CloseIdleConnections()
		cancel()
		if err := <-served; err != nil {
			t.Errorf("Serve: %v", err)
		}
	})
	t.Cleanup(site.stop)
	return site
}

func testConfig(t *testing.T, files map[string]string) Config {
	t.Helper()
	t.Setenv("JUDGE_HOME", t.TempDir())
	history, err := store.Open(t.Context(), "")
	if err != nil {
		t.Fatal(report.English.Explain(err))
	}
	t.Cleanup(func() { history.Close() })
	workspace := &problem.Workspace{BuiltIn: true}
	if files != nil {
		workspace = &problem.Workspace{Root: testkit.Tree(t, files)}
	}
	return Config{
		Workspace: workspace, Store: history, Sandbox: sandbox.On, Workers: 2, Listen: "127.0.0.1:0",
		Locale: report.English, Log: log.New(t.Output(), "", 0),
	}
}

func onlyQueues(c *Config) { c.Workers = 0 }

func (s *testSite) addUser(name string, teacher bool) (token string) {
	s.t.Helper()
	token, err := s.Store.AddUser(s.t.Context(), name, teacher)
	if err != nil {
		s.t.Fatal(err)
	}
	return token
}

// A client holds every reply that it gets to the OpenAPI file.
type client struct {
	t      *testing.T
	base   string
	http   *http.Client
	header http.Header
}

func newClient(t *testing.T, base string) client {
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return client{t, base, &http.Client{Transport: &http.Transport{}, CheckRedirect: stay}, http.Header{}}
}

// with returns a client that also sends these headers, given as names and values in turn.
func (c client) with(pairs ...string) client {
	c.header = c.header.Clone()
	for i := 0; i < len(pairs); i += 2 {
		c.header.Set(pairs[i], pairs[i+1])
	}
	return c
}

func (c client) as(token string) client { return c.with("Authorization", "Bearer "+token) }

type object = map[string]any

// call sends a string body as it is, and any other as JSON.
func (c client) call(method, path string, body any) reply {
	c.t.Helper()
	text, raw := body.(string)
	if !raw && body != nil {
		encoded, err := json.Marshal(body)
		if err != nil {
			c.t.Fatal(err)
		}
		text = string(encoded)
	}
	r, err := http.NewRequest(method, c.base+path, strings.NewReader(text))
	if err != nil {
		c.t.Fatal(err)
	}
	r.Header, r.Host = c.header.Clone(), c.header.Get("Host")
	r.Header.Set("Content-Type", cmp.Or(r.Header.Get("Content-Type"), "application/json"))
	response, err := c.http.Do(r)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		c.t.Fatal(err)
	}
	got := reply{c.t, method + " " + path, response.StatusCode, response.Header, string(data)}
	checkAgainstSpec(r, text, !raw, got)
	return got
}

func (c client) get(path string) reply {
	c.t.Helper()
	return c.call(http.MethodGet, path, nil)
}

func (c client) post(path string, body any) reply {
	c.t.Helper()
	return c.call(http.MethodPost, path, body)
}

// send submits Bash to a problem, and returns the submission's path.
func (c client) send(problem, source string) string {
	c.t.Helper()
	return c.post("/api/submissions", object{"problem": problem, "language": "bash", "source": source}).is(202).header.Get("Location")
}

func (c client) result(path string) reply {
	c.t.Helper()
	return c.get(path+"?wait=120").is(200).has("status", "done")
}

type reply struct {
	t       *testing.T
	request string
	status  int
	header  http.Header
	body    string
}

func (r reply) is(status int) reply {
	r.t.Helper()
	if r.status != status {
		r.t.Fatalf("%.200s: status %d, want %d: %.2000s", r.request, r.status, status, r.body)
	}
	return r
}

// at returns what a dotted path leads to in the JSON body; "#" is an array's length.
func (r reply) at(path string) string {
	r.t.Helper()
	var value any
	decoder := json.NewDecoder(bytes.NewReader([]byte(r.body)))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		r.t.Fatalf("%s: %v in %.2000s", r.request, err, r.body)
	}
	for step := range strings.SplitSeq(path, ".") {
		fields, _ := value.(object)
		if list, ok := value.([]any); ok {
			fields = object{"#": len(list)}
			for i, item := range list {
				fields[fmt.Sprint(i)] = item
			}
		}
		var found bool
		if value, found = fields[step]; !found {
			return "(absent)"
		}
	}
	return fmt.Sprint(value)
}

// has checks paths and the values at them, given in turn.
func (r reply) has(pairs ...any) reply {
	r.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got, want := r.at(pairs[i].(string)), fmt.Sprint(pairs[i+1]); got != want {
			r.t.Errorf("%.200s: %s is %.200q, want %.200q, in %.2000s", r.request, pairs[i], got, want, r.body)
		}
	}
	return r
}

func (r reply) says(text string) reply {
	r.t.Helper()
	if !strings.Contains(r.body, text) {
		r.t.Errorf("%.200s: no %q in %.2000s", r.request, text, r.body)
	}
	return r
}
