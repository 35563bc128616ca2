// Command mine is a small terminal game that uses all of the library:
//
//	go run ./examples/mine
//
// Run it with -pack examples/mine/mine.luck to edit the rules as you play.
package main

import (
	"bufio"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/luck-engine/luck"
	"github.com/moby/sys/atomicwriter"
)

//go:embed mine.luck
var builtInRules string

const help = `dig     dig once, which takes 3 seconds     why     dig, and see the working
peek    see what the next dig would find    odds    the exact odds of each ore
buy     a better rabbit's foot, 50 gold     undo    take back the last command
chest N open chest N                        cheat   make the next ore a diamond
reload  read the pack again                 quit    save the miner and leave
`

func main() {
	packFile := flag.String("pack", "", "play with the rules in this `file`")
	saveFile := flag.String("save", "", "keep the miner in this `file`")
	world := flag.Uint64("seed", rand.Uint64(), "the world's seed")
	flag.Parse()

	load := func() (*luck.Pack, error) { return luck.Parse("mine.luck", builtInRules) }
	if *packFile != "" {
		load = func() (*luck.Pack, error) { return luck.LoadFile(*packFile) }
	}
	if err := run(os.Stdin, os.Stdout, load, *world, *saveFile); err != nil {
		log.Fatal(err)
	}
}

func run(in io.Reader, out io.Writer, load func() (*luck.Pack, error), world uint64, saveFile string) error {
	g := &game{out: out, load: load, world: world, opened: make(map[string]bool)}
	save, err := os.ReadFile(saveFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := g.start(save); err != nil {
		return err
	}
	fmt.Fprint(out, help)
	for lines := bufio.NewScanner(in); g.prompt() && lines.Scan(); {
		command, argument, _ := strings.Cut(strings.TrimSpace(lines.Text()), " ")
		if command == "quit" {
			break
		}
		if err := g.do(command, argument); err != nil {
			fmt.Fprintln(out, err)
		}
	}
	if saveFile == "" {
		return nil
	}
	return atomicwriter.WriteFile(saveFile, g.miner.Save(), 0o644)
}
