// Resume goes on from a save as each binding's example does, for the tests to
// compare: twenty times, it lets a second pass and rolls.
//
//	resume SAVE PACK RULE [FIELD]
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/luck-engine/luck"
)

func main() {
	if len(os.Args) < 4 {
		log.Fatal("usage: resume SAVE PACK RULE [FIELD]")
	}
	save, err := os.ReadFile(os.Args[1])
	check(err)
	pack, err := luck.LoadFile(os.Args[2])
	check(err)
	actor, notes, err := pack.Restore(save)
	check(err)
	if len(notes) > 0 || !bytes.Equal(actor.Save(), save) {
		log.Fatalf("Go would have saved:\n%s%v", actor.Save(), notes)
	}
	rolls := make([]any, 20)
	for i := range rolls {
		check(actor.Advance(time.Second))
		roll, err := actor.Roll(os.Args[3])
		check(err)
		for _, field := range os.Args[4:] {
			roll = roll.Field(field)
		}
		rolls[i] = roll
	}
	fmt.Println(rolls...)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
