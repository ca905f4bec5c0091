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
	fault   error             // why there is nothing to judge
}

// Moodle names a folder for each student, or puts the same words before each of their files. The groups are
// the student with their number, the student alone, the kind of hand-in, and the name of the file.
var moodleName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^((.+?)_\d+)_assignsubmission_([a-z]+)_?(.*)$`)
})

// listHandIns lists the hand-ins of a class, sorted by student, and the compiled files that it passed over.
func listHandIns(class *archive.FS, skip string) (handIns []handIn, compiled []string, err error) {
	entries, err := fs.ReadDir(class, ".")
	if err != nil {
		return nil, nil, err
	}
	uploads := map[string]int{} // places in handIns, by Moodle's name and number
	var typed [][]string        // matches of moodleName
	for _, entry := range entries {
		name := entry.Name()
		if problem.Ignored(name) || name == skip {
			continue
		}
		moodle := moodleName().FindStringSubmatch(name)
		switch {
		case moodle == nil && isCompiled(class, name):
			compiled = append(compiled, name)
		case moodle == nil:
			files := map[string]string{name: name}
			handIns = append(handIns, handIn{student: studentOf(entry), entry: name, files: files})
		case moodle[3] != "file":
			typed = append(typed, moodle)
		default:
			who, student, file := moodle[1], moodle[2], moodle[4]
			if at, known := uploads[who]; known {
				handIns[at].entry = strings.TrimSuffix(name, file) + "*"
			} else {
				uploads[who] = len(handIns)
				handIns = append(handIns, handIn{student: student, entry: name, files: map[string]string{}})
			}
			handIns[uploads[who]].files[cmp.Or(strings.TrimLeft(file, "."), name)] = name
		}
	}
	// Text typed into Moodle is a remark if there is a file too. If there is none, the student still gets a row.
	for _, moodle := range typed {
		name, who, student, kind := moodle[0], moodle[1], moodle[2], moodle[3]
		if _, known := uploads[who]; !known {
			uploads[who] = len(handIns)
			fault := phrase.Error("grade:no-upload", kind)
			handIns = append(handIns, handIn{student: student, entry: name, fault: fault})
		}
	}
	for _, name := range class.Outside {
		fault := phrase.Error("grade:outside", name)
		handIns = append(handIns, handIn{student: stem(path.Base(name)), entry: name, fault: fault})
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
	entries, _ := fs.ReadDir(class, ".") // listHandIns reports the error
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return problem.Ignored(entry.Name()) })
	if len(entries) != 1 || !entries[0].IsDir() || moodleName().MatchString(entries[0].Name()) {
		return class
	}
	inner, err := class.Folder(entries[0].Name())
	if err != nil {
		return class
	}
	inside, _ := fs.ReadDir(inner, ".")
	isMain := func(entry fs.DirEntry) bool { return strings.EqualFold(stem(entry.Name()), "main") }
	oneAnswer := len(inside) < 2 || slices.ContainsFunc(inside, isMain)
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
	notSource := func(name string) bool {
		_, known := lang.ByFile(sourceName(name))
		return !known
	}
	notZip := func(name string) bool { return !strings.EqualFold(path.Ext(name), ".zip") }
	sources := slices.DeleteFunc(slices.Clone(files), notSource)
	zips := slices.DeleteFunc(slices.Clone(files), notZip)
	if len(zips) == 1 && len(sources) == 0 {
		if own, err = own.Unzip(zips[0], maxZipBytes); err != nil {
			return lang.Source{}, err
		}
		if files, err = own.List(".", h.entry, limits); err != nil {
			return lang.Source{}, err
		}
		sources = slices.DeleteFunc(slices.Clone(files), notSource)
	}
	if len(sources) == 1 && sourceName(sources[0]) != sources[0] {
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
