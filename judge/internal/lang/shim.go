package lang

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"example.com/paizajudge/judge/internal/phrase"
)

// behindShim returns the program that a version manager's shim (pyenv, rbenv, rustup, asdf, mise…) would run, or
// path itself if it is no shim. A shim costs up to 100 ms a run and needs the home folder, so answers never go through
// one. It is asked once, and asked again when anything that it could go by has changed.
func behindShim(ctx context.Context, name, path string) (string, error) {
	question := builtInTable().Locate[name]
	if question == nil {
		return path, nil
	}
	managed := isManaged(path)
	if !managed && !isWrapper(path) {
		return path, nil
	}
	c, err := openCache()
	if err != nil || !managed { // there is no telling what any other script goes by, so it is asked every time
		return ask(ctx, path, question)
	}
	key := keyOf("shim", path, question, shimSettings(path))
	if e := c.find(key); e != nil {
		defer e.close()
		return e.Text, nil
	}
	program, err := ask(ctx, path, question)
	if err != nil {
		return "", err
	}
	// Remembering is optional: a cache that cannot be written is reported by the build.
	if e, err := c.create(key); err == nil {
		defer e.close()
		_ = e.publish(manifest{Text: program, Stamps: []stamp{stampOf(program)}})
	}
	return program, nil
}

func isManaged(path string) bool {
	dir := filepath.Dir(path)
	return filepath.Base(dir) == "shims" || runtime.GOOS == "darwin" && dir == "/usr/bin" ||
		slices.Contains([]string{"rustup", "volta-shim"}, linkedName(path)) ||
		stem(filepath.Base(path)) == "rustc" && exists(filepath.Join(dir, "rustup"+executableSuffix()))
}

func linkedName(path string) string {
	target, _ := os.Readlink(path)
	return filepath.Base(target)
}

func isWrapper(path string) bool {
	if linkedName(path) == "snap" {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var start [2]byte
	_, _ = io.ReadFull(file, start[:])
	return string(start[:]) == "#!"
}

// shimSettings gathers all that a shim may choose by: the environment, the current folder, version files from there
// upward, and the version manager's own files.
func shimSettings(path string) []any {
	env := filter(os.Environ(), func(v string) bool {
		return !slices.ContainsFunc([]string{"JUDGE_", "_=", "OLDPWD=", "SHLVL=", "MAKE", "MFLAGS=", "LANG=", "LC_"},
			func(prefix string) bool { return strings.HasPrefix(v, prefix) })
	})
	slices.Sort(env)
	own, _ := os.UserHomeDir()
	current, _ := os.Getwd()
	manager := filepath.Dir(filepath.Dir(path))
	watched := []string{path, filepath.Join(own, ".rustup", "settings.toml"), filepath.Join(os.Getenv("RUSTUP_HOME"), "settings.toml"),
		filepath.Join(own, ".tool-versions"), filepath.Join(own, ".config", "mise", "config.toml"), filepath.Join(own, ".config", "go", "env"),
		"/var/db/xcode_select_link", "/Library/Java/JavaVirtualMachines"}
	for _, name := range []string{"version", "versions", "global", "default", "installs", "alias/default", "tools/user/platform.json"} {
		watched = append(watched, filepath.Join(manager, name))
	}
	for dir, last := current, ""; dir != last; dir, last = filepath.Dir(dir), dir {
		for _, name := range []string{".python-version", ".ruby-version", ".node-version", ".nvmrc", ".php-version", ".perl-version",
			".java-version", ".go-version", ".tool-versions", "rust-toolchain", "rust-toolchain.toml", "mise.toml", ".mise.toml", "package.json", "go.mod"} {
			watched = append(watched, filepath.Join(dir, name))
		}
	}
	var stamps []stamp
	for _, name := range watched {
		if s := stampOf(name); s.Changed != 0 {
			stamps = append(stamps, s)
		}
	}
	return []any{env, current, stamps}
}

// ask runs a shim so that the program behind it prints its own path, or the folder that it is installed in.
func ask(ctx context.Context, path string, question []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, question...)
	cmd.Env, cmd.WaitDelay = append(os.Environ(), "RUSTUP_AUTO_INSTALL=0"), time.Second
	output, err := cmd.CombinedOutput()
	said := strings.TrimSpace(string(output))
	if err != nil {
		return "", phrase.Error("lang:shim", path, err, said[:min(len(said), 500)])
	}
	for line := range strings.Lines(said) {
		line = strings.TrimPrefix(strings.TrimSpace(line), "java.home = ")
		for _, program := range []string{filepath.Join(line, "bin", filepath.Base(path)), line} {
			if info, err := os.Stat(program); err == nil && filepath.IsAbs(program) && info.Mode().IsRegular() {
				return program, nil
			}
		}
	}
	return path, nil
}

func executableSuffix() string {
	if runtime.GOOS == "windows" {
		return ".exe"
	}
	return ""
}
