package chain

import "testing"

// nestedPity gives a small prize at 1% or on the 100th try, and the big one
// likewise among the small.
func nestedPity(s int) []Edge {
	small, large := pity(s%100), pity(s/100)
	return []Edge{edge(s+1, 0, 100*(100-small)), edge(s/100*100+100, 0, small*(100-large)), edge(0, Success, small*large)}
}

// twinPity has two counters that run side by side. The prize is for both at once.
func twinPity(s int) []Edge {
	a, b := pity(s%100), pity(s/100)
	return []Edge{
		edge(s+101, 0, (100-a)*(100-b)), edge(s/100*100+100, 0, a*(100-b)),
		edge(s%100+1, 0, (100-a)*b), edge(0, Success, a*b),
	}
}

func pity(misses int) int64 {
	if misses == 99 {
		return 100
	}
	return 1
}

func BenchmarkWait(b *testing.B) {
	for name, edges := range map[string]func(int) []Edge{"soft": softPity, "nested": nestedPity, "twin": twinPity} {
		w := newWait(1, edges)
		b.Run(name, func(b *testing.B) {
			work := int64(0)
			for b.Loop() {
				summarize(w, func(units int64) error { work += units; return nil })
			}
			b.ReportMetric(float64(work)/float64(b.N), "units/op")
		})
	}
}

func BenchmarkOutcomes(b *testing.B) {
	w := newWait(7, softPity)
	for b.Loop() {
		must(w.Outcomes(1<<62, free))
	}
}
