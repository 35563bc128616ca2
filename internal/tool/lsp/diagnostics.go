package lsp

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/sheet"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/lint"
)

// pollInterval is how soon a change on the disk is noticed, as when a spreadsheet saves a table.
const pollInterval = time.Second

// publication is the diagnostics of one file.
type publication struct {
	version     int
	open        bool
	diagnostics []diagnostic
}

// publisher remembers what the editor has been told.
type publisher struct {
	*server
	conn  *jsonrpc2.Conn
	told  map[string]publication // by URI
	view  *view
	packs []*pack
}

// publish keeps the editor's diagnostics up to date, until the connection ends.
func (s *server) publish(ctx context.Context, conn *jsonrpc2.Conn) {
	p := &publisher{server: s, conn: conn}
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.wake:
		case <-poll.C:
		}
		if phase(s.phase.Load()) == running {
			_ = guarded(func() error { return p.refresh(ctx) })
		}
	}
}

func (p *publisher) refresh(ctx context.Context) error {
	v := p.workspace.latest.Load()
	packs := p.openPacks(v)
	if v != p.workspace.latest.Load() {
		return nil // the next is on its way
	}
	if v != p.view {
		p.view = v
		p.workspace.keep(v, packs)
	}
	packs = whole(packs)
	if err := p.tell(ctx, diagnose(v, packs)); err != nil {
		return err
	}
	for _, one := range packs {
		// A library need not use all that it declares. One with promises is a pack in its own right.
		if len(one.mistakes) == 0 && v.isSaved(one) && (one.prog.Expects != nil || !slices.ContainsFunc(packs, one.isInside)) {
			one.linting.Do(func() { go p.lint(one) })
		}
	}
	// An editor asks again for the lenses of the file that is typed in, but not for those of the others.
	changed := slices.ContainsFunc(packs, func(one *pack) bool {
		return !slices.Contains(p.packs, one) && (len(one.reads) > 1 || len(packs) > 1)
	})
	if p.packs = packs; changed && p.client.Workspace.CodeLens.RefreshSupport {
		_, err := p.conn.DispatchCall(ctx, "workspace/codeLens/refresh", nil)
		return err
	}
	return nil
}

// openPacks returns those that hold an open document, the largest first. It gives up on a view that is overtaken.
func (s *server) openPacks(v *view) (packs []*pack) {
	if len(v.documents) == 0 {
		return nil
	}
	g := s.workspace.files.graph(v)
	seen := map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(v.documents)) {
		for _, root := range g.rootsOf(key) {
			if seen[root.key] {
				continue
			}
			p := s.workspace.pack(v, root)
			if v != s.workspace.latest.Load() {
				return nil
			}
			seen[root.key], packs = true, append(packs, p)
		}
	}
	slices.SortStableFunc(packs, func(a, b *pack) int { return len(b.reads) - len(a.reads) })
	return packs
}

func (s *server) lint(p *pack) {
	s.workspace.lintTurn.Lock()
	defer s.workspace.lintTurn.Unlock()
	_ = guarded(func() error {
		report, err := lint.Check(p.ctx, p.runnable(), solve.Limits{}, study.Estimates{Allowed: true}, nil)
		if err == nil {
			p.findings.Store(&report.Findings)
			s.lookAgain()
		}
		return err
	})
}

// tell sends what has changed, and clears the files that have nothing left.
func (p *publisher) tell(ctx context.Context, now map[string]publication) error {
	all := maps.Clone(now)
	for uri, old := range p.told {
		if _, still := now[uri]; !still && len(old.diagnostics) > 0 {
			all[uri] = publication{}
		}
	}
	for _, uri := range slices.Sorted(maps.Keys(all)) {
		news, old := all[uri], p.told[uri]
		if news.open == old.open && news.version == old.version && slices.Equal(news.diagnostics, old.diagnostics) {
			continue
		}
		params := object{"uri": uri, "diagnostics": append([]diagnostic{}, news.diagnostics...)}
		if news.open {
			params["version"] = news.version
		}
		if err := p.conn.Notify(ctx, "textDocument/publishDiagnostics", params); err != nil {
			return err
		}
	}
	p.told = now
	return nil
}

// diagnose returns a publication for each open pack's file, and for every other that has a problem.
func diagnose(v *view, packs []*pack) map[string]publication {
	all := map[string]publication{}
	for _, d := range v.documents {
		if d.isPack || slices.ContainsFunc(packs, func(p *pack) bool { return p.holds(d.key) }) {
			all[d.uri] = publication{version: d.version, open: true}
		}
	}
	for _, problem := range newLocator(v).problems(packs) {
		one := all[problem.uri]
		one.diagnostics = append(one.diagnostics, problem.diagnostic)
		all[problem.uri] = one
	}
	return all
}

// problem is a finding, as the editor shows it.
type problem struct {
	diagnostic
	uri   string
	cause *diag.Error
}

// problems lists just once what several packs find in a file that they share.
// If only one of them finds it, the message says which.
func (l *locator) problems(packs []*pack) (all []problem) {
	type identity struct {
		location
		message string
	}
	type sighting struct {
		identity
		lint.Finding
		by  *pack
		key string
	}
	var sightings []sighting
	times := map[identity]int{}
	for _, p := range packs {
		for _, finding := range p.known() {
			at, message := p.visible(finding.Problem.Span, finding.Message)
			id := identity{l.locate(at), message}
			if times[id]++; times[id] == 1 {
				sightings = append(sightings, sighting{id, finding, p, l.of(at.File).key})
			}
		}
	}
	for _, s := range sightings {
		d := diagnostic{s.Range, severityError, s.Code, "luck", s.message}
		if s.Severity == lint.Warning {
			d.Severity = severityWarning
		}
		if len(s.At) > 0 {
			d.Message += " (at " + s.At.String() + ")"
		}
		if times[s.identity] == 1 && s.key != s.by.root.key && slices.ContainsFunc(packs, func(p *pack) bool { return p != s.by && p.holds(s.key) }) {
			d.Message += " (as part of " + filepath.Base(s.by.root.path) + ")"
		}
		if s.Hint != "" {
			d.Message += "\n" + s.Hint
		}
		all = append(all, problem{d, s.URI, s.Problem})
	}
	return all
}

// known returns the pack's mistakes or else, once that is done, what lint has found.
func (p *pack) known() []lint.Finding {
	if found := p.findings.Load(); found != nil {
		return *found
	}
	return lint.Unloaded(p.mistakes).Findings
}

// visible moves a message to a place that an editor can show. For a cell of a
// workbook, that is where the pack names the file.
func (p *pack) visible(at diag.Span, message string) (diag.Span, string) {
	if at.File == nil {
		return diag.Span{File: &diag.File{Name: p.root.path}}, message
	}
	if text := p.reads[at.File.Name].text; sheet.IsWorkbook([]byte(text[:min(len(text), 8)])) {
		for decl := range p.declarations {
			if path := pathIn(decl); path != nil && check.PathOf(path) == at.File.Name {
				return path.Span, "row " + strconv.Itoa(at.Line()) + ": " + message
			}
		}
	}
	return at, message
}
