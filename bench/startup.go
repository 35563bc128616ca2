package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
)

func startup(s settings) (table, error) {
	folder, err := os.MkdirTemp("", "luck-bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	empty, luck := filepath.Join(folder, "empty"), filepath.Join(folder, "luck")
	if err := os.WriteFile(empty+".go", []byte("package main\n\nfunc main() {}\n"), 0o644); err != nil {
		return nil, err
	}
	for program, source := range map[string]string{empty: empty + ".go", luck: "./cmd/luck"} {
		if out, err := exec.Command("go", "build", "-C", "..", "-o", program, source).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("building %s: %w\n%s", source, err, out)
		}
	}
	commands := [][]string{{empty}, {luck, "odds", "starship", "rarity"}}
	best := []float64{math.Inf(1), math.Inf(1)}
	for range s.rounds {
		for i, command := range commands {
			best[i] = min(best[i], fastest(1, func() { err = exec.Command(command[0], command[1:]...).Run() }))
			if err != nil {
				return nil, err
			}
		}
	}
	return table{
		{"Command", "Time"},
		{"An empty Go program", duration(best[0])},
		{"`luck odds starship rarity`", duration(best[1])},
		{"**Difference**", "**" + duration(best[1]-best[0]) + "**"},
	}, nil
}
