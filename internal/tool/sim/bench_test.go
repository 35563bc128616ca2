package sim_test

import (
	"testing"
	"time"

	"github.com/luck-engine/luck/internal/tool/sim"
)

// BenchmarkTwoCores plays the same runs with one job and with two, in turn.
func BenchmarkTwoCores(b *testing.B) {
	spec := builtIn("starship", "ten_minutes", 1000)
	var took [2]time.Duration
	for b.Loop() {
		for i := range took {
			start := time.Now()
			if _, err := sim.Run(b.Context(), spec, sim.Options{Jobs: i + 1}); err != nil {
				b.Fatal(err)
			}
			took[i] += time.Since(start)
		}
	}
	b.ReportMetric(took[0].Seconds()/took[1].Seconds(), "speedup")
	b.ReportMetric(float64(spec.Runs)*float64(b.N)/took[0].Seconds(), "runs/s/core")
}
