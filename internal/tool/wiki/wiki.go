// Package wiki writes a game's luck page from its pack.
//
// The package survey finds the facts, words and formula put them into a
// language, and page into a markup. This one decides what a player is told,
// and in what order. The same pack always gives the same page.
package wiki

import (
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/words"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/wiki/formula"
	"github.com/luck-engine/luck/internal/tool/wiki/survey"
)

// Options choose what is written. The zero value is the short page, in English.
type Options struct {
	Lang      string
	Only      string // the one rule, or other declaration, to write a section on
	Limits    solve.Limits
	Estimates study.Estimates
	// Full puts the formulas and helper rules in sight. Otherwise they are
	// folded away if the markup Folds, and left out if it does not.
	Full, Folds bool
	// NoCharts spares their memory, for a markup that would leave them out.
	NoCharts bool
}

// Sections are the keywords of the declarations that Options.Only may name.
var Sections = []string{"rule", "stat", "source", "table", "bag"}

// Write returns a pack's page, and warnings of what it lacks.
func Write(ctx context.Context, pack *actor.Pack, opts Options) (*page.Page, []*diag.Error, error) {
	prog := pack.Program()
	g := &guide{
		Writer: &formula.Writer{Lang: words.New(prog, opts.Lang)}, study: survey.New(ctx, pack, opts.Limits, opts.Estimates),
		opts: opts, notes: notes{home: assumptionsID}, titled: map[string]bool{}, placed: map[ir.Decl]bool{}, effects: map[*ir.Rule][]survey.Effect{},
	}
	g.study.InFull = opts.Full || opts.Only != ""
	for _, decl := range append([]ir.Decl{&prog.Game}, prog.Decls...) {
		if decl.About().Flag("assumed") && decl.About().Keyword != "scenario" {
			g.guessed = append(g.guessed, decl)
		}
	}
	g.stats, g.boosters = slices.Clone(g.study.Lucks), g.study.Boosters()
	for _, b := range g.boosters {
		g.stats = append(g.stats, b.Stat)
	}
	p := &page.Page{Lang: g.Own(), Color: prog.Game.Note("color")}
	if opts.Only == "" {
		p.Blocks = g.whole()
	} else if decl, err := ir.Find[ir.Decl](prog, opts.Only, Sections...); err != nil {
		return nil, nil, err
	} else if !visible(decl) {
		return nil, nil, diag.Errorf(decl.About().Span, "%s is @hidden, so it has no section", opts.Only).Hintf("Remove @hidden to put it on the page.")
	} else {
		p.Blocks = slices.Concat(g.section(decl), g.assumptions(3, g.Say("What is assumed")))
	}
	warnings := append(g.study.Problems, g.warnings...)
	slices.SortStableFunc(warnings, func(a, b *diag.Error) int { return a.Span.Start - b.Span.Start })
	if !g.Known() {
		warnings = append(warnings, diag.Errorf(diag.Span{}, "the page's own words are in English, since luck has none in %s", diag.Shorten(opts.Lang, 40)).
			Hintf("It has en and ru. The pack's own translations are used in any language."))
	}
	return p, warnings, ctx.Err()
}

// guide writes one page.
type guide struct {
	*formula.Writer
	plan
	notes
	opts     Options
	study    *survey.Study
	stats    []*ir.Var // the luck stats, and those that only work on them
	boosters []survey.Booster
	sources  map[*ir.Var][]*ir.Source
	placed   map[ir.Decl]bool
	titled   map[string]bool // the groups that have a chapter
	effects  map[*ir.Rule][]survey.Effect
	charted  [][]study.Figure // the lead figures of each chart so far
	warnings []*diag.Error

	estimated       bool // some figure is
	legendGiven     bool // of drop tables
	exampleGiven    bool
	pointsExplained bool
}

type blocks = []page.Block

// The IDs of the page's own headings, which no name in a pack can equal.
const (
	effectsID         = "luck-effects"
	sourcesID         = "luck-sources"
	unaffectedID      = "not-affected"
	othersID          = "drop-tables"
	assumptionsID     = "the-assumptions"
	relatedID         = "see-also"
	referenceID       = "other-rules"
	otherStatsID      = "other-stats"
	moreAssumptionsID = "more-assumptions"
)

