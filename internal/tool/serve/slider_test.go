package serve

import (
	"encoding/json"
	"slices"
	"testing"
)

// slide moves a slider to places all along it. For each it gives the
// milliseconds from the input to the first frame that has all the new odds
// that are in sight.
const slide = `(async (slider, moves) => {
	const times = [], frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
	for (let i = 1; i <= moves; i++) {
		let drawn;
		const observer = new MutationObserver(changes => {
			if (changes.some(change => change.target.matches?.(".odds"))) drawn = frame().then(() => performance.now());
		});
		observer.observe(document.body, { childList: true, subtree: true });
		const start = performance.now(), places = Math.min(slider.max - slider.min + 1, 101);
		slider.value = Number(slider.min) + (Number(slider.value) - slider.min + 3) %% places;
		slider.dispatchEvent(new Event("input"));
		do await new Promise(done => setTimeout(done, 50)); while (document.querySelector("[aria-busy=true]"));
		observer.disconnect();
		times.push(await drawn - start);
	}
	return JSON.stringify(times);
})(document.querySelector(%s), %s)`

// Run it with -benchtime 50x. Its figures are the metrics, not the time of an op.
func BenchmarkSlider(b *testing.B) {
	for _, c := range []struct{ game, stat string }{{"starship", "luck"}, {"swlor-2020", "lucky"}, {"remixed-dungeon", "level"}} {
		b.Run(c.game, func(b *testing.B) {
			p := open(b, start(b, "pack.luck", game(b, c.game), "swlor-base.luck", game(b, "swlor-base")).URL())
			p.Holds(`!document.querySelector("#finding-count").hidden`) // lint has finished
			var times []float64
			must(b, json.Unmarshal([]byte(p.Eval(slide, control(c.stat)+" [type=range]", b.N)), &times))
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2], "median-ms")
			b.ReportMetric(times[len(times)*19/20], "p95-ms")
			b.ReportMetric(0, "ns/op")
		})
	}
}
