package lang

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"example.com/paizajudge/judge/internal/phrase"
)

// A toolchain is a language's programs as they were found on this machine.
type toolchain struct {
	paths   map[string]string // by the name that the language's commands use
	stamps  []stamp           // of those programs, standing for their versions
	folders []string          // theirs, for PATH
	shown   []string          // what a sandbox must show for them to run
}

// Installed returns nil, or the error that says how to install the language.
func (l *Language) Installed() error {
	_, err := l.toolchain(context.Background())
	return err
}

// programs lists what the language needs: the first word of each command, and its other needs.
func (l *Language) programs() (names []string) {
	for _, command := range append(slices.Clone(l.Build), l.Run) {
		names = append(names, command[0])
	}
	return filter(append(slices.Clone(l.Needs), names...), func(name string) bool { return !strings.HasPrefix(name, "{") })
}

// toolchain looks afresh each time, which costs a few stat calls: a server must notice an upgrade.
func (l *Language) toolchain(ctx context.Context) (toolchain, error) {
	t := toolchain{paths: map[string]string{}}
	for _, names := range l.programs() {
		if t.paths[names] != "" {
			continue
		}
		path, err := l.find(ctx, names)
		if err != nil {
			return t, err
		}
		if javac := t.paths["javac"]; names == "java" && javac != "" {
			path = beside(javac, path) // an older Java could not load the classes, and every answer would be RE
		}
		path, root := place(path)
		t.paths[names] = path
		t.stamps = append(t.stamps, stampOf(path))
		t.folders = append(t.folders, filepath.Dir(path))
		t.shown = append(t.shown, root...)
	}
	for _, glob := range l.Show {
		matches, _ := filepath.Glob(glob)
		t.shown = append(t.shown, matches...)
	}
	slices.Sort(t.shown)
	t.shown = slices.Compact(t.shown)
	return t, nil
}

// beside returns the program of the same name as other that was installed with the first, or else other.
func beside(first, other string) string {
	chain := linksOf(first)
	if sibling := filepath.Join(filepath.Dir(chain[len(chain)-1]), filepath.Base(other)); exists(sibling) {
		return sibling
	}
	return other
}

// find returns the first of names, which "|" separates, that is on PATH and is more than an empty shim.
func (l *Language) find(ctx context.Context, names string) (string, error) {
	var broken error
	for name := range strings.SplitSeq(names, "|") {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		if path, broken = behindShim(ctx, name, path); broken == nil {
			return path, nil
		}
	}
	first, _, _ := strings.Cut(names, "|")
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case broken != nil:
		return "", phrase.Error("lang:broken", l.Name, l.howToInstall(), broken)
	}
	return "", phrase.Error("lang:missing", l.Name, first, l.howToInstall())
}

// Installation is the shortest way to get the language on this machine: a command, or else an address.
func (l *Language) Installation() string {
	if l.Apt != "" && exists("/etc/debian_version") {
		return "sudo apt install " + l.Apt
	}
	return l.Site
}

func (l *Language) howToInstall() phrase.Phrase {
	switch {
	case l.Apt != "" && l.Site != "" && runtime.GOOS == "linux":
		return phrase.New("lang:install-apt", l.Apt, l.Site)
	case l.Site != "":
		return phrase.New("lang:install-site", l.Site)
	}
	return phrase.New("lang:install")
}

// place returns the path to run a program by, and what must be shown for that. Some programs go by the name that they
// were called (clang++ is a link to clang), so the path keeps as much of the chain of links as a sandbox will show.
func place(found string) (path string, shown []string) {
	chain := linksOf(found)
	target := chain[len(chain)-1]
	shown = installationOf(target)
	// An outer installation may hold the inner one, and its libraries: conda's Java is in PREFIX/lib/jvm.
	for _, link := range chain {
		if outer := installationOf(link); within(target, outer) {
			shown = outer
			break
		}
	}
	// A Python virtual environment is a link to another Python, with packages of its own.
	if prefix := filepath.Dir(filepath.Dir(chain[0])); exists(filepath.Join(prefix, "pyvenv.cfg")) {
		shown = append(shown, prefix)
	}
	path = target
	for _, link := range slices.Backward(chain) {
		if !isSystem(link) && !within(link, shown) {
			break
		}
		path = link
	}
	return path, shown
}

// linksOf lists each step from a path to the file that it names, with the links in their folders resolved.
func linksOf(path string) (chain []string) {
	for range 40 {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(dir, filepath.Base(path))
		}
		chain = append(chain, path)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return chain
}

// installationOf returns the folder that a program was installed as: PREFIX for PREFIX/bin/program. Where that would
// be the home folder or another that holds the user's own files, it is just the program and its libraries.
func installationOf(program string) []string {
	if isSystem(program) {
		return nil
	}
	for _, store := range []string{"/nix/store", "/home/linuxbrew/.linuxbrew"} {
		if within(program, []string{store}) {
			return []string{store}
		}
	}
	if above, _, ok := strings.Cut(program, "/node_modules/"); ok {
		return []string{above + "/node_modules"} // an npm package needs those beside it
	}
	prefix := filepath.Dir(filepath.Dir(program))
	libraries := filter([]string{filepath.Join(prefix, "lib"), filepath.Join(prefix, "libexec")}, exists)
	if len(libraries) == 0 || filepath.Base(filepath.Dir(program)) != "bin" {
		return []string{program}
	}
	own, _ := os.UserHomeDir()
	own, _ = filepath.EvalSymlinks(own)
	if prefix == filepath.Dir(prefix) || filepath.Base(prefix) == ".local" || within(own, []string{prefix}) {
		return append(libraries, program)
	}
	return []string{prefix}
}

// isSystem reports whether every sandbox shows the path.
func isSystem(path string) bool {
	return within(path, []string{"/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives"})
}

func within(path string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		return path == folder || strings.HasPrefix(path, folder+string(filepath.Separator))
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// environment is what a compiler or an answer starts with, before the language's own variables are added.
func (t toolchain) environment(isolated bool) []string {
	folders, locale := slices.Compact(slices.Clone(t.folders)), "C.UTF-8"
	if runtime.GOOS == "darwin" {
		locale = "en_US.UTF-8"
	}
	env := []string{"LANG=" + locale}
	if i := slices.IndexFunc(t.shown, func(dir string) bool { return exists(filepath.Join(dir, "conda-meta")) }); i >= 0 {
		env = append(env, "CONDA_PREFIX="+t.shown[i]) // some of conda's launchers find their files by it
	}
	if isolated {
		return append(env, "HOME=/tmp", "PATH="+strings.Join(append(folders, "/usr/local/bin", "/usr/bin", "/bin"), ":"))
	}
	folders = append(folders, filepath.SplitList(os.Getenv("PATH"))...)
	env = append(env, "PATH="+strings.Join(folders, string(filepath.ListSeparator)))
	return inherit(env, "HOME", "TMPDIR", "TERM", "LD_LIBRARY_PATH", "SDKROOT", "DEVELOPER_DIR",
		"SystemRoot", "TEMP", "TMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "PATHEXT", "ComSpec")
}

// inherit adds the user's values of some variables. One that is already set is a search path, and grows.
func inherit(env []string, names ...string) []string {
	for _, name := range names {
		value := os.Getenv(name)
		if value == "" {
			continue
		}
		if i := slices.IndexFunc(env, func(v string) bool { return strings.HasPrefix(v, name+"=") }); i >= 0 {
			env[i] += string(filepath.ListSeparator) + value
		} else {
			env = append(env, name+"="+value)
		}
	}
	return env
}
