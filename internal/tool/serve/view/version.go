package view

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/luck-engine/luck/internal/ir"
)

// Version names a pack by what is in it, so that a bookmark's pin can outlive the server.
func Version(prog *ir.Program) string { return fingerprint(prog, nil) }

// fingerprint is Version for a pack without some of its scenarios.
func fingerprint(prog *ir.Program, without []*ir.Scenario) string {
	hash := sha256.New()
	without = slices.SortedFunc(slices.Values(without), func(a, b *ir.Scenario) int { return a.Span.Start - b.Span.Start })
	for _, file := range prog.Files {
		var kept strings.Builder
		from := 0
		for _, s := range without {
			if s.Span.File == file {
				kept.WriteString(strings.TrimSpace(file.Text[from:s.Span.Start]))
				from = s.Span.End
			}
		}
		if rest := file.Text[from:]; len(without) == 0 {
			kept.WriteString(rest)
		} else {
			kept.WriteString(strings.TrimSpace(rest))
		}
		fmt.Fprintf(hash, "%q", kept.String())
	}
	for _, table := range prog.Tables {
		for _, column := range table.Columns {
			fmt.Fprintf(hash, "%q %s", column.Title, ir.OfList(column.Values))
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}
