// Package wiki writes a game's luck page from its pack.
//
// The package survey finds the facts, words and formula put them into a
// language, and page into a markup. This one decides what a player is told,
// and in what order. The same pack always gives the same page.
package wiki

import (
	"context"
	"slices"
	"strings"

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

// Options choose what is written. The zero value is the whole page, in English.
type Options struct {
	Lang      string
	Only      string // the one rule, or other declaration, to write a section on
	Limits    solve.Limits
	Estimates study.Estimates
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
		noCharts: opts.NoCharts, placed: map[ir.Decl]bool{}, effects: map[*ir.Rule][]survey.Effect{},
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
		g.alone = true
		p.Blocks = slices.Concat(g.section(decl), g.caveats(decl))
	}
	warnings := g.study.Problems
	if !g.Known() {
		warnings = append(warnings, diag.Errorf(diag.Span{}, "the page's own words are in English, since luck has none in %s", diag.Shorten(opts.Lang, 40)).
			Hintf("It has en and ru. The pack's own translations are used in any language."))
	}
	return p, warnings, ctx.Err()
}

// guide writes one page.
type guide struct {
	*formula.Writer
	study    *survey.Study
	stats    []*ir.Var // the luck stats, and those that only work on them
	boosters []survey.Booster
	noCharts bool
	alone    bool // there is just one section, so it must say all
	placed   map[ir.Decl]bool
	effects  map[*ir.Rule][]survey.Effect
	glance   []highlight
	charted  [][]study.Figure // the lead figures of each chart so far

	estimated   bool // some figure is
	legendGiven bool // of drop tables
}

type blocks = []page.Block

// The IDs of the page's own headings, which no name in a pack can equal.
const (
	glanceID      = "at-a-glance"
	statsID       = "luck-stats"
	sourcesID     = "luck-sources"
	stackingID    = "luck-stacking"
	effectsID     = "luck-effects"
	unaffectedID  = "not-affected"
	chestsID      = "drop-tables"
	referenceID   = "other-rules"
	otherStatsID  = "other-stats"
	assumptionsID = "the-assumptions"
)

func (g *guide) whole() blocks {
	game := &g.study.Game
	title := g.Heading(game)
	if g.Title(game) == "" {
		title = g.Say("Luck").String()
	}
	opening := slices.Concat(blocks{page.Heading{Level: 1, Text: title}}, g.about(game))
	var body blocks
	if len(g.study.Lucks) == 0 {
		body = g.withoutLuck()
	} else {
		body = slices.Concat(g.luckStats(), g.luckSources(), g.affected())
		body = slices.Concat(g.atAGlance(), body, g.unaffected(), g.otherChests(), g.reference())
	}
	closing := g.Say("Worked out exactly from the game’s rules by luck wiki. Figures are rounded for reading.")
	if g.estimated {
		closing = g.Say("Worked out from the game’s rules by luck wiki, exactly unless marked. A sampled figure has its 95% interval. Figures are rounded for reading.")
	}
	return slices.Concat(opening, body, g.assumptions(), blocks{page.Paragraph(page.Italic(closing.String()))})
}

// withoutLuck is the body of a page whose pack has no luck stat: the odds of every rule.
func (g *guide) withoutLuck() (out blocks) {
	for _, decl := range g.study.Decls {
		if keyword := decl.About().Keyword; visible(decl) && (keyword == "rule" || keyword == "bag") {
			out = append(out, g.afterItsTables(decl)...)
		}
	}
	return slices.Concat(g.chapter(effectsID, g.Say("Rules and odds"), out), g.reference())
}

func (g *guide) section(decl ir.Decl) blocks {
	var body blocks
	switch decl := decl.(type) {
	case *ir.Var:
		body = g.stat(decl)
	case *ir.Source:
		body = g.source(decl)
	case *ir.Table:
		body = g.data(decl)
	case *ir.Bag:
		body = blocks{g.Bag(decl)}
	case *ir.Rule:
		body = slices.Concat(g.definition(decl), g.figures(decl))
	}
	return g.headed(decl, body)
}

// headed makes a declaration's section of a body.
func (g *guide) headed(decl ir.Decl, body blocks) blocks {
	g.placed[decl] = true
	info := decl.About()
	return slices.Concat(blocks{page.Heading{Level: 3, ID: info.Name, Text: g.Heading(info)}}, g.about(info), body)
}

// afterItsTables returns a section, after those of the tables that it is the first to use.
func (g *guide) afterItsTables(decl ir.Decl) (out blocks) {
	known := len(g.Uses)
	section := g.section(decl)
	for _, used := range g.Uses[known:] {
		if table, ok := used.(*ir.Table); ok && g.wants(table) {
			out = append(out, g.section(table)...)
		}
	}
	return append(out, section...)
}

// chapter puts a heading over a body, if there is one.
func (g *guide) chapter(id string, title page.Text, body blocks) blocks {
	if len(body) == 0 {
		return nil
	}
	return slices.Concat(blocks{page.Heading{Level: 2, ID: id, Text: title.String()}}, body)
}

// about writes a declaration's docs, whether it is a guess, and its link.
func (g *guide) about(info *ir.Info) (out blocks) {
	paragraphs := strings.Split(g.Doc(info), "\n\n")
	last := len(paragraphs) - 1
	for _, paragraph := range paragraphs[:last] {
		out = append(out, say(page.Plain(paragraph))...)
	}
	return slices.Concat(out, say(page.Plain(paragraphs[last]), g.caveat(info)), say(g.link(info)))
}

func (g *guide) caveat(info *ir.Info) page.Text {
	if !info.Flag("assumed") || g.alone {
		return nil
	}
	return page.Bracketed(page.Ref(g.Say("partly assumed").String(), assumptionsID))
}

func (g *guide) link(info *ir.Info) page.Text {
	if info.Note("link") == "" {
		return nil
	}
	return g.Say("See {0}", page.Link(info.Note("link")))
}

// brief is a declaration's docs, caveat and link, for a table's cell.
func (g *guide) brief(info *ir.Info) page.Text {
	return page.Join(" ", page.Plain(g.Doc(info)), g.caveat(info), g.link(info))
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
		if !slices.ContainsFunc(rows, func(row []page.Text) bool { return row[column].String() != "" }) {
			head = slices.Delete(head, column, column+1)
			for i := range rows {
				rows[i] = slices.Delete(rows[i], column, column+1)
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
