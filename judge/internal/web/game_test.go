package web

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/game"
	"example.com/paizajudge/judge/internal/pipeline"
	"example.com/paizajudge/judge/internal/problem"
)

// watch follows a game until its screen, less stderr, ends with text or, for "", until the game is over.
func (c client) watch(got reply, text string) (reply, string) {
	c.t.Helper()
	for {
		var state gameReply
		if err := json.Unmarshal([]byte(got.body), &state); err != nil || state.ID == "" {
			c.t.Fatalf("%s: no game in %s", got.request, got.body)
		}
		var screen strings.Builder
		for _, part := range state.Screen {
			if part.Kind != "error" {
				screen.WriteString(part.Text)
			}
		}
		if state.Done || text != "" && strings.HasSuffix(screen.String(), text) {
			return got, screen.String()
		}
		got = c.get("/api/games/" + state.ID + "?wait=100&version=" + got.at("version"))
	}
}

func TestAGameIsPlayedALineAtATime(t *testing.T) {
	site := startSite(t, classroom(), onlyQueues)
	got, _ := site.watch(site.post("/api/games", object{"problem": "week/guess", "seed": 42}).is(201), ">>")
	lines := "/api/games/" + got.has("seed", 42, "done", false).at("id") + "/lines"
	site.post(lines, object{"line": "1\n2"}).is(400)
	site.post(lines, object{"line": strings.Repeat("1", game.MaxLineBytes+1)}).is(400)
	site.watch(site.post(lines, object{"line": "１"}), "はずれ\n数字? >>")
	got, screen := site.watch(site.post(lines, object{"line": "2\r\n"}), "")
	if want := "数字? >>１\nはずれ\n数字? >>2\nあたり\n"; screen != want {
		t.Errorf("the screen is %q, want %q", screen, want)
	}
	got.has("verdict", "", "exit_code", 0).says("the secret is 2")
	site.post(lines, object{"line": "3"}).is(409)
}

func TestAGameOfOnesOwnCodeHasLimits(t *testing.T) {
	site := startSite(t, classroom(), onlyQueues)
	for _, row := range []struct{ name, source, verdict string }{
		{"waiting longer than the time limit is no fault", "read -t 2 -r line; exit 0", ""},
		{"an endless loop is stopped", "while :; do :; done", "TLE"},
		{"an endless print loop is stopped", "yes", "OLE"},
		{"a crash is shown", "exit 3", "RE"},
		{"the workspace cannot be read", "cat '" + site.Workspace.Root + "/cases/echo/2.out'", "RE"},
	} {
		t.Run(row.name, func(t *testing.T) {
			c := newClient(t, site.URL)
			got, screen := c.watch(c.post("/api/games", object{"problem": "week/guess", "language": "bash", "source": row.source}), "")
			got.has("verdict", row.verdict)
			if len(screen) > game.MaxScreenBytes {
				t.Errorf("the screen holds %d bytes", len(screen))
			}
		})
	}
}

func TestAGameTellsAStudentNothingHidden(t *testing.T) {
	site := startSite(t, classroom(), onlyQueues)
	aoi, ren := site.as(site.addUser("aoi", false)), site.as(site.addUser("ren", false))
	hidden := aoi.post("/api/games", object{"problem": "week/guess", "seed": hiddenSeed}).is(403)
	if unused := aoi.post("/api/games", object{"problem": "week/guess", "seed": 5}); unused.body != hidden.body {
		t.Errorf("a hidden case's seed can be told from any other: %s, %s", hidden.body, unused.body)
	}
	drawn, _ := aoi.watch(aoi.post("/api/games", object{"problem": "week/guess"}), ">>")
	drawn.showsNoSecret()
	game := "/api/games/" + aoi.post("/api/games", object{"problem": "week/guess", "seed": 13}).is(201).at("id")
	ren.get(game).is(404)
	ren.post(game+"/lines", object{"line": "3"}).is(404)
	ren.call(http.MethodDelete, game, nil).is(404)
	won, _ := aoi.watch(aoi.post(game+"/lines", object{"line": "3"}), "")
	won.says("あたり").showsNoSecret()
	own, _ := aoi.watch(aoi.post("/api/games", object{"problem": "week/guess", "seed": 5, "language": "bash", "source": "mine"}), "")
	own.says(`"text":"main.sh: line 1: mine`)
}

func TestOpenGamesAreBounded(t *testing.T) {
	site := startSite(t, classroom(), onlyQueues)
	var opened []string
	for range game.MaxPerPlayer + 1 {
		opened = append(opened, "/api/games/"+site.post("/api/games", object{"problem": "week/guess"}).is(201).at("id"))
	}
	site.get(opened[0]).is(404)
	site.call(http.MethodDelete, opened[1], nil).is(204)
	site.get(opened[1]).is(404)
	site.get(opened[2]).is(200)
	site.get("/metrics").says("\njudge_games_open 2\n")

	waits := pipeline.Request{Problem: &problem.Problem{}, Command: "read -r line"}
	for player := range int64(game.MaxRunning - 2) {
		if _, err := site.games.Start(t.Context(), game.Options{Request: waits, Player: 100 + player}); err != nil {
			t.Fatal(err)
		}
	}
	site.post("/api/games", object{"problem": "week/guess"}).is(429)
	site.get(opened[2]).is(200)
}
