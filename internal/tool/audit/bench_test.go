package audit

import (
	"strings"
	"testing"
)

func BenchmarkFormats(b *testing.B) {
	const pairs = 50_000
	hero := newPack(pier).NewActor(1)
	for name, log := range map[string]string{
		"csv": "result,stats.bait\n" + strings.Repeat("true,5\nfalse,5\n", pairs),
		"jsonl": strings.Repeat(`{"rule":"bite","args":[],"result":true,"stats":{"bait":5}}`+"\n"+
			`{"rule":"bite","args":[],"result":false,"stats":{"bait":5}}`+"\n", pairs),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(run(hero, "bite", log, Options{}))
			}
		})
	}
}
