package cli

import (
	"bufio"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"example.com/paizajudge/judge/internal/builtin"
	"example.com/paizajudge/judge/internal/testkit"
)

var doubling = map[string]string{"cases/double/1.in": "21\n", "cases/double/1.out": "42\n"}

func TestJSONIsAloneOnStdoutAndJUnitIsWritten(t *testing.T) {
	dir := testkit.Tree(t, doubling)
	testkit.Write(t, dir, map[string]string{
		"solutions/double/main.sh": "echo noise >&2; echo '42 '", "cases/double/notes.doc": "", "cases/idle/1.in": "", "cases/idle/1.out": "",
	})
	stdout, _, status := judgeIn(t, filepath.Join(dir, "cases"), "", "test", "--json", "-v", "--junit", "../report.xml")
	var document struct {
		OK       bool
		Skipped  []string
		Problems []struct {
			Problem, Verdict string
			Cases            []struct {
				Line int
				Hint string
			}
		}
	}
	if err := json.Unmarshal([]byte(stdout), &document); err != nil || status != 1 {
		t.Fatalf("status %d, %v:\n%s", status, err, stdout)
	}
	if got := fmt.Sprint(document); got != "{false [idle] [{double WA [{1 trailing-space}]}]}" {
		t.Errorf("got %s", got)
	}
	var suites struct {
		Failures int `xml:"failures,attr"`
	}
	junit, _ := os.ReadFile(filepath.Join(dir, "report.xml"))
	if err := xml.Unmarshal(junit, &suites); err != nil || suites.Failures != 1 {
		t.Errorf("%v:\n%s", err, junit)
	}
}

func TestRunPassesOnTheSeedAndTheStatus(t *testing.T) {
	dir := testkit.Tree(t, doubling)
	testkit.Write(t, dir, map[string]string{"solutions/double/main.sh": `read n; echo "$n ${JUDGE_SEED-none}"; exit 7`, "cases/double/1.seed": "3"})
	for _, row := range []struct{ variable, flags, want string }{
		{"", "", "typed none\n"},
		{"5", "", "typed 5\n"},
		{"5", "--seed 6", "typed 6\n"},
		{"5", "--case 1", "21 3\n"},
		{"", "--case 1 --seed 0", "21 0\n"},
		{"5", "--sandbox auto", "typed 5\n"},
	} {
		t.Setenv("JUDGE_SEED", row.variable)
		if stdout, stderr, status := judgeIn(t, dir, "typed\n", strings.Fields("run double "+row.flags)...); stdout != row.want || status != 7 {
			t.Errorf("%+v: got %q, status %d; %s", row, stdout, status, stderr)
		}
	}
}

// readUntil reads up to and including a text.
func readUntil(t *testing.T, from *bufio.Reader, text string) string {
	t.Helper()
	var read []byte
	for !strings.HasSuffix(string(read), text) {
		b, err := from.ReadByte()
		if err != nil {
			t.Fatalf("%v before %q, after:\n%s", err, text, read)
		}
		read = append(read, b)
	}
	return string(read)
}

// onTerminal starts the judge on a pty, and kills it if it is still there after two minutes.
func onTerminal(t *testing.T, dir string, args ...string) (*exec.Cmd, *os.File) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testkit.Judge(t), args...)
	cmd.Dir = dir
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 24, Cols: 80})
	if err != nil {
		t.Fatal(err)
	}
	limit := time.AfterFunc(2*time.Minute, func() { _ = cmd.Process.Kill() })
	t.Cleanup(func() {
		limit.Stop()
		_ = terminal.Close()
	})
	return cmd, terminal
}

func TestAPersonCanPlayNinja(t *testing.T) {
	want, err := fs.ReadFile(builtin.FS(), "cases/ninja/sample-2.screen")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	judgeIn(t, dir, "2\n", "run", "ninja") // built, so that no progress line is drawn
	cmd, terminal := onTerminal(t, dir, "run", "ninja", "--seed", "63")
	screen, got := bufio.NewReader(terminal), ""
	for _, key := range "111112" {
		got += readUntil(t, screen, ">>")
		fmt.Fprintf(terminal, "%c\n", key)
	}
	rest, _ := io.ReadAll(screen)
	got = strings.ReplaceAll(got+string(rest), "\r\n", "\n")
	if err := cmd.Wait(); err != nil || got != string(want) {
		t.Errorf("%v, and the screen:\n%s", cmd.ProcessState, got)
	}
}

