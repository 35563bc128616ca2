package lsp

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

var packFlag = flag.String("pack", "", "a pack in one file for the benchmarks, in place of theirs")

// largePack has 300 tables, 5,100 rows, 600 rules, 80 stats and 200 sources.
func largePack() string {
	if *packFlag != "" {
		return string(must(os.ReadFile(*packFlag)))
	}
	var text strings.Builder
	for i := range 300 {
		fmt.Fprintf(&text, "table tb%d\n  | item | weight | bias | price |\n", i)
		for j := range 17 {
			fmt.Fprintf(&text, "  | it%d_%d | %d | %d%% | %d |\n", i, j, 1+i*j%200, j/4, 1+i+j)
		}
		fmt.Fprintf(&text, "rule drop%d = pick x in tb%[1]d by x.weight * (1 + st%d * x.bias)\n", i, i%80)
		fmt.Fprintf(&text, "rule find%d { let x = drop%[1]d; { item: x, gold: x.price * d4 } }\n", i)
		if i < 80 {
			fmt.Fprintf(&text, "stat st%d = 0 in 0..100\nevent ev%[1]d\n", i)
		}
		if i < 200 {
			fmt.Fprintf(&text, "source perk%d ranks 3 { st%d += rank; on ev%[2]d for 5s { st%[2]d += 2 } }\n", i, i%80)
		}
	}
	return text.String()
}

// Each goes through the protocol, from the edit to the answer.
func BenchmarkKeystroke(b *testing.B) {
	text := largePack() + "rule typed = drop1.price + "
	end := endOf(text)
	for _, request := range []string{"diagnostics", "completion", "hover"} {
		b.Run(request, func(b *testing.B) {
			e := start(b, nil)
			e.show("big.luck", text+"x")
			for b.Loop() {
				e.version++
				e.tell("textDocument/didChange", object{
					"textDocument":   object{"uri": e.uri("big.luck"), "version": e.version},
					"contentChanges": []object{{"range": textRange{end, position{end.Line + 1, 0}}, "text": []string{"drop", "drop2.price"}[e.version%2]}},
				})
				if request == "diagnostics" {
					e.await(e.uri("big.luck"), func(last gjson.Result) bool { return int(last.Get("version").Int()) == e.version })
				} else {
					e.ask("textDocument/"+request, object{"textDocument": e.id("big.luck"), "position": position{end.Line, end.Character + 2}})
				}
			}
		})
	}
}
