package web

import (
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/testkit"
)

func (s *testSite) logInWith(token string) *http.Cookie {
	s.t.Helper()
	recorder := httptest.NewRecorder()
	form := httptest.NewRequest(http.MethodPost, "/login", nil)
	form.PostForm = url.Values{"token": {token}}
	if err := s.pageLogIn(recorder, &request{Request: form}); err != nil {
		s.t.Fatal(err)
	}
	cookie, err := http.ParseSetCookie(recorder.Header().Get("Set-Cookie"))
	if err != nil {
		s.t.Fatal(err)
	}
	return cookie
}

// showsNoSecret also looks inside the byte strings of the stored record, which JSON holds in base64.
func (r reply) showsNoSecret() reply {
	r.t.Helper()
	texts := []string{r.body}
	for _, quoted := range regexp.MustCompile(`"[A-Za-z0-9+/]{4,}=*"`).FindAllString(r.body, -1) {
		decoded, _ := base64.StdEncoding.DecodeString(strings.Trim(quoted, `"`))
		texts = append(texts, string(decoded))
	}
	if found := regexp.MustCompile(`.{0,80}(secret|` + hiddenSeed + `|ode":37).{0,80}`).FindString(strings.Join(texts, "\n")); found != "" {
		r.t.Errorf("%s gives a student %q", r.request, found)
	}
	return r
}

func TestEveryRouteKnowsWhoMayUseIt(t *testing.T) {
	site := startSite(t, classroom(), onlyQueues)
	student := site.as(site.addUser("aoi", false))
	wildcard := regexp.MustCompile(`\{.*?\}`)
	for pattern, level := range site.routes {
		method, at, _ := strings.Cut(wildcard.ReplaceAllString(strings.ReplaceAll(pattern, "{$}", ""), "1"), " ")
		if open := at == "/healthz" || at == "/login" || section(at) == "assets"; open != (level == public) {
			t.Errorf("%s: public is %v", pattern, !open)
		}
		if level == public {
			continue
		}
		for _, visitor := range []client{site.client, site.as("wrong"), site.with("Cookie", loginCookie+"=wrong")} {
			got := visitor.call(method, at, "{}")
			if method != http.MethodGet || !isPage(at) {
				got.is(401)
			} else if to := got.is(303).header.Get("Location"); !strings.HasPrefix(to, "/login?next=%2F") {
				t.Errorf("%s leads to %s", pattern, to)
			}
		}
		if level == teacher {
			student.call(method, at, `{"problem": "echo"}`).is(403)
		}
	}
	student.post("/api/cases", object{"problem": "echo"}).is(403)
	student.post("/api/rejudges", object{"problem": "echo"}).is(403)
	student.get("/api/export.csv").is(403)
	site.get("/api/nowhere").is(401)
	site.get("/healthz").is(200)
}

func TestAccountsTakeEffectAtOnce(t *testing.T) {
	site := startSite(t, classroom(), onlyQueues)
	site.as("guest").get("/api/problems").is(200)
	token := site.addUser("aoi", false)
	site.addUser("sensei", true)
	site.get("/api/problems").is(401)

	cookie := site.logInWith(" " + token + "\r\n")
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode || strings.Contains(cookie.Value, token) {
		t.Errorf("the cookie is weak: %v", cookie)
	}
	browser := site.with("Cookie", cookie.Name+"="+cookie.Value)
	check := func(status int) {
		t.Helper()
		site.as(token).get("/api/problems").is(status)
		site.with("Authorization", "bearer "+token).get("/metrics").is(status)
		site.get("/api/problems?api_key=" + token).is(status)
		browser.get("/api/problems").is(status)
	}
	check(200)
	other := site.with("Cookie", loginCookie+"="+site.logInWith(token).Value)
	other.post("/logout", "").is(303)
	other.get("/api/problems").is(401)
	browser.get("/runners/create?language=bash&source_code=true").says("needs an account")
	if err := site.Store.RemoveUser(t.Context(), "aoi"); err != nil {
		t.Fatal(err)
	}
	check(401)
	site.addUser("aoi", false)
	check(401)
}

