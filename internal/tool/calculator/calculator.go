// Package calculator adds a calculator to a pack's HTML page.
//
// This side decides what the reader may choose, and words it. The scripts in web
// do the rest, on the exported TypeScript runtime. bundle.js is both in one file,
// so that a user needs no Node; the script called bundle writes it.
package calculator

import (
	"context"
	_ "embed"
	"encoding/json"
	"maps"
	"slices"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/show/words"
	"github.com/luck-engine/luck/internal/tool/export"
)

var (
	//go:embed bundle.js
	script string
	//go:embed web/calculator.css
	css string
)

// anchor is the ID of the heading, which no name in a pack can equal.
const anchor = "odds-calculator"

// spec and its parts are described in web/spec.ts.
type spec struct {
	Data       string            `json:"data"`
	Lang       string            `json:"lang"`
	Anchor     string            `json:"anchor"`
	Phrases    map[string]string `json:"phrases"`
	Fields     [][2]string       `json:"fields"`
	Texts      [][2]string       `json:"texts"`
	Tables     [][2]any          `json:"tables"`
	Totals     []total           `json:"totals"`
	Memoryless []int             `json:"memoryless"`
	Controls   []control         `json:"controls"`
	Effects    []effect          `json:"effects"`
}

type look struct {
	Label string `json:"label"`
	Color string `json:"color,omitempty"`
}

// builder makes the spec of one pack.
type builder struct {
	*words.Lang
	prog     *ir.Program
	controls map[ir.Decl]control // of all that some effect needs
	changers map[*ir.Var][]ir.Decl
}

func newBuilder(prog *ir.Program, lang string) *builder {
	return &builder{words.New(prog, lang), prog, map[ir.Decl]control{}, changers(prog)}
}

// Add puts a calculator in a page, after its lead. If only is not "", it is of that one rule or bag.
func Add(ctx context.Context, p *page.Page, pack *actor.Pack, lang, only string) error {
	prog := pack.Program()
	b := newBuilder(prog, lang)
	effects := b.effects(ctx, only)
	if len(effects) == 0 {
		return diag.Errorf(diag.Span{}, "the page has no rule or bag for a calculator to roll").Hintf("Leave out --calculator.")
	}
	s := spec{
		Data: export.Data(pack), Lang: b.Own(), Anchor: anchor, Phrases: phrases(b.Lang),
		Totals: b.totals(), Memoryless: memoryless(prog), Controls: b.controlsInOrder(), Effects: effects,
	}
	s.Fields, s.Texts, s.Tables = b.fields(), b.texts(), b.tables()
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(p.Blocks, func(block page.Block) bool { h, ok := block.(page.Heading); return ok && h.Level == 2 })
	if at < 0 {
		at = len(p.Blocks)
	}
	p.Blocks = slices.Insert(p.Blocks, at, []page.Block{
		page.Heading{Level: 2, ID: anchor, Text: b.Phrase("Calculator")},
		page.App{Class: "calculator", CSS: css, Script: script, Data: data, WithoutScripts: b.Say("The calculator needs JavaScript. The rest of the page does not.")},
	}...)
	return ctx.Err()
}

// memoryless returns the indexes of the rules that draw, and whose odds depend only on stats and arguments.
func memoryless(prog *ir.Program) []int {
	indexes := []int{}
	for _, rule := range prog.Rules {
		if body := rule.Body; body.Random && !rule.Recursive && len(body.Reads)+len(body.Sets) == 0 {
			indexes = append(indexes, rule.Index)
		}
	}
	return indexes
}

// fields words the names of the fields in rules' results.
func (b *builder) fields() [][2]string {
	names := map[string]string{}
	for _, record := range export.Records(b.prog) {
		for _, name := range record.Type.Shape.Names {
			names[name] = b.Term(name)
		}
	}
	return differing(names)
}

// texts translates those that the game's @terms have.
func (b *builder) texts() [][2]string {
	texts := map[string]string{}
	if terms, _ := b.prog.Game.Annotation("terms." + b.Code()); terms.Shape() != nil {
		for _, text := range terms.Shape().Names {
			texts[text] = b.Term(text)
		}
	}
	return differing(texts)
}

// differing lists pairs, since a JavaScript object cannot have every name as a key.
func differing(words map[string]string) [][2]string {
	pairs := [][2]string{}
	for _, word := range slices.Sorted(maps.Keys(words)) {
		if words[word] != word {
			pairs = append(pairs, [2]string{word, words[word]})
		}
	}
	return pairs
}

func (b *builder) tables() [][2]any {
	pairs := [][2]any{}
	for _, table := range b.prog.Tables {
		looks := make([]look, table.Len())
		for i, row := range table.Rows.Items() {
			l := b.Look(row)
			looks[i] = look{l.Label(), l.Color}
		}
		pairs = append(pairs, [2]any{table.Name, looks})
	}
	return pairs
}
