package report

import (
	"slices"
	"strings"

	"example.com/paizajudge/judge/internal/lang"
	"example.com/paizajudge/judge/internal/phrase"
)

// A Checkup is what judge doctor found.
type Checkup struct {
	Languages   []*lang.Language
	Proofs      []lang.Proof // one for each language
	Named       bool         // the user asked about these languages, and so needs them
	Sandbox     error        // why answers cannot be isolated; nil if they can
	Home, Cache string
}

// OK is false if a language is broken, or missing though it was asked about.
func (c Checkup) OK() bool {
	return !slices.ContainsFunc(c.Proofs, func(p lang.Proof) bool {
		return p.Status == lang.Broken || p.Status == lang.Missing && c.Named
	})
}

func (c Checkup) sandboxState() phrase.Phrase {
	if c.Sandbox != nil {
		return phrase.New("doctor:no-sandbox", phrase.New("sandbox:required", c.Sandbox))
	}
	return phrase.New("doctor:sandbox")
}

// Document is the checkup for programs to read.
func (c Checkup) Document(locale Locale) any {
	type language struct {
		ID         string      `json:"id"`
		Name       string      `json:"name"`
		Extensions []string    `json:"extensions"`
		TimeFactor float64     `json:"time_factor"`
		Status     lang.Status `json:"status"`
		Version    string      `json:"version"`
		Path       string      `json:"path"`
		Message    string      `json:"message"`
	}
	var document struct {
		Version   int        `json:"version"`
		OK        bool       `json:"ok"`
		Languages []language `json:"languages"`
		Sandbox   struct {
			Available bool   `json:"available"`
			Message   string `json:"message"`
		} `json:"sandbox"`
		Home  string `json:"home"`
		Cache string `json:"cache"`
	}
	document.Version, document.OK, document.Home, document.Cache = 1, c.OK(), c.Home, c.Cache
	document.Sandbox.Available, document.Sandbox.Message = c.Sandbox == nil, locale.Say(c.sandboxState())
	for i, l := range c.Languages {
		p := c.Proofs[i]
		document.Languages = append(document.Languages, language{l.ID, l.Name, l.Extensions, l.TimeFactor, p.Status, p.Version, p.Path, locale.Explain(p.Fault)})
	}
	return document
}

// Checkup prints the languages that are installed, how to install the others, what is broken, and the sandbox's state.
func (t *Terminal) Checkup(c Checkup) {
	var installed, missing [][]string
	var faults []string
	for i, l := range c.Languages {
		p := c.Proofs[i]
		if p.Status == lang.Missing {
			missing = append(missing, []string{l.ID, l.Name, l.Installation()})
			continue
		}
		colour := map[lang.Status]style{lang.Works: green, lang.Untried: yellow, lang.Broken: red}[p.Status]
		installed = append(installed, []string{
			t.paint(colour, t.Locale.T("doctor:status-"+string(p.Status))), l.ID, oneLine(l.Name), oneLine(l.Extensions[0]),
			p.Version, t.paint(faint, oneLine(p.Path)),
		})
		if fault := t.Locale.Explain(p.Fault); fault != "" && !slices.Contains(faults, fault) {
			faults = append(faults, fault)
		}
	}
	if len(installed) > 0 {
		t.table(strings.Split(t.Locale.T("doctor:columns"), "|"), installed)
		t.println()
	}
	if len(missing) > 0 {
		t.Table(strings.Split(t.Locale.T("doctor:columns-missing"), "|"), missing)
		t.println()
	}
	for _, fault := range faults {
		t.println(strings.TrimSpace(fault), "\n")
	}
	t.println(t.Locale.Say(c.sandboxState()))
	t.println(t.Locale.T("doctor:folders", c.Home, c.Cache))
}
