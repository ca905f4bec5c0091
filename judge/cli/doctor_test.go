//go:build unix

package cli

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"example.com/paizajudge/judge/internal/sandbox"
	"example.com/paizajudge/judge/internal/testkit"
)

const doctorLanguages = `
[[language]]
id = "absent"
extensions = [".absent"]
run = ["no-such-program"]
site = "https://example.com/absent"

[[language]]
id = "mute"
extensions = [".mute"]
run = ["true"]
starter = "prints nothing"
`

func TestDoctor(t *testing.T) {
	testkit.Tool(t, "bash")
	t.Setenv("JUDGE_HOME", testkit.Tree(t, map[string]string{"languages.toml": doctorLanguages}))
	for _, c := range []struct {
		name, id, status, says string
		exit                   int
	}{
		{"a language that works", "bash", "ok", "/bash", 0},
		{"a missing one, with where to get it", "absent", "missing", "https://example.com/absent", 2},
		{"one that does not work, with what it did", "mute", "broken", `but printed ""`, 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			if stdout, _, exit := judgeIn(t, t.TempDir(), "", "doctor", c.id); exit != c.exit || !strings.Contains(stdout, c.says) {
				t.Errorf("exit status %d:\n%s", exit, stdout)
			}
			stdout, _, exit := judgeIn(t, t.TempDir(), "", "doctor", c.id, "--json")
			var got struct {
				OK        bool
				Languages []struct{ ID, Status string }
				Sandbox   struct{ Available bool }
			}
			if err := json.Unmarshal([]byte(stdout), &got); err != nil || exit != c.exit || got.OK != (c.exit == 0) || len(got.Languages) != 1 ||
				got.Languages[0].ID != c.id || got.Languages[0].Status != c.status || got.Sandbox.Available != (sandbox.Probe() == nil) {
				t.Errorf("exit status %d, %v:\n%s", exit, err, stdout)
			}
		})
	}
}

func TestDoctorFindsNoFaultInAMachineWithNoLanguages(t *testing.T) {
	testkit.Judge(t)
	t.Setenv("PATH", t.TempDir())
	if stdout, _, exit := judgeIn(t, t.TempDir(), "", "doctor"); exit != 0 || !strings.Contains(stdout, "swift.org") {
		t.Errorf("exit status %d:\n%s", exit, stdout)
	}
}

func TestCleanEmptiesTheCache(t *testing.T) {
	testkit.Tool(t, "bash")
	cache := t.TempDir()
	t.Setenv("JUDGE_CACHE", cache)
	judgeIn(t, cache, "", "doctor", "bash")
	for _, want := range []string{"Emptied", "already empty"} {
		stdout, _, exit := judgeIn(t, cache, "", "clean")
		if left, _ := os.ReadDir(cache); exit != 0 || len(left) > 0 || !strings.Contains(stdout, want) {
			t.Errorf("exit status %d, leaving %v:\n%s", exit, left, stdout)
		}
	}
}