func TestWatchJudgesEachSave(t *testing.T) {
	dir := testkit.Tree(t, doubling)
	testkit.Write(t, dir, map[string]string{"answer.sh": "echo 41"})
	cmd, terminal := onTerminal(t, dir, "test", "double", "--solution", "answer.sh", "--watch")
	screen := bufio.NewReader(terminal)
	expect := func(text string) {
		t.Helper()
		readUntil(t, screen, text)
		readUntil(t, screen, "Watching")
	}
	expect("0/1")
	testkit.Write(t, dir, map[string]string{".answer.tmp": "echo 42"}) // as an editor saves
	if err := os.Rename(dir+"/.answer.tmp", dir+"/answer.sh"); err != nil {
		t.Fatal(err)
	}
	expect("1/1")
	testkit.Write(t, dir, map[string]string{"cases/double/problem.toml": "time_limt = 1"})
	expect("time_limt")
	testkit.Write(t, dir, map[string]string{"cases/double/problem.toml": "", "cases/double/2/input.txt": "", "cases/double/2/output.txt": "0"})
	expect("1/2")
	fmt.Fprint(terminal, "\x03")
	_ = cmd.Wait()
	if cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("Ctrl-C gave %v", cmd.ProcessState)
	}
}

func TestASignalLeavesNothingBehind(t *testing.T) {
	for command, signal := range map[string]syscall.Signal{
		"test --time-limit 10m": syscall.SIGINT, "test --time-limit 11m": syscall.SIGTERM, "test --time-limit 12m": syscall.SIGKILL,
		"run double": syscall.SIGTERM,
	} {
		t.Run(command+" "+signal.String(), func(t *testing.T) {
			dir, temporary := testkit.Tree(t, doubling), t.TempDir()
			alive := filepath.Join(dir, "alive")
			if err := syscall.Mkfifo(alive, 0o600); err != nil {
				t.Fatal(err)
			}
			// Every process of the answer holds the pipe, so it ends when the last of them does.
			testkit.Write(t, dir, map[string]string{
				"solutions/double/main.sh": "exec >" + alive + "; touch file; setsid sleep 600 & echo started; while :; do :; done",
			})
			cmd := exec.CommandContext(t.Context(), testkit.Judge(t), strings.Fields(command)...)
			cmd.Dir, cmd.Env = dir, append(os.Environ(), "TMPDIR="+temporary)
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			pipe, err := os.Open(alive)
			if err != nil {
				t.Fatal(err)
			}
			defer pipe.Close()
			_ = pipe.SetReadDeadline(time.Now().Add(time.Minute))
			readUntil(t, bufio.NewReader(pipe), "started\n")
			_ = cmd.Process.Signal(signal)
			_ = cmd.Wait()
			if _, err := io.ReadAll(pipe); err != nil {
				t.Errorf("the answer lives on: %v", err)
			}
			if left, _ := os.ReadDir(temporary); signal != syscall.SIGKILL && (len(left) > 0 || cmd.ProcessState.ExitCode() != 130) {
				t.Errorf("%v, and left %v", cmd.ProcessState, left)
			}
		})
	}
}

func TestAReaderThatLeavesStopsTheJudgeQuietly(t *testing.T) {
	dir := testkit.Tree(t, doubling)
	testkit.Write(t, dir, map[string]string{"cases/double/2.in": "600\n", "cases/double/2.out": "42\n"})
	reader, stdout, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer stdout.Close()
	_ = reader.Close()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), testkit.Judge(t), "test", "-v", "--time-limit", "1m", "-c", "read n; [ $n = 21 ] || sleep $n; echo 42")
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, stdout, &stderr
	_ = cmd.Run()
	if cmd.ProcessState.ExitCode() != 130 || stderr.Len() > 0 {
		t.Errorf("%v, and on stderr: %s", cmd.ProcessState, &stderr)
	}
}

func TestCompletionOffersProblemsAndModes(t *testing.T) {
	for typed, want := range map[string]string{"show ni": "ninja\n", "test --sandbox o": "off\n", "te": "test\tBuild each", "test -l p": "python3\t"} {
		if stdout, _, _ := judgeIn(t, t.TempDir(), "", strings.Fields("__complete "+typed)...); !strings.Contains(stdout, want) {
			t.Errorf("%s: got %q", typed, stdout)
		}
	}
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		if stdout, _, status := judgeIn(t, t.TempDir(), "", "completion", shell); status != 0 || !strings.Contains(stdout, "__complete") {
			t.Errorf("%s: status %d", shell, status)
		}
	}
}
