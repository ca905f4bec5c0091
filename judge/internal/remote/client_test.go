package remote

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync/atomic"
	"testing"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/store"
	"example.com/paizajudge/judge/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// The real server is met in the fault tests. Here a script plays the replies that it gives only by chance.
func TestTheClientSendsAnAnswerOnceAndWaitsOutWhatPasses(t *testing.T) {
	status := func(code int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code); io.WriteString(w, body) }
	}
	state := func(sub store.Submission) http.HandlerFunc {
		return status(http.StatusOK, string(testkit.Must(json.Marshal(map[string]any{"full": NewFullV1(sub)}))))
	}
	var (
		accepted = status(http.StatusAccepted, `{"id": 7}`)
		finished = state(store.Submission{Result: &pipeline.Result{}})
		stranded = state(store.Submission{Progress: store.Progress{Status: store.Queued, NoWorker: true}})
		cut      = func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }
		moved    = http.RedirectHandler("/elsewhere", http.StatusTemporaryRedirect).ServeHTTP
	)
	for name, test := range map[string]struct {
		script  []http.HandlerFunc
		told    []string
		failure string
	}{
		"a full queue is tried again":       {[]http.HandlerFunc{status(429, `{"error": "full"}`), accepted, finished}, []string{"submit:trying-again"}, ""},
		"a proxy's 502 is waited out":       {[]http.HandlerFunc{accepted, status(502, "<html>"), finished}, []string{"submit:server-away"}, ""},
		"a lack of workers is told once":    {[]http.HandlerFunc{accepted, stranded, stranded, finished}, []string{"queue:no-worker"}, ""},
		"a post that was cut is not resent": {[]http.HandlerFunc{cut}, nil, "submit:unreachable"},
		"a redirect is not followed":        {[]http.HandlerFunc{moved}, nil, "submit:not-a-judge"},
		"another site's JSON is no receipt": {[]http.HandlerFunc{status(200, `{"ok": true}`)}, nil, "submit:not-a-judge"},
		"a later refusal gives the number":  {[]http.HandlerFunc{accepted, status(401, "")}, nil, "submit:lost-touch"},
	} {
		t.Run(name, func(t *testing.T) {
			var requests atomic.Int32
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				test.script[min(int(requests.Add(1)), len(test.script))-1](w, r)
			}))
			defer server.Close()
			var told []string
			client := Client{URL: server.URL, Tell: func(p phrase.Phrase) { told = append(told, p.Key) }}
			_, err := client.Submit(t.Context(), "p", testkit.Must(lang.FromText("a.sh", []byte("true"), "")))
			if phrase.Of(err).Key != test.failure || !slices.Equal(told, test.told) || int(requests.Load()) != len(test.script) {
				t.Errorf("%v, having told %v, after %d requests", err, told, requests.Load())
			}
		})
	}
}
