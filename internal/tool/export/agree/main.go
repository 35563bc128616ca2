// Agree tests an exported runtime against Go. It plays the language's cases,
// the built-in packs, the packs in edges.txtar and generated ones through Go's
// actor, and requires the same answers of a driver.
//
//	agree [-packs N] [-only WORD] DRIVER [ARGUMENT...]
//
// It runs in the root of the repository. The driver has one pack and one actor.
// It reads a call a line, and prints an answer a line:
//
//	load DATA                  the pack becomes this; the actor stays
//	new SEED                   the actor becomes a new one
//	restore TEXT               or a restored one; gives "KIND NAME" for each note, joined by ", "
//	clone                      or its clone
//	save                       gives the save
//	set NAME VALUE
//	get NAME                   gives a value
//	equip NAME RANK COPY
//	fire NAME
//	advance NANOSECONDS
//	buffs                      gives "SOURCE COPY TRIGGER STACKS LEFT" for each, joined by ", "
//	roll NAME VALUE...         gives a value
//	force NAME VALUE...
//	odds NAME                  gives "VALUE=P" for each outcome, least first, joined by ", "
//
// NAME and TEXT are text tokens as in the data. A VALUE is such a token too, of
// a value as a save spells it. TRIGGER counts from 1, and LEFT is nanoseconds or -1.
//
// An answer is "ok", "ok TEXT", "limit", "error", or "error FILE:LINE:COLUMN" if it has a place.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strings"
)

func main() {
	count := flag.Int("packs", 3000, "how many packs to generate")
	only := flag.String("only", "", "play only the packs whose names have this word")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() == 0 {
		log.Fatal("usage: agree [-packs N] [-only WORD] DRIVER [ARGUMENT...]")
	}
	s := &script{only: *only}
	if err := s.playAll(*count); err != nil {
		log.Fatal(err)
	}
	if missing := s.unusedOperators(); missing != nil && *only == "" {
		log.Fatalf("FAIL: no pack uses %v; add them to edges.txtar", missing)
	}
	if err := compare(s.steps, exec.Command(flag.Arg(0), flag.Args()[1:]...)); err != nil {
		log.Fatal("FAIL: ", err)
	}
	fmt.Printf("%d calls on %d packs gave Go's answers\n", len(s.steps), s.packs)
}

func compare(steps []step, driver *exec.Cmd) error {
	var calls bytes.Buffer
	for _, s := range steps {
		fmt.Fprintln(&calls, s.call)
	}
	driver.Stdin, driver.Stderr = &calls, os.Stderr
	output, err := driver.Output()
	answers := strings.Split(strings.TrimSuffix(string(output), "\n"), "\n")
	var wrong []string
	failed, oddsAsked, oddsRefused := make(map[*subject]bool), 0, 0
	for i, s := range steps[:min(len(steps), len(answers))] {
		answer := strings.TrimSuffix(answers[i], "\r")
		if strings.HasPrefix(s.call, "odds ") {
			oddsAsked++
			if answer == "limit" {
				oddsRefused++
				continue
			}
		}
		if !s.accepts(answer) && !failed[s.subject] {
			failed[s.subject] = true
			wrong = append(wrong, fmt.Sprintf("%s, call %d: %.300s\n got: %.2000s\nwant: %.2000s", s.subject.name, i+1, s.call, answer, s.answer))
			if len(wrong) == 1 {
				wrong[0] = fmt.Sprintf("%.5000s\n%s", s.subject.text, wrong[0])
			}
		}
	}
	switch {
	case wrong != nil:
		return fmt.Errorf("%d packs differ:\n%s", len(wrong), strings.Join(wrong[:min(len(wrong), 8)], "\n"))
	case err != nil:
		return fmt.Errorf("the driver failed: %w", err)
	case len(answers) != len(steps):
		return fmt.Errorf("%d calls got %d answers", len(steps), len(answers))
	case oddsRefused > oddsAsked/5:
		return fmt.Errorf("it refused the odds of %d rules in %d", oddsRefused, oddsAsked)
	}
	return nil
}
