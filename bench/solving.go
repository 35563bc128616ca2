package main

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"os"
	"os/exec"
	"strings"

	"github.com/luck-engine/luck/bench/workloads"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
)

func solving(s settings) (table, error) {
	version, err := exec.Command("python3", "-B", "-c", "import icepool; print(icepool.__version__)").Output()
	t, compare := table{{"Question", "luck"}}, err == nil
	if compare {
		t[0] = append(t[0], "Icepool "+strings.TrimSpace(string(version)), "Icepool ÷ luck")
	} else {
		fmt.Fprintln(os.Stderr, "python3 cannot import icepool, so it has no column.")
	}
	var ratios []float64
	for _, w := range workloads.All() {
		ours, answer, err := askLuck(w, s.tries)
		if err != nil {
			return nil, err
		}
		row := []string{strings.TrimPrefix(w.ID, "work-"), duration(ours)}
		if compare {
			theirs, err := askIcepool(w, s.tries, answer)
			if err != nil {
				return nil, fmt.Errorf("asking Icepool %s: %w", w.ID, err)
			}
			ratios, row = append(ratios, theirs/ours), append(row, duration(theirs), times(theirs/ours))
		}
		t.add(row...)
	}
	if compare {
		t.add("**Geometric mean**", "", "", "**"+times(geomean(ratios))+"**")
	}
	return t, nil
}

// pools holds luck against Icepool's recorded times.
func pools(s settings) (table, error) {
	t := table{{"Problem", "luck", "Icepool 2.2.2, as recorded", "Icepool ÷ luck"}}
	var ratios []float64
	for _, w := range workloads.Pools() {
		ours, _, err := askLuck(w, s.tries)
		if err != nil {
			return nil, err
		}
		theirs := float64(w.Icepool)
		ratios = append(ratios, theirs/ours)
		t.add(w.ID, duration(ours), duration(theirs), times(theirs/ours))
	}
	t.add("**Geometric mean**", "", "", "**"+times(geomean(ratios))+"**")
	return t, nil
}

// askLuck times all from the pack's text to the answer: a mean, the probability of true, or else nil.
func askLuck(w workloads.Workload, tries int) (took float64, answer *big.Rat, err error) {
	took = fastest(3*tries, func() { answer, err = solveAfresh(w) })
	return took, answer, err
}

func solveAfresh(w workloads.Workload) (*big.Rat, error) {
	program, err := check.Parse(w.ID+".luck", w.Pack, check.Options{})
	if err != nil {
		return nil, err
	}
	query, err := check.Query(program, w.Ask, nil)
	if err != nil {
		return nil, err
	}
	answer, err := solve.New(program, solve.Limits{}).Answer(context.Background(), query, new(eval.NewEnv(program)))
	switch {
	case err != nil:
		return nil, err
	case answer.Summary != nil:
		return answer.Summary.Mean.Num().Rat(), nil
	case answer.Type.Kind != ir.Bool:
		return nil, nil
	}
	return answer.Dist.Of(ir.OfBool(true)).Rat(), nil
}

// askIcepool tries again only what is quick. Its answer must be ours exactly.
func askIcepool(w workloads.Workload, tries int, want *big.Rat) (float64, error) {
	const second = 1e9
	best := math.Inf(1)
	for try := 0; try == 0 || try < tries && best < 2*second; try++ {
		python := exec.Command("python3", "-B", "ask_icepool.py", w.ID)
		python.Stderr = os.Stderr
		out, err := python.Output()
		if err != nil {
			return 0, err
		}
		var seconds float64
		var got big.Rat
		if _, err := fmt.Sscan(string(out), &seconds, &got); err != nil {
			return 0, err
		}
		if got.Cmp(want) != 0 {
			return 0, fmt.Errorf("it gives %s, and luck %s", got.FloatString(20), want.FloatString(20))
		}
		best = min(best, seconds*second)
	}
	return best, nil
}
