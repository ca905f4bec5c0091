package sandbox

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"example.com/paizajudge/judge/internal/testkit"
)

var roomy = Limits{Time: 20 * time.Second, Memory: 256 << 20, Output: 64 << 20}

// publicDir is a temporary folder that nobody can read too.
func publicDir(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Dir(dir)} {
		if err := os.Chmod(path, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// specimen builds testdata/specimen.c, whose first argument picks what it does.
func specimen(t *testing.T) string {
	t.Helper()
	if built := os.Getenv("SPECIMEN"); built != "" {
		return built
	}
	path := filepath.Join(publicDir(t), "specimen")
	if log, err := exec.Command(testkit.Tool(t, "gcc"), "-O0", "-static", "-pthread", "-o", path, "testdata/specimen.c").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	return path
}

func start(t *testing.T, config Config) *Box {
	t.Helper()
	if config.Isolate && Probe() != nil {
		testkit.Missing(t, Probe())
	}
	box, err := Start(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := box.Close(); err != nil {
			t.Error(err)
		}
	})
	return box
}

func run(t *testing.T, box *Box, limits Limits, input string, args ...string) (Outcome, string) {
	t.Helper()
	var out bytes.Buffer
	outcome, err := box.Run(t.Context(), Command{
		Args: args, Env: []string{"PATH=/usr/bin:/bin"}, Stdin: strings.NewReader(input), Stdout: &out, Stderr: &out, Limits: limits,
	})
	if err != nil {
		t.Fatal(err)
	}
	if left := descendants(int(box.spawner.Load())); len(left) > 0 {
		t.Errorf("processes outlived the run: %v", left)
	}
	return outcome, out.String()
}

func sh(script string) []string { return []string{"/bin/sh", "-c", script} }

func bothWays(t *testing.T, test func(*testing.T, *Box, string)) {
	t.Helper()
	program := specimen(t)
	for _, isolate := range []bool{false, true} {
		t.Run(fmt.Sprint("isolated=", isolate), func(t *testing.T) {
			test(t, start(t, Config{Isolate: isolate, ReadOnly: []string{program}}), program)
		})
	}
}

func TestFacts(t *testing.T) {
	bothWays(t, func(t *testing.T, box *Box, program string) {
		short := Limits{Time: 150 * time.Millisecond}
		small := Limits{Time: roomy.Time, Memory: 32 << 20, Output: 1 << 20}
		for _, row := range []struct {
			name, input, output string
			args                []string
			limits              Limits
			want                Outcome
		}{
			{name: "a loop that reads to end of file gets it", args: sh("cat"), input: "a\nb", output: "a\nb"},
			{name: "input that is never read does no harm", args: sh("echo ok"), input: strings.Repeat("x", 1<<20), output: "ok\n"},
			{name: "one byte more than a pipe holds does not stall", args: sh("cat"), input: strings.Repeat("y", 65537), output: strings.Repeat("y", 65537)},
			{name: "the streams open by name", args: sh("cat /dev/stdin >/dev/stdout; echo e >/dev/stderr"), input: "i\n", output: "i\ne\n"},
			{name: "the environment is the given one alone", args: []string{"/usr/bin/env"}, output: "PATH=/usr/bin:/bin\n"},
			{name: "only the three streams are open", args: []string{program, "fds"}, output: "3\n"},
			{name: "a null dereference is SIGSEGV", args: []string{program, "null"}, want: Outcome{ExitCode: 139, Signal: "SIGSEGV"}},
			{name: "exit 139 is no signal", args: sh("exit 139"), want: Outcome{ExitCode: 139}},
			{name: "abort is SIGABRT", args: []string{program, "abort"}, want: Outcome{ExitCode: 134, Signal: "SIGABRT"}},
			{name: "a script can end itself with SIGTERM", args: sh("kill -TERM $$"), want: Outcome{ExitCode: 143, Signal: "SIGTERM"}},
			{name: "a child that holds stdout does not stall the run", args: sh("sleep 60 & echo ok"), output: "ok\n"},
			{name: "a child in a session of its own is gone too", args: []string{program, "daemon"}, output: "ok\n"},
			{name: "recursion may use all the memory", args: []string{program, "recurse", "1000000"}, output: "ok\n"},
			{name: "a program that leaves its output non-blocking", args: []string{program, "nonblock"}, output: "0\n"},
			{name: "does not pass that on", args: []string{program, "nonblock"}, output: "0\n"},
			{name: "a file left in the working folder", args: sh("echo x >left; ls"), output: "left\n"},
			{name: "is gone, and a folder that gets locked", args: sh("ls -A; chmod 0 .")},
			{name: "is open again", args: sh("echo x >new; ls"), output: "new\n"},
			{name: "a spin is out of time", args: []string{program, "spin"}, limits: short, want: Outcome{Exceeded: Time}},
			{name: "a spin is out of CPU time", args: []string{program, "spin"}, limits: Limits{CPU: short.Time}, want: Outcome{Exceeded: Time}},
			{name: "a sleep takes no CPU time", args: sh("sleep 0.3"), limits: Limits{CPU: short.Time}},
			{name: "a sleep is out of time", args: sh("sleep 60 & wait"), limits: short, want: Outcome{Exceeded: Time}},
			{name: "a program that stops itself is out of time", args: sh("kill -STOP $$"), limits: short, want: Outcome{Exceeded: Time}},
			{name: "an endless print is out of output", args: sh("yes"), limits: small, want: Outcome{Exceeded: Output}},
			{name: "memory counts though the run is short", args: []string{program, "touch", "40"}, limits: small, want: Outcome{Exceeded: Memory}},
			{name: "endless recursion is out of memory", args: []string{program, "recurse", "-1"}, limits: small, want: Outcome{Exceeded: Memory}},
			{name: "the memory of processes adds up", args: []string{program, "apart", "20"}, limits: small, want: Outcome{Exceeded: Memory}},
			{name: "memory is watched after the main thread has left", args: []string{program, "leave", "40"}, limits: small, want: Outcome{Exceeded: Memory}},
			{name: "with no memory limit, recursion goes deep too", args: []string{program, "recurse", "1000000"}, limits: Limits{Time: roomy.Time}, output: "ok\n"},
			{name: "memory that processes share counts once", args: []string{program, "shared", "20"}, limits: small, output: "ok\n"},
			{name: "address space is not memory", args: []string{program, "reserve"}, limits: small, output: "ok\n"},
		} {
			if row.limits == (Limits{}) {
				row.limits = roomy
			}
			got, output := run(t, box, row.limits, row.input, row.args...)
			switch {
			case got.Exceeded != row.want.Exceeded:
				t.Errorf("%s: %+v, want %+v", row.name, got, row.want)
			case got.Exceeded == Time && got.Time <= row.limits.Time, got.Exceeded == Memory && got.Memory <= row.limits.Memory:
				t.Errorf("%s: %+v does not show what decided", row.name, got)
			case got.Exceeded == "" && (got.ExitCode != row.want.ExitCode || got.Signal != row.want.Signal || output != row.output):
				t.Errorf("%s: %+v and %.80q, want %+v and %.80q", row.name, got, output, row.want, row.output)
			}
		}
	})
}

func TestMemoryIsTheProgramsOwn(t *testing.T) {
	ballast := bytes.Repeat([]byte{1}, 200<<20)
	bothWays(t, func(t *testing.T, box *Box, program string) {
		if got, _ := run(t, box, roomy, "", program, "touch", "0"); got.Memory <= 0 || got.Memory > 2<<20 {
			t.Errorf("a tiny program took %d KB", got.Memory>>10)
		}
		if got, _ := run(t, box, roomy, "", program, "touch", "10"); got.Memory < 9<<20 || got.Memory > 13<<20 {
			t.Errorf("a program of 10 MB took %d KB", got.Memory>>10)
		}
	})
	runtime.KeepAlive(ballast)
}

func TestAProgramThatCannotStartIsAnError(t *testing.T) {
	bothWays(t, func(t *testing.T, box *Box, _ string) {
		if got, err := box.Run(t.Context(), Command{Args: []string{"/no/such/program"}}); err == nil {
			t.Errorf("got %+v", got)
		}
		if _, output := run(t, box, roomy, "", sh("echo ok")...); output != "ok\n" {
			t.Errorf("the box then printed %q", output)
		}
	})
}

type writerFunc func([]byte)

func (f writerFunc) Write(data []byte) (int, error) { f(data); return len(data), nil }

func TestASlowReaderIsNotChargedToTheProgram(t *testing.T) {
	program, limit := specimen(t), 500*time.Millisecond
	for name, pause := range map[string]func(piece int) time.Duration{
		"one that is always slow":    func(int) time.Duration { return limit / 20 },
		"one that is once suspended": func(piece int) time.Duration { return 2 * limit * time.Duration(max(0, 1-piece)) },
	} {
		pieces := 0
		got, err := start(t, Config{}).Run(t.Context(), Command{
			Args: []string{program, "print", "1500"}, Limits: Limits{Time: limit}, // writes that fill no page
			Stdout: writerFunc(func([]byte) { time.Sleep(pause(pieces)); pieces++ }),
		})
		if err != nil || !got.Clean() {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestChildrenAreFoundWithoutTheKernelsLists(t *testing.T) {
	box := start(t, Config{})
	var scanned []int64
	var listed []process
	_, err := box.Run(t.Context(), Command{Args: sh("echo; exec /bin/sleep 60"), Limits: Limits{Time: time.Minute, Output: 1}, Stdout: writerFunc(func([]byte) {
		spawner := int(box.spawner.Load())
		scanned, listed = scannedChildren()(spawner, spawner), descendants(spawner)
		_ = syscall.Kill(listed[0].pid, syscall.SIGKILL)
	})})
	if err != nil || len(scanned) != 1 || int(scanned[0]) != listed[0].pid {
		t.Errorf("scanned %v, listed %v, %v", scanned, listed, err)
	}
}

func TestANamedPipeKeepsItsMode(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	_, err = start(t, Config{}).Run(t.Context(), Command{Args: sh("echo"), Stdout: pipe})
	if info, _ := pipe.Stat(); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("%v, %v", info.Mode(), err)
	}
}

func TestCancellingStopsTheRun(t *testing.T) {
	bothWays(t, func(t *testing.T, box *Box, _ string) {
		ctx, cancel := context.WithCancel(t.Context())
		var running []process
		_, err := box.Run(ctx, Command{Args: sh("/bin/sleep 60 & echo; wait"), Stdout: writerFunc(func([]byte) {
			running = descendants(int(box.spawner.Load()))
			cancel()
		})})
		if err == nil || len(running) != 2 {
			t.Fatalf("got %v, with %v running", err, running)
		}
		for _, p := range running {
			if syscall.Kill(p.pid, 0) == nil {
				t.Errorf("process %d lives on", p.pid)
			}
		}
	})
}

func TestACrowdNeverTakesTheVerdict(t *testing.T) {
	program := specimen(t)
	var crowd sync.WaitGroup
	for range min(4*runtime.NumCPU(), 32) {
		box := start(t, Config{})
		crowd.Go(func() {
			got, err := box.Run(t.Context(), Command{
				Args: []string{program, "work", "150"}, Limits: Limits{Time: 300 * time.Millisecond}, Crowded: func() bool { return true },
			})
			if err != nil || !got.Clean() && !got.Doubtful {
				t.Errorf("half the limit's work gave %+v, %v", got, err)
			}
		})
	}
	crowd.Wait()
}

func TestIsolation(t *testing.T) {
	program, dir := specimen(t), publicDir(t)
	testkit.Write(t, dir, map[string]string{
		"outside": "secret", "shown/file": "shown\n", "shown/cases/1.out": "secret", "shown/cases/tool/file": "tool\n", "kept/old": "",
		"shown/\x90\x52/1.out": "secret",
	})
	if err := os.Symlink("shown", dir+"/link"); err != nil {
		t.Fatal(err)
	}
	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer tcp.Close()
	abstract := fmt.Sprint("judge-test-", os.Getpid())
	local, err := net.Listen("unix", "@"+abstract)
	if err != nil {
		t.Fatal(err)
	}
	defer local.Close()
	bystander := exec.Command("sleep", "600")
	if err := bystander.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = bystander.Process.Kill(), bystander.Wait() }()

	open := start(t, Config{})
	box := start(t, Config{
		Isolate: true, Scratch: 4 << 20, ReadOnly: []string{program, dir + "/link", dir + "/shown/cases/tool", "/missing"},
		Hidden: []string{dir + "/shown/cases", dir + "/shown/\x90\x52"}, Writable: []string{dir + "/kept"},
	})
	// Each of these works outside the sandbox, so its failure inside is the guard's doing.
	for name, args := range map[string][]string{
		"read a file outside":         sh("cat " + dir + "/outside"),
		"read a hidden folder":        sh("cat " + dir + "/shown/cases/1.out"),
		"read one named in Shift_JIS": sh("cat " + dir + "/shown/\x90\x52/1.out"),
		"write to a shown folder":     sh("touch " + dir + "/shown/new"),
		"connect to a listener":       {program, "tcp", fmt.Sprint(tcp.Addr().(*net.TCPAddr).Port)},
		"connect to a Unix socket":    {program, "unix", abstract},
		"signal another process":      sh(fmt.Sprint("kill -0 ", bystander.Process.Pid)),
		"see another process":         sh(fmt.Sprint("ls /proc/", bystander.Process.Pid)),
		"fill the working folder":     sh("for f in a b c; do head -c 2000000 /dev/zero >$f || exit; done"),
		"start many processes":        {program, "forks", fmt.Sprint(maxTasks() + 1)},
		"open many files":             {program, "files", fmt.Sprint(maxOpenFiles + 1)},
		"hide memory in a file":       {program, "memfd"},
	} {
		if got, output := run(t, open, roomy, "", args...); !got.Clean() {
			t.Errorf("with no sandbox, could not %s: %+v %s", name, got, output)
		}
		if got, output := run(t, box, roomy, "", args...); got.ExitCode == 0 || got.Exceeded != "" {
			t.Errorf("in the sandbox, trying to %s gave %+v %s", name, got, output)
		}
	}
	for _, row := range [][3]string{
		{"a view shows, through its link too", "cat " + dir + "/link/file " + dir + "/shown/cases/tool/file", "shown\ntool\n"},
		{"a program is nobody, with no privilege", "id -un; grep CapEff /proc/self/status", "nobody\nCapEff:\t0000000000000000\n"},
		{"the spawner cannot be ended or read", "kill -9 1; kill -STOP 1; cat /proc/1/environ 2>/dev/null; echo alive", "alive\n"},
		{"there is no new user namespace", "unshare -U true 2>/dev/null || echo refused", "refused\n"},
		{"the input cannot be changed", "(echo x >/dev/stdin) 2>/dev/null || echo refused", "refused\n"},
		{"the root is read-only", "touch /new 2>/dev/null || echo refused", "refused\n"},
		{"the host's files are gone", "ls -A " + hostRoot, ""},
		{"temporary folders can be written", "touch /tmp/left /dev/shm/left " + dir + "/kept/new", ""},
		{"and are empty for the next run", "ls /tmp/left /dev/shm/left 2>/dev/null; ls " + dir + "/kept", "new\nold\n"},
	} {
		if _, output := run(t, box, roomy, "input", sh(row[1])...); output != row[2] {
			t.Errorf("%s: got %q, want %q", row[0], output, row[2])
		}
	}
}

// Root's programs become nobody, and an ordinary user's stay that user, so the guards are tried both ways.
func TestAsAnOrdinaryUser(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("the other tests already ran as an ordinary user")
	}
	dir := publicDir(t)
	binary, err := os.ReadFile("/proc/self/exe")
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(dir+"/tests", binary, 0o755); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(dir+"/tests", "-test.v", "-test.run=Facts|Memory|Isolation|Cancelling")
	cmd.Dir, cmd.Env = dir, []string{"PATH=/usr/bin:/bin", "CI=" + os.Getenv("CI"), "SPECIMEN=" + specimen(t)}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 54321, Gid: 54321}}
	if log, err := cmd.CombinedOutput(); err != nil || !bytes.Contains(log, []byte("TestIsolation")) {
		t.Errorf("%v\n%s", err, log)
	}
}
