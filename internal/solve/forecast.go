package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/dist"
)

// forecast lets a hopeless run of like passes give way early. Once a pass leaves
// the memories that it found, every later one does, and a sum's cases and their
// digits only grow. So each pass to come costs about as much as the last, or more.
type forecast struct {
	*budget
	passes, made int
	work         int64          // that was left before the last pass
	earlier      [2]dist.Result // the sums before the last two
}

// pass comes before each, with the sum so far. Unless most is 0, no sum is above it.
func (f *forecast) pass(soFar dist.Result, most int) {
	rest := dist.Times(int64(f.passes-f.made), f.work-f.left) / 4 * 3
	if f.made > 1 && rest > f.left && sameMemories(f.earlier[0], f.earlier[1]) {
		if most > 0 { // the cases then dwindle as the least sum rises
			least := dist.Times(leastOf(soFar)+1, f.passes) / int64(f.made)
			rest = rest / int64(most+1) * max(1, int64(most)-least)
		}
		f.Expect(rest)
	}
	f.made, f.work, f.earlier = f.made+1, f.left, [2]dist.Result{f.earlier[1], soFar}
}

// sameMemories reports whether two results leave the same several memories.
func sameMemories(a, b dist.Result) bool {
	memories := func(r dist.Result) []memory {
		all := make([]memory, r.Len())
		for i := range all {
			_, all[i] = r.At(i)
		}
		return slices.Compact(all)
	}
	return a.Tagged() && slices.Equal(memories(a), memories(b))
}

func leastOf(counts dist.Result) int {
	least, _ := counts.At(0)
	for i := range counts.Len() {
		if count, _ := counts.At(i); intOf(count) < intOf(least) {
			least = count
		}
	}
	return intOf(least)
}