func TestAStudentSeesOnlyTheirOwnWorkAndTheSamples(t *testing.T) {
	files := classroom()
	files["cases/echo/secret-notes.docx"] = "earns a warning that names it"
	site := startSite(t, files)
	aoiToken, renToken := site.addUser("葵", false), site.addUser("蓮", false)
	aoi, ren, sensei := site.as(aoiToken), site.as(renToken), site.as(site.addUser("sensei", true))

	at := aoi.send("echo", wrongEcho)
	for got := aoi.get(at + "?result=full"); got.showsNoSecret().at("status") != "done"; {
		got = aoi.get(at + "?result=full&wait=100&seen=" + got.at("progress_version"))
	}
	aoi.result(at).has("problems.0.cases.0.hint", "", "problems.0.cases.0.line", 1, "problems.0.cases.1.verdict", "RE", "rows.1.name", 2)
	sensei.result(at).has("user", "葵", "problems.0.cases.1.seed", hiddenSeed, "problems.0.cases.1.exit_code", 37)
	sensei.get(at + "/source").says("exit 37")
	sensei.post("/api/rejudges", object{"problem": "echo"}).is(202)
	aoi.get(at+"?result=full&wait=100").has("earlier.#", 1).showsNoSecret()
	for _, path := range []string{
		"/api/problems", "/api/problems/echo", "/api/problems/week/guess", "/api/submissions",
		"/", "/problems/echo", "/problems/week/guess", "/history", "/submissions/1", fragmentPath + "results/1",
	} {
		aoi.get(path).is(200).showsNoSecret()
	}
	aoi.get("/api/problems/echo").has("savable", false)

	ren.get(at).is(404)
	ren.get("/submissions/1").is(404)
	ren.get(fragmentPath + "results/1").is(404)
	ren.get(at + "?wait=1&seen=x").is(404)
	ren.get(at + "/source").is(404)
	ren.get("/api/submissions").has("#", 0)
	ren.get("/api/submissions?user=葵").has("#", 0)
	sensei.get("/api/submissions?user=葵").has("#", 1)

	asked := object{"problem": "echo", "language": "bash", "source": wrongEcho}
	aoi.post("/api/runs", object{"problem": "week/guess", "language": "bash", "source": "echo $JUDGE_SEED"}).is(200).showsNoSecret()
	asked["samples"] = []string{"sample-1"}
	aoi.post("/api/runs", asked).is(200).showsNoSecret()
	asked["samples"] = []string{"2"}
	aoi.post("/api/runs", asked).is(400).showsNoSecret()

	run := site.post("/runners/create", object{"language": "bash", "source_code": "true", "api_key": aoiToken}).at("id")
	site.get("/runners/get_details?id="+run+"&api_key="+aoiToken).has("id", run)
	for _, route := range []string{"get_status", "get_details"} {
		site.get("/runners/"+route+"?id="+run+"&api_key="+renToken).has("id", "(absent)")
		site.get("/runners/"+route+"?id="+run+"&api_key=guest").has("id", "(absent)")
	}
}

func TestAFaultIsExplainedToTeachersOnly(t *testing.T) {
	testkit.Tool(t, "gcc")
	files := classroom()
	files["cases/broken/problem.toml"] = "seed = \"secret\"\n"
	files["cases/echo/problem.toml"], files["cases/echo/check.c"] = "checker = \"check.c\"\n", "int main() { secret; }\n"
	delete(files, "solutions/week/guess/main.sh")
	files["solutions/week/guess/main.c"] = "int main() { secret; }\n"
	site := startSite(t, files)
	student, sensei := site.as(site.addUser("aoi", false)), site.as(site.addUser("sensei", true))
	at := student.send("echo", rightEcho)
	student.result(at).has("verdict", "JE")
	for _, ask := range []func(client) reply{
		func(c client) reply { return c.get("/api/problems") },
		func(c client) reply { return c.get("/api/problems/broken").is(500) },
		func(c client) reply { return c.get(at + "?result=full") },
		func(c client) reply { return c.get("/submissions/1") },
		func(c client) reply { return c.get("/problems/broken") },
		func(c client) reply { return c.post("/api/games", object{"problem": "week/guess"}) },
		func(c client) reply {
			return c.post("/api/runs", object{"problem": "echo", "language": "bash", "source": "true", "samples": []string{"sample-1"}})
		},
	} {
		ask(student).showsNoSecret()
		ask(sensei).says("secret")
	}
}

func TestATeacherRejudgesAndExports(t *testing.T) {
	site := startSite(t, classroom())
	aoi, sensei := site.as(site.addUser("葵", false)), site.as(site.addUser("sensei", true))
	site.addUser("=1+1", false)
	at := aoi.send("echo", partialEcho)
	aoi.result(at).has("score", 50)

	testkit.Write(t, site.Workspace.Root, map[string]string{"cases/echo/2.out": "hello\n"})
	sensei.post("/api/rejudges", object{"problem": "echo"}).is(202).has("submissions", 1)
	aoi.result(at).has("score", 100, "earlier.0.verdict", "WA", "earlier.0.score", 50)

	const header = "\uFEFFstudent,problem,verdict,score,tries,pending,submission\r\n"
	for query, want := range map[string]string{
		"?problem=echo": "'=1+1,echo,,,0,0,\r\n葵,echo,AC,100,1,0,1\r\n",
		"":              "'=1+1,echo,,,0,0,\r\n'=1+1,week/guess,,,0,0,\r\n葵,echo,AC,100,1,0,1\r\n葵,week/guess,,,0,0,\r\n",
	} {
		if got := sensei.get("/api/export.csv" + query).is(200).body; got != header+want {
			t.Errorf("export.csv%s = %q, want %q", query, got, header+want)
		}
	}
	sensei.get("/api/export.csv?problem=ecko").is(404)
}

func TestWithNoDatabaseTheServerSaysSoAndStaysShut(t *testing.T) {
	site := startSite(t, classroom(), onlyQueues)
	if err := site.Store.Close(); err != nil {
		t.Fatal(err)
	}
	if got := site.get("/api/problems/echo").is(503).says("database"); got.header.Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	site.get("/healthz").is(200)
}
