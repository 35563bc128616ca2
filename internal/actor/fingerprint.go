package actor

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/syntax"
)

// fingerprint recognises what a save can name only by its position: a trigger,
// or a row of a numbered table. It is written as a comment after the value, so
// readers that know nothing of it pass over it.
//
// Saves hold these, so how they are computed must never change.
type fingerprint struct {
	rough uint32 // survives an everyday edit, such as of an amount or a weight
	exact uint32 // survives only moving it, laying it out and renaming with @was
}

func digest(parts ...string) uint32 { return crc32.ChecksumIEEE([]byte(strings.Join(parts, "\n"))) }

// comment writes fingerprints as they follow a value.
func comment(prints ...fingerprint) string {
	if len(prints) == 0 {
		return ""
	}
	written := make([]string, len(prints))
	for i, p := range prints {
		written[i] = fmt.Sprintf("%08x.%08x", p.rough, p.exact)
	}
	return "#" + strings.Join(written, ",")
}

// readComment returns the fingerprints that follow a value, if any do.
func readComment(written string) (prints []fingerprint) {
	hash := strings.LastIndexByte(written, '#')
	if hash < 0 {
		return nil
	}
	for pair := range strings.SplitSeq(written[hash+1:], ",") {
		left, right, _ := strings.Cut(pair, ".")
		rough, roughErr := strconv.ParseUint(left, 16, 32)
		exact, exactErr := strconv.ParseUint(right, 16, 32)
		if roughErr != nil || exactErr != nil {
			return nil // the # is inside a text
		}
		prints = append(prints, fingerprint{uint32(rough), uint32(exact)})
	}
	return prints
}

// memo computes a value for each key once. Goroutines may share it.
type memo[K comparable, V any] struct{ known sync.Map }

func (m *memo[K, V]) get(key K, compute func(K) V) V {
	v, found := m.known.Load(key)
	if !found {
		v, _ = m.known.LoadOrStore(key, compute(key))
	}
	return v.(V)
}

// triggerPrint is roughly a trigger's kind and the stats that it changes, and
// exactly its tokens.
func (p *Pack) triggerPrint(t *ir.Trigger) fingerprint {
	return p.triggerPrints.get(t, func(t *ir.Trigger) fingerprint {
		var stats, tokens []string
		for _, change := range t.Changes {
			stats = append(stats, change.Stat.SavedName())
		}
		slices.Sort(stats)
		text := t.Span.Text()
		for token := syntax.Scan(text, 0); token.Kind != syntax.EndToken; token = syntax.Scan(text, token.End()) {
			if decl := p.prog.ByName[token.Text]; decl != nil {
				tokens = append(tokens, decl.About().SavedName())
			} else if token.Text != ";" && token.Text != "," {
				tokens = append(tokens, token.Text)
			}
		}
		return fingerprint{digest(append(slices.Compact(stats), strconv.FormatBool(t.Wait != nil))...), digest(tokens...)}
	})
}

// rowPrints is the fingerprints of a numbered table's rows. A row is roughly
// its first cell and how many rows share that, and exactly all its cells and
// how many equal rows are above it.
type rowPrints struct {
	byRow   []fingerprint
	byRough map[uint32][]int
	byExact map[uint32]int
}

func newRowPrints(t *ir.Table) *rowPrints {
	first := t.Columns[1].Values
	sharing := make(map[string]int)
	for _, cell := range first {
		sharing[cell.String()]++
	}
	columns := slices.SortedFunc(slices.Values(t.Columns[1:]), func(x, y *ir.Column) int { return strings.Compare(x.Name, y.Name) })
	prints := &rowPrints{byRough: make(map[uint32][]int), byExact: make(map[uint32]int)}
	above := make(map[uint32]int)
	for row := range t.Len() {
		var cells []string
		for _, column := range columns {
			cells = append(cells, column.Values[row].String())
		}
		label, content := first[row].String(), digest(cells...)
		p := fingerprint{digest(label, strconv.Itoa(sharing[label])), digest(append(cells, strconv.Itoa(above[content]))...)}
		above[content]++
		prints.byRow = append(prints.byRow, p)
		prints.byRough[p.rough] = append(prints.byRough[p.rough], row)
		prints.byExact[p.exact] = row
	}
	return prints
}

// appendRowPrints appends one for each row of a numbered table in a value.
func (p *Pack) appendRowPrints(prints []fingerprint, v ir.Value) []fingerprint {
	if table, row := v.Row(); table != nil && table.Numbered() {
		return append(prints, p.rowPrints.get(table, newRowPrints).byRow[row])
	}
	for _, part := range v.Items() {
		prints = p.appendRowPrints(prints, part)
	}
	return prints
}
