package wiki_test

import (
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/show/page"
	"github.com/luck-engine/luck/internal/tool/wiki"
	"github.com/luck-engine/luck/packs"
)

func parse(t testing.TB, text string) *actor.Pack {
	t.Helper()
	prog, err := check.Parse("test.luck", text, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return actor.NewPack(prog)
}

func builtIn(t testing.TB, name string) *actor.Pack {
	t.Helper()
	path, _ := packs.Path(name)
	prog, err := check.Load(packs.Files(), path, check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return actor.NewPack(prog)
}

// write returns a page that must come without a warning.
func write(t testing.TB, pack *actor.Pack, opts wiki.Options) *page.Page {
	t.Helper()
	p, warnings, err := wiki.Write(t.Context(), pack, opts)
	if err != nil || warnings != nil {
		t.Fatal(err, warnings)
	}
	return p
}

// unfolded returns some blocks, with those in each fold after it.
func unfolded(blocks []page.Block) (all []page.Block) {
	for _, block := range blocks {
		if fold, ok := block.(page.Fold); ok {
			all = append(append(all, page.Fold{Title: fold.Title}), unfolded(fold.Blocks)...)
		} else {
			all = append(all, block)
		}
	}
	return all
}

// folded asks for all that a page can have.
var folded = wiki.Options{Folds: true}

// linesOf returns a page's words, with a line for each heading, paragraph, item and row.
func linesOf(p *page.Page, betweenCells string) (lines []string) {
	for _, block := range unfolded(p.Blocks) {
		switch block := block.(type) {
		case page.Fold:
			lines = append(lines, page.Plain(block.Title).String())
		case page.Heading:
			lines = append(lines, page.Plain(block.Text).String())
		case page.Paragraph:
			lines = append(lines, page.Text(block).String())
		case page.List:
			for _, item := range block {
				lines = append(lines, item.String())
			}
		case page.Formula:
			for _, line := range block {
				lines = append(lines, line.Text.String())
			}
		case page.Table:
			for _, row := range append([][]page.Text{block.Head}, block.Rows...) {
				cells := make([]string, len(row))
				for i, cell := range row {
					cells[i] = cell.String()
				}
				lines = append(lines, strings.Join(cells, betweenCells))
			}
		}
	}
	return lines
}

func wordsOf(p *page.Page) string { return strings.Join(linesOf(p, " "), "\n") }
