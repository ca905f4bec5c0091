package cli

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmdtest"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/paizajudge/judge/internal/report"
	"example.com/paizajudge/judge/internal/testkit"
)

var update = flag.Bool("update", false, "rewrite the transcripts; then read the difference")

func TestMain(m *testing.M) { testkit.Main(m) }

// TestTranscripts runs testdata/*.ct, each in an empty folder with a history of its own. Beside go-cmdtest's commands:
//
//	write FILE WORDS…   makes a file and its folders; \n, \r and \s stand for a newline, a CR and a space
//	sh WORDS…           runs a shell command, in which judge is on PATH
//
// Times, memory, dates and padding vary, so they are masked.
func TestTranscripts(t *testing.T) {
	suite, err := cmdtest.Read("testdata")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Dir(testkit.Judge(t))+string(os.PathListSeparator)+os.Getenv("PATH"))
	suite.Setup = func(string) error {
		t.Setenv("JUDGE_HOME", t.TempDir())
		t.Setenv("JUDGE_LOCALE", "en")
		return nil
	}
	suite.Commands["judge"] = masked(cmdtest.Program(testkit.Judge(t)))
	suite.Commands["sh"] = masked(func(args []string, input string) ([]byte, error) {
		return cmdtest.Program("/bin/sh")([]string{"-c", strings.Join(args, " ")}, input)
	})
	suite.Commands["write"] = func(args []string, _ string) ([]byte, error) {
		text := strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\r`, "\r", `\s`, " ").Replace(strings.Join(args[1:], " "))
		testkit.Write(t, ".", map[string]string{args[0]: text})
		return nil, nil
	}
	suite.Run(t, *update)
}

func masked(command cmdtest.CommandFunc) cmdtest.CommandFunc {
	varying := regexp.MustCompile(` *\b\d[\d.,]* ?(ms|s|KB|MB|秒)( |$|\b)|\d{4}-\d\d-\d\d[ T][\d:]+`)
	measured := regexp.MustCompile(`("(?:time_ms|memory_kb)": ?)[\d.]+`)
	return func(args []string, input string) ([]byte, error) {
		output, err := command(args, input)
		return measured.ReplaceAll(varying.ReplaceAll(output, []byte(" #$2")), []byte("$1#")), err
	}
}

// judgeIn runs the judge in a folder, and keeps its streams apart and exact.
func judgeIn(t *testing.T, dir, stdin string, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errOut bytes.Buffer
	cmd := exec.CommandContext(t.Context(), testkit.Judge(t), args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, strings.NewReader(stdin), &out, &errOut
	err := cmd.Run()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), errOut.String(), cmd.ProcessState.ExitCode()
}

func TestEveryCommandAndFlagHasHelpInBothLanguages(t *testing.T) {
	key := regexp.MustCompile(`\(\)$|^$`)
	for _, locale := range []report.Locale{report.English, report.Japanese} {
		a := &app{locale: locale}
		root := a.root()
		a.word(root)
		walk(root, func(cmd *cobra.Command) {
			if key.MatchString(cmd.Short) {
				t.Errorf("%s: %s has no words: %q", locale, cmd.CommandPath(), cmd.Short)
			}
			cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
				if key.MatchString(flag.Usage) {
					t.Errorf("%s: %s --%s has no words: %q", locale, cmd.CommandPath(), flag.Name, flag.Usage)
				}
			})
		})
	}
}
