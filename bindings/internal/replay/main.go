// Replay tests a binding against Go. It generates calls from a seed, makes them
// through Go's public API, and requires the same answers of a driver.
//
//	replay [-seed N] [-calls N] DRIVER [ARGUMENT...]
//
// It runs in a copy of bindings/testdata. The driver reads one call a line, and
// prints one answer a line. PACK and ACTOR are slots from 0 to 7, which a call
// that fails leaves as they were.
//
//	load PACK COUNT (NAME TEXT)...    get ACTOR NAME
//	new ACTOR PACK SEED               set ACTOR NAME VALUE
//	restore ACTOR PACK TEXT           equip ACTOR NAME RANK COPY
//	clone ACTOR ORIGINAL              fire ACTOR NAME
//	unload PACK                       advance ACTOR DOUBLE
//	free ACTOR                        roll ACTOR NAME COUNT VALUE...
//	seed 0 SEED NAME                  many ACTOR NAME TIMES COUNT VALUE...
//	save ACTOR                        odds ACTOR TEXT
//	buffs ACTOR
//
// A name or text is "x" and its UTF-8 in hex, and a double is 16 hex digits of
// its bits. A value is one of these, though no answer has the last two:
//
//	none    number DOUBLE    bool 1    text TEXT    list COUNT VALUE...
//	record COUNT (NAME VALUE)...       whole INT64  ratio INT64 INT64
//
// An answer is a value, "seed SEED", or "error STATUS TEXT".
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
	seed := flag.Uint64("seed", 1, "the seed of the script")
	count := flag.Int("calls", 5000, "the length of the script")
	flag.Parse()
	log.SetFlags(0)
	if flag.NArg() == 0 {
		log.Fatal("usage: replay [-seed N] [-calls N] DRIVER [ARGUMENT...]")
	}
	script, err := generate(os.DirFS("."), *seed, *count)
	if err != nil {
		log.Fatal(err)
	}
	if err := replay(script, exec.Command(flag.Arg(0), flag.Args()[1:]...)); err != nil {
		log.Fatal("FAIL: ", err)
	}
	fmt.Printf("%d generated calls gave Go's answers\n", len(script))
}

func replay(script []step, driver *exec.Cmd) error {
	var calls bytes.Buffer
	for _, s := range script {
		fmt.Fprintln(&calls, s.call)
	}
	driver.Stdin, driver.Stderr = &calls, os.Stderr
	output, err := driver.Output()
	if err != nil {
		return fmt.Errorf("the driver failed: %w", err)
	}
	answers := strings.Split(strings.TrimSuffix(string(output), "\n"), "\n")
	if len(answers) != len(script) {
		return fmt.Errorf("%d calls got %d answers", len(script), len(answers))
	}
	for i, s := range script {
		if !s.accepts(answers[i]) {
			return fmt.Errorf("call %d: %s\n got: %s\nwant: %s", i+1, legible(s.call), legible(answers[i]), legible(s.answer))
		}
	}
	return nil
}

// step is a call, and Go's answer to it.
type step struct{ call, answer string }

func (s step) accepts(answer string) bool {
	if start, open := strings.CutSuffix(s.answer, anyMessage); open {
		return strings.HasPrefix(answer, start)
	}
	return answer == s.answer
}
