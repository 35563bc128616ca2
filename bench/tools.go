package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const benchLuck = "@luck\nstat luck = 0 in 0..100\nstat level = 1 in 1..60 step 1\n"

// manyTables returns a pack with a drop table for each monster, and rules of combat beside them.
func manyTables(monsters int) string {
	random := rand.New(rand.NewPCG(1, 1))
	var pack strings.Builder
	pack.WriteString(benchLuck)
	for m := range monsters {
		fmt.Fprintf(&pack, "table loot%d\n| item | weight | bias |\n", m)
		for row := range 17 {
			fmt.Fprintf(&pack, "| item%d_%d | %d | %d%% |\n", m, row, 1+random.IntN(200), row/4)
		}
		fmt.Fprintf(&pack, "rule drop%d = pick x in loot%[1]d by x.weight * (1 + luck * x.bias)\n", m)
	}
	for i := range monsters / 6 {
		fmt.Fprintf(&pack, `stat skill%[1]d = 0 in 0..20
rule crit%[1]d = chance(5%% + skill%[1]d * 0.2%% + luck * 0.1%%)
rule damage%[1]d = 3d6 + skill%[1]d + level // 2
rule hit%[1]d = if crit%[1]d then 2 * damage%[1]d else damage%[1]d
rule chest%[1]d = pick { 60 => drop%d, 10 + skill%[1]d => drop%[3]d }
`, i, random.IntN(monsters), random.IntN(monsters))
	}
	return pack.String()
}

// oneTable returns a pack with one long table, which a rule for each monster filters.
func oneTable(monsters int) string {
	random := rand.New(rand.NewPCG(1, 1))
	var pack strings.Builder
	pack.WriteString(benchLuck + "table loot\n| item | monster | weight | bias |\n")
	for row := range 17 * monsters {
		fmt.Fprintf(&pack, "| item%d | m%d | %d | %d%% |\n", row, row/17, 1+random.IntN(200), row%5)
	}
	for m := range monsters {
		fmt.Fprintf(&pack, "rule drop%d = pick x in [y for y in loot if y.monster == \"m%[1]d\"] by x.weight * (1 + luck * x.bias)\n", m)
	}
	return pack.String()
}

// tools times check and wiki beside merely loading the pack, in the CPU time of all cores together.
func tools(s settings) (table, error) {
	folder, err := os.MkdirTemp("", "luck-bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	luck, file := filepath.Join(folder, "luck"), filepath.Join(folder, "pack.luck")
	if out, err := exec.Command("go", "build", "-C", "..", "-o", luck, "./cmd/luck").CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building the command: %w\n%s", err, out)
	}
	cpu := func(command string) float64 {
		best := math.Inf(1)
		for range s.tries {
			run := exec.Command(luck, command, file)
			sure(run.Run())
			best = min(best, float64(run.ProcessState.UserTime()+run.ProcessState.SystemTime()))
		}
		return best
	}
	t := table{{"Pack", "Load", "`check` ÷ load", "`wiki` ÷ load"}}
	for _, kind := range []struct {
		name string
		pack func(monsters int) string
	}{{"%d monsters, with a table each", manyTables}, {"%d monsters in one table", oneTable}} {
		for _, monsters := range []int{300, 900} {
			if err := os.WriteFile(file, []byte(kind.pack(monsters)), 0o644); err != nil {
				return nil, err
			}
			load := cpu("packs")
			t.add(fmt.Sprintf(kind.name, monsters), duration(load), times(cpu("check")/load), times(cpu("wiki")/load))
		}
	}
	return t, nil
}