func (g *guide) whole() blocks {
	game := &g.study.Game
	title, effects := g.Heading(game), g.Say("What luck does")
	if g.Title(game) == "" {
		title = g.Phrase("Luck")
	}
	if len(g.study.Lucks) == 0 {
		effects = g.Say("Rules and odds")
	}
	g.makePlan()
	var related blocks
	if links := slices.DeleteFunc(append(g.related(game), g.inCode(game)), func(t page.Text) bool { return t == nil }); len(links) > 0 {
		related = blocks{page.List(links)}
	}
	out := slices.Concat(
		blocks{page.Heading{Level: 1, Text: title}}, g.docs(game), g.lead(),
		g.chapters(effectsID, effects, g.rolls, g.topics, g.needsSection), g.luckSources(), g.unaffected(),
		g.chapters(othersID, g.Say("Other drops and odds"), nil, g.others, func(*topic) bool { return true }),
		g.assumptions(2, g.Say("What is assumed")), g.chapter(relatedID, g.Say("See also"), related))
	g.home = moreAssumptionsID
	out = append(out, g.chapter(referenceID, g.Say("Formulas and tables"), g.fold(g.Say("Show the rules behind the figures"), g.reference))...)
	closing := g.Say("Worked out exactly from the game’s rules by luck wiki. Figures are rounded for reading.")
	if g.estimated {
		closing = g.Say("Worked out from the game’s rules by luck wiki, exactly unless marked. A sampled figure has its 95% interval. Figures are rounded for reading.")
	}
	return append(out, page.Paragraph(page.Italic(closing.String())))
}

// fold writes what a player can do without, if the page is to have it.
func (g *guide) fold(title page.Text, write func() blocks) blocks {
	if !g.opts.Full && !g.opts.Folds {
		return nil
	}
	body := write()
	if g.opts.Full || body == nil {
		return body
	}
	return blocks{page.Fold{Title: title.String(), Blocks: body}}
}

// heading starts a declaration's section.
func (g *guide) heading(decl ir.Decl) blocks {
	g.placed[decl] = true
	return blocks{page.Heading{Level: 3, ID: decl.About().Name, Text: g.Heading(decl.About())}}
}

// chapter puts a heading over a body, if there is one.
func (g *guide) chapter(id string, title page.Text, body blocks, also ...string) blocks {
	if len(body) == 0 {
		return nil
	}
	return slices.Concat(blocks{page.Heading{Level: 2, ID: id, Text: title.String(), Also: also}}, body)
}

// say makes a paragraph of some sentences, unless they are all empty.
func say(sentences ...page.Text) blocks {
	if text := page.Join(" ", sentences...); text.String() != "" {
		return blocks{page.Paragraph(text)}
	}
	return nil
}

// visible reports whether a page may name a declaration. It cannot do without luck itself.
func visible(decl ir.Decl) bool { return !decl.About().Flag("hidden") || decl.About().Flag("luck") }

// wants reports whether a declaration is still to be given a place.
func (g *guide) wants(decl ir.Decl) bool { return visible(decl) && !g.placed[decl] }

// names lists declarations: "a, b and c".
func names[D ir.Decl](g *guide, decls []D) page.Text {
	var texts []page.Text
	for _, decl := range decls {
		texts = append(texts, g.Mention(decl))
	}
	return g.And(texts...)
}

// table makes a table, without the columns that are empty in every row.
func table(head []page.Text, rows [][]page.Text) blocks {
	if len(rows) == 0 {
		return nil
	}
	for column := len(head) - 1; column >= 0; column-- {
		if !slices.ContainsFunc(rows, func(row []page.Text) bool { return len(row) > column && row[column].String() != "" }) {
			head = slices.Delete(head, column, column+1)
			for i := range rows {
				if len(rows[i]) > column {
					rows[i] = slices.Delete(rows[i], column, column+1)
				}
			}
		}
	}
	return blocks{page.Table{Head: head, Rows: rows}}
}

// capital starts a text with a capital letter.
func capital(t page.Text) page.Text {
	t = slices.Clone(t)
	if len(t) > 0 && (t[0].Style == page.Style{} || t[0].Italic) {
		t[0].Text = words.Capital(t[0].Text)
	}
	return t
}
