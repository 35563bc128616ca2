package solve

import "testing"

// Lint, wiki pages and the workbench ask thousands of questions like these, of one solver.
func BenchmarkSmallQuestions(b *testing.B) {
	for _, expr := range []string{"chance(5%)", "3d6 + 2", "pick r in loot by r.weight", "safe", "wish", "piece", "sum(highest(3, 4 of d6))"} {
		program, q, env := parseQuestion(b, shortcutPack, expr)
		b.Run(expr, func(b *testing.B) {
			b.ReportAllocs()
			for s := New(program, Limits{}); b.Loop(); {
				if _, err := s.Dist(b.Context(), q, env); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
