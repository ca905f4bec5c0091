package author

import (
	"slices"
	"strconv"
	"strings"

	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
)

// CheckID refuses an id that is no plain path on every system, or that listing problems would pass over.
func CheckID(id string) error {
	for part := range strings.SplitSeq(id, "/") {
		if !plainName(part) {
			return phrase.Error("author:bad-id", strconv.Quote(id))
		}
	}
	return nil
}

func plainName(name string) bool {
	const longest = 200 // leaves room for an extension within every file system's 255 bytes
	if problem.Ignored(name) || len(name) > longest {
		return false
	}
	badEnds := name[0] == '-' || name != strings.TrimSpace(name) || strings.HasSuffix(name, ".")
	forbidden := func(r rune) bool { return !strconv.IsGraphic(r) || strings.ContainsRune("/\\:*?\"<>|\uFFFD", r) }
	return !badEnds && !strings.ContainsFunc(name, forbidden) && !isWindowsDevice(name)
}

func isWindowsDevice(name string) bool {
	device, _, _ := strings.Cut(strings.ToUpper(name), ".")
	return len(device) == 4 && '0' <= device[3] && device[3] <= '9' && (device[:3] == "COM" || device[:3] == "LPT") ||
		slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, device)
}

// CheckPlace is CheckID, and also refuses an id that lies inside another problem or names a group: a problem there
// would never be listed, or would hide the group's problems.
func CheckPlace(w *problem.Workspace, id string) error {
	if err := CheckID(id); err != nil || w.BuiltIn {
		return err
	}
	if owner, err := w.Owner(id); err != nil {
		return err
	} else if owner != "" {
		return phrase.Error("author:inside-problem", id, owner)
	}
	ids, err := w.IDs()
	if i := slices.IndexFunc(ids, func(other string) bool { return strings.HasPrefix(other, id+"/") }); i >= 0 {
		return phrase.Error("author:is-group", id, ids[i])
	}
	return err
}

// Root is where a new problem goes: the workspace or, outside one, dir, which thereby becomes a workspace.
func Root(w *problem.Workspace, dir string) string {
	if w.BuiltIn {
		return dir
	}
	return w.Root
}
