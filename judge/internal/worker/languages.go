package worker

import (
	"slices"
	"sync"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
)

// installed returns the ids of the wanted languages, which must all be installed. With none wanted, it returns the ids
// of all that are.
func installed(wanted []string) ([]string, error) {
	var ids []string
	for _, id := range wanted {
		l, err := lang.ByID(id)
		if err == nil {
			err = l.Installed()
		}
		if err != nil {
			return nil, err
		}
		ids = append(ids, l.ID)
	}
	if len(ids) == 0 {
		all, err := lang.All()
		if err != nil {
			return nil, err
		}
		ids = installedAmong(all)
	}
	if len(ids) == 0 {
		return nil, phrase.Error("queue:no-languages")
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// installedAmong looks for the toolchains side by side, as a version manager's shim can be slow to answer.
func installedAmong(all []*lang.Language) []string {
	ids := make([]string, len(all))
	var lookups sync.WaitGroup
	for i, l := range all {
		lookups.Go(func() {
			if l.Installed() == nil {
				ids[i] = l.ID
			}
		})
	}
	lookups.Wait()
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}
