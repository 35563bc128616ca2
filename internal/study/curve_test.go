package study

import (
	"slices"
	"testing"
)

func TestCoarseFirstTakesEveryPointOnce(t *testing.T) {
	for n := 1; n <= 300; n++ {
		order := slices.Sorted(slices.Values(coarseFirst(n)))
		if len(order) != n || len(slices.Compact(order)) != n || order[n-1] != n-1 {
			t.Fatalf("of %d points it takes %v", n, coarseFirst(n))
		}
	}
}
