package lang

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// sanitize leaves only folders and plain files that everyone can read in what a build made, and lists the files.
// A link would be followed later, by a process that can see more than the build could.
func sanitize(dir string) (states []fileState, err error) {
	err = filepath.WalkDir(dir, func(path string, item fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case item.IsDir():
			return os.Chmod(path, 0o755)
		case !item.Type().IsRegular():
			return os.Remove(path)
		}
		info, err := item.Info()
		if err != nil {
			return err
		}
		mode := fs.FileMode(0o644)
		if info.Mode()&0o100 != 0 {
			mode = 0o755
		}
		err = os.Chmod(path, mode)
		states = append(states, stateOf(path))
		return err
	})
	return states, err
}

// dependenciesOf returns the files outside the build that a compiler listed, in make's syntax, in {out}/*.d.
// They are not stable if one changed about when the build began: the compiler may have read either version.
func dependenciesOf(dir string, began time.Time) (states []fileState, stable bool) {
	out := folder{fsys: os.DirFS(filepath.Join(dir, outFolder))}
	lists, _ := fs.Glob(out.fsys, "*.d")
	seen := map[string]bool{}
	for _, name := range lists {
		list, err := out.read(name)
		if err != nil {
			return nil, false
		}
		for _, path := range prerequisites(string(list.Data)) {
			if !filepath.IsAbs(path) {
				path = filepath.Join(dir, path)
			}
			if seen[path] || within(path, dir) {
				continue
			}
			seen[path] = true
			s := stateOf(path)
			if s.Changed > began.Add(-2*time.Second).UnixNano() {
				return nil, false
			}
			states = append(states, s)
		}
	}
	return states, true
}

func prerequisites(rules string) (paths []string) {
	unescape := strings.NewReplacer("\\\r\n", " ", "\\\n", " ", `\ `, "\x00", `\#`, "#", "$$", "$")
	for line := range strings.Lines(unescape.Replace(rules)) {
		_, list, _ := strings.Cut(line, ": ")
		for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return r <= ' ' && r != 0 }) {
			paths = append(paths, strings.ReplaceAll(word, "\x00", " "))
		}
	}
	return paths
}
