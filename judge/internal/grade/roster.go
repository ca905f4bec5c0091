package grade

import (
	"cmp"
	"io"
	"io/fs"
	"math"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/paizajudge/judge/internal/archive"
	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
	"example.com/paizajudge/judge/internal/problem"
)

// A handIn is what one student handed in.
type handIn struct {
	student string
	entry   string            // its name in the class's folder
	files   map[string]string // the entries that it is made of, by the names that the student gave them
	fault   error
}

// Moodle names a folder for each student, or puts the same words before each of their files.
var moodleName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((.+?)_\d+)_assignsubmission_([a-z]+)_?(.*)$`)
})

// roster lists the hand-ins of a class by student, and the compiled files, which are none.
func roster(class *archive.FS, skip string) (handIns []handIn, compiled []string, err error) {
	entries, err := fs.ReadDir(class, ".")
	if err != nil {
		return nil, nil, err
	}
	uploads := map[string]int{} // places in handIns, by Moodle's name and number
	var typed []handIn
	for _, entry := range entries {
		name := entry.Name()
		if problem.Ignored(name) || name == skip {
			continue
		}
		h := handIn{student: studentOf(entry), entry: name, files: map[string]string{name: name}}
		moodle := moodleName().FindStringSubmatch(name)
		switch {
		case moodle == nil && isCompiled(class, name):
			compiled = append(compiled, name)
		case moodle == nil:
			handIns = append(handIns, h)
		case moodle[3] != "file":
			typed = append(typed, handIn{student: moodle[2], entry: name, fault: phrase.Error("grade:no-upload", moodle[3])})
		default:
			at, known := uploads[moodle[1]]
			if !known {
				at, uploads[moodle[1]] = len(handIns), len(handIns)
				handIns = append(handIns, handIn{student: moodle[2], entry: name, files: map[string]string{}})
			} else {
				handIns[at].entry = strings.TrimSuffix(name, moodle[4]) + "*"
			}
			handIns[at].files[cmp.Or(strings.TrimLeft(moodle[4], "."), name)] = name
		}
	}
	// Text typed into Moodle is a remark if there is a file too. If there is none, the student still gets a row.
	for _, h := range typed {
		who := moodleName().FindStringSubmatch(h.entry)[1]
		if _, known := uploads[who]; !known {
			uploads[who], handIns = len(handIns), append(handIns, h)
		}
	}
	for _, name := range class.Outside {
		handIns = append(handIns, handIn{student: stem(path.Base(name)), entry: name, fault: phrase.Error("grade:outside", name)})
	}
	slices.SortStableFunc(handIns, func(a, b handIn) int { return problem.Natural(a.student, b.student) })
	return handIns, compiled, nil
}

func studentOf(entry fs.DirEntry) string {
	if entry.IsDir() {
		return entry.Name()
	}
	return stem(sourceName(entry.Name()))
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// sourceName takes off the .txt that Notepad adds to answer.py.
func sourceName(name string) string {
	if _, isSource := lang.ByFile(stem(name)); isSource && strings.EqualFold(path.Ext(name), ".txt") {
		return stem(name)
	}
	return name
}

func isCompiled(class fs.FS, name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".o", ".obj", ".exe", ".class", ".pyc", ".hi", ".dll", ".so", ".pdb", ".dsym":
		return true
	}
	if _, isSource := lang.ByFile(name); isSource {
		return false
	}
	file, err := class.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	var magic [4]byte
	_, err = io.ReadFull(file, magic[:])
	const elf, machO = "\x7fELF", "\xcf\xfa\xed\xfe"
	return err == nil && (string(magic[:]) == elf || string(magic[:]) == machO)
}

// unwrapped goes into the folder that zipping or unzipping puts around a class.
func unwrapped(class *archive.FS, name string, zipped bool) *archive.FS {
	entries, _ := fs.ReadDir(class, ".") // the roster reports the error
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return problem.Ignored(entry.Name()) })
	if len(entries) != 1 || !entries[0].IsDir() || moodleName().MatchString(entries[0].Name()) {
		return class
	}
	inner, err := class.Folder(entries[0].Name())
	if err != nil {
		return class
	}
	inside, _ := fs.ReadDir(inner, ".")
	oneAnswer := len(inside) < 2 || slices.ContainsFunc(inside, func(entry fs.DirEntry) bool { return strings.EqualFold(stem(entry.Name()), "main") })
	if entries[0].Name() != name && (!zipped || oneAnswer) {
		return class
	}
	inner.Outside = class.Outside
	return inner
}

// A student's zip is held in memory. Only its sources are unpacked, and those have limits of their own.
const maxZipBytes = 64 << 20

var limits = archive.Limits{Entries: 100_000, Bytes: math.MaxInt64}

// open reads the answer. It sees nothing of the class but the student's own entries, so no #include, import or link
// reaches another student's.
func (h handIn) open(class *archive.FS, languageID string) (lang.Source, error) {
	if h.fault != nil {
		return lang.Source{}, h.fault
	}
	own := class.Pick(h.files)
	files, err := own.List(".", h.entry, limits)
	if err != nil {
		return lang.Source{}, err
	}
	isSource := func(name string) bool { _, known := lang.ByFile(sourceName(name)); return known }
	zips := slices.DeleteFunc(slices.Clone(files), func(name string) bool { return !strings.EqualFold(path.Ext(name), ".zip") })
	if len(zips) == 1 && !slices.ContainsFunc(files, isSource) {
		if own, err = own.Unzip(zips[0], maxZipBytes); err != nil {
			return lang.Source{}, err
		}
		if files, err = own.List(".", h.entry, limits); err != nil {
			return lang.Source{}, err
		}
	}
	if sources := slices.DeleteFunc(slices.Clone(files), func(name string) bool { return !isSource(name) }); len(sources) == 1 && sourceName(sources[0]) != sources[0] {
		files = sources
	}
	if len(files) == 1 {
		name := path.Base(sourceName(files[0]))
		return lang.OpenFS(own.Pick(map[string]string{name: files[0]}), name, languageID)
	}
	if own, err = own.Folder(archive.CommonFolder(files)); err != nil {
		return lang.Source{}, err
	}
	name := strings.TrimSuffix(h.entry, "*")
	return lang.OpenFS(own.Pick(map[string]string{name: "."}), name, languageID)
}
