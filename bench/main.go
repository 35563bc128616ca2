// Bench prints the tables of docs/performance.md, as Markdown, from one run.
//
//	go run -C bench . [-only rolling,large,upkeep,solving,pools,growth,tools,startup] [-rounds N]
//
// The solving table has a column for Icepool if python3 can import it.
package main

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
)

type settings struct {
	rounds int // of what takes nanoseconds
	tries  int // of what takes milliseconds or more
}

type section struct {
	name, title string
	measure     func(settings) (table, error)
}

var sections = []section{
	{"rolling", "Rolling", rolling},
	{"large", "At the sizes of real games", large},
	{"upkeep", "Stats, events and time", upkeep},
	{"solving", "Solving", solving},
	{"pools", "Pools and hands", pools},
	{"growth", "Growth", growth},
	{"tools", "Checks and pages", tools},
	{"startup", "Start-up", startup},
}

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run() error {
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	var s settings
	only := flag.String("only", strings.Join(names, ","), "the sections to run")
	flag.IntVar(&s.rounds, "rounds", 200, "turns for each timing of something quick; the best counts")
	flag.IntVar(&s.tries, "tries", 3, "tries for each timing of something slow; the best counts")
	flag.Parse()
	chosen := strings.Split(*only, ",")
	for _, name := range append(flag.Args(), chosen...) {
		if !slices.Contains(names, name) || flag.NArg() > 0 {
			return fmt.Errorf("cannot run %q; give -only some of %s", name, strings.Join(names, ","))
		}
	}
	if s.rounds < 1 || s.tries < 1 {
		return fmt.Errorf("-rounds and -tries must be at least 1")
	}
	fmt.Printf("Measured on %s%d cores, %s/%s, %s.\n", processor(), runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version())
	for _, section := range sections {
		if !slices.Contains(chosen, section.name) {
			continue
		}
		fmt.Printf("\n## %s\n\n", section.title)
		t, err := section.measure(s)
		if err != nil {
			return fmt.Errorf("%s: %w", section.name, err)
		}
		t.print()
	}
	return nil
}

// processor returns its name and a comma, where the system tells it.
func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name) + ", "
		}
	}
	return ""
}
