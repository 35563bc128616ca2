// Go makes the benchmark's rolls with no binding in between.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/luck-engine/luck"
)

func main() {
	pack, err := luck.LoadFile("kit.luck")
	if err != nil {
		log.Fatal(err)
	}
	measure := func(name string, args ...luck.Value) int64 {
		const calls = 2000
		rule, err := luck.Bind[luck.Value](pack, name)
		hero, best := pack.NewActor(1), time.Hour
		for range 200 {
			start := time.Now()
			for i := 0; i < calls && err == nil; i++ {
				_, err = rule.Roll(hero, args...)
			}
			best = min(best, time.Since(start))
		}
		if err != nil {
			log.Fatal(err)
		}
		return best.Nanoseconds() / calls
	}
	fmt.Println("–", measure("crit"), measure("ore"), measure("twice", luck.Int(4)), measure("dig"), "–")
}
