// Package check turns a pack's files into a checked program.
//
// It resolves includes, overrides and names, infers types, works out
// constants, and notes what each node reads and sets. A pack that loads has no
// type error left. After a mistake it goes on with the type Never, which fits
// anywhere, so that one load reports every mistake and none twice.
//
// Beside the errors of a pack that could be read comes a partial program. Its
// declarations, types and uses serve an editor, but it must not be evaluated.
package check

import (
	"cmp"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// maxLoadWork bounds the work on constants and effects in one load.
const maxLoadWork = 3 * eval.MaxWork

type checker struct {
	*loader // nil for a tool's expression
	prog    *ir.Program
	entries []*entry
	byName  map[string]*entry
	streams map[string]int
	free    map[string]ir.Value
	ranks   map[*ir.Table]ranks
	live    map[*ir.Var][]*ir.Change // the live amounts of each stat

	found diag.List
	// faults counts mistakes, and uses of what has one. Nothing is evaluated
	// if this grew while it was checked.
	faults  int
	quiet   bool   // a trial pass over recursive rules reports nothing
	current string // the declaration being checked
	machine eval.Machine
	work    int64
	frame
}

// entry is a named declaration on its way into the program.
type entry struct {
	placed
	checked ir.Decl // nil if it is too broken to have one
	stage   stage
	broken  bool
	// What a mention of it gives. A recursive rule's is a guess until it is done.
	typ     *ir.Type
	effects ir.Effects
}

type stage uint8

const (
	waiting  stage = iota
	callable       // a rule whose parameters are checked, but not its body
	done
)

func checkPack(l *loader) (*ir.Program, error) {
	c := &checker{loader: l, prog: &ir.Program{Constants: map[string][]*ir.Node{}}, byName: make(map[string]*entry), streams: make(map[string]int)}
	c.prog.ByName, c.prog.Uses = make(map[string]ir.Decl), make(map[*diag.File][]ir.Use)
	c.stream("")
	for f, depth := range l.files[0].distances() {
		f.depth = depth
	}
	for _, f := range l.files {
		c.prog.Files = append(c.prog.Files, f.Source)
	}
	c.startIndex()
	c.takeSyntaxErrors()
	c.gather()
	c.declare()
	for _, group := range c.inOrder() {
		c.group(group)
	}
	c.annotateAll()
	c.nameStreams()
	c.sources()
	c.questions()
	c.sortUses()
	if len(c.found) > 0 {
		return c.prog, c.sortedErrors()
	}
	return c.prog, nil
}

// Query checks a tool's expression against a pack. Names that the pack lacks
// are looked for in free.
func Query(prog *ir.Program, text string, free map[string]ir.Value) (*ir.Query, error) {
	x, errs := syntax.ParseExpr(&diag.File{Name: "expression", Text: text})
	if len(errs) > 0 {
		return nil, errs
	}
	c := &checker{prog: prog, free: free}
	c.enter(true)
	q := c.query(x, c.question(x))
	if len(c.found) > 0 {
		return nil, c.found
	}
	return q, nil
}

// Names returns the names in a tool's expression that it does not bind itself.
func Names(text string) ([]string, error) {
	x, errs := syntax.ParseExpr(&diag.File{Name: "expression", Text: text})
	if len(errs) > 0 {
		return nil, errs
	}
	var names []string
	c := &checker{prog: new(ir.Program)}
	c.mentions(func(name string) { names = append(names, name) }).expr(x)
	return names, nil
}

// Steps checks events and waits, written as after `after` in an expect.
func Steps(prog *ir.Program, name, text string) ([]ir.Step, error) {
	written, errs := syntax.ParseSteps(&diag.File{Name: name, Text: text})
	if len(errs) > 0 {
		return nil, errs
	}
	c := &checker{prog: prog}
	steps := c.steps(written)
	return steps, c.found.Err()
}

// query wraps the node just checked.
func (c *checker) query(x syntax.Expr, body *ir.Node) *ir.Query {
	return &ir.Query{Body: body, Slots: c.slots, Stream: streamOf(x, body)}
}

// streamOf returns the stream of the rule or bag that an expression only names
// or calls, or else that with the empty name.
func streamOf(x syntax.Expr, n *ir.Node) int {
	if _, block := syntax.Unparen(x).(*syntax.Block); block {
		return 0
	}
	if _, index := syntax.Unparen(x).(*syntax.Index); n.Op == ir.Convert && !index { // only fitted to its place
		n = n.Args[0]
	}
	switch n.Op {
	case ir.Call:
		return n.Rule.Stream
	case ir.Draw:
		return n.Bag.Stream
	}
	return 0
}

func (c *checker) reportAny(err *diag.Error) {
	if err != nil {
		c.report(err)
	}
}

func (c *checker) report(err *diag.Error) {
	c.faults++
	if c.listening() {
		err.Name = c.current
		c.found = append(c.found, err)
	}
}

// listening reports whether an error would be kept, so is worth a search for its hint.
func (c *checker) listening() bool { return !c.quiet && len(c.found) < diag.MaxErrors }

// errorf reports a mistake, and returns it for a hint to be added.
func (c *checker) errorf(at diag.Span, format string, args ...any) *diag.Error {
	err := diag.Errorf(at, format, args...)
	c.report(err)
	return err
}

// spend counts work, and reports whether any is left.
func (c *checker) spend(at diag.Span, units int64) bool {
	within := c.work <= maxLoadWork
	if c.work += units; c.work <= maxLoadWork {
		return true
	}
	if c.faults++; within {
		c.found = append(c.found, diag.Limitf(at, "the pack is too much work to load").
			Hintf("Use shorter lists and smaller numbers in its constants, or split it into packs that load apart."))
	}
	return false
}

// takeSyntaxErrors gives each the name of the declaration that it is in.
func (c *checker) takeSyntaxErrors() {
	for _, err := range c.errs[:min(len(c.errs), diag.MaxErrors)] {
		for _, decl := range c.decls {
			if head := decl.Head(); head.Name != nil && head.File == err.Span.File && head.Start <= err.Span.Start && err.Span.Start <= head.End {
				err.Name = head.Name.Name
			}
		}
		c.found = append(c.found, err)
	}
}

func (c *checker) sortedErrors() diag.List {
	place := make(map[*diag.File]int)
	for i, f := range c.prog.Files {
		place[f] = i - len(c.prog.Files) // tables' files, at 0, come last
	}
	slices.SortStableFunc(c.found, func(a, b *diag.Error) int {
		return cmp.Or(cmp.Compare(place[a.Span.File], place[b.Span.File]),
			cmp.Compare(a.Span.FileName(), b.Span.FileName()), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	return slices.CompactFunc(c.found, func(a, b *diag.Error) bool { return a.Span == b.Span && a.Message == b.Message })
}
