package plot_test

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/plot"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/tool/sim"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var mine = actor.NewPack(must(check.Parse("mine.luck", `
@name "Luck"
@name.ru "Удача"
stat luck = 0
table ores
  | ore   | name  | name_ru | color   |
  | stone | Stone | Камень  | #777777 |
  | gem   | Gem   | Самоцвет | #AA00AA |
rule ore = if chance(luck * 1%) then ores["gem"] else ores["stone"]
event hit
source charm { on hit for 15s { luck += 100 } }
scenario s lasting 2min given charm = 1 { at 60s: hit; every 10s: ore }`, check.Options{})))

func oddsChart(t *testing.T, expr, lang string, sets ...string) *plot.Chart {
	settings := must(study.Settings(mine.Program(), sets, nil, true))
	return must(plot.Odds(t.Context(), must((&study.Scene{Pack: mine}).Sweep(t.Context(), expr, settings)), lang))
}

func simChart(t *testing.T, subject string, sets ...string) *plot.Chart {
	prog := mine.Program()
	spec := sim.Spec{Pack: mine, Scenario: prog.Scenarios[0], Settings: must(study.Settings(prog, sets, nil, true)), Runs: 5}
	return must(must(sim.Run(t.Context(), spec, sim.Options{})).Chart(subject, ""))
}

func TestChartsHoldTheRightFigures(t *testing.T) {
	for name, c := range map[string]struct {
		chart  *plot.Chart
		kind   plot.Kind
		series int
		x, y   float64
	}{
		"a distribution":    {oddsChart(t, "2d6", ""), plot.Columns, 0, 7, 6.0 / 36},
		"outcomes":          {oddsChart(t, "ore", "", "luck=30"), plot.Bars, 0, 0, 0.7},
		"a sweep":           {oddsChart(t, "ore", "", "luck=0,10,80"), plot.Curves, 1, 80, 0.8},
		"a sweep of means":  {oddsChart(t, "d6 + luck", "", "luck=0..9"), plot.Curves, 0, 2, 5.5},
		"a wait":            {oddsChart(t, "tries(d2 == 1)", ""), plot.Steps, 0, 3, 7.0 / 8},
		"a stat over time":  {simChart(t, ""), plot.Steps, 0, 74, 50},
		"a tally":           {simChart(t, "ore"), plot.Bars, 0, 0, 10},
		"a tally, swept":    {simChart(t, "", "charm=0,1"), plot.Curves, 1, 1, 2},
		"uptime":            {simChart(t, "uptime"), plot.Bars, 0, 0, 15.0 / 120},
		"an unchanged stat": {simChart(t, "luck", "charm=0", "luck=4"), plot.Steps, 0, 120, 4},
	} {
		points := c.chart.Series[c.series].Points
		at := slices.IndexFunc(points, func(p plot.Point) bool { return p.X == c.x })
		if c.chart.Kind != c.kind || at < 0 || math.Abs(points[at].Y-c.y) > 1e-9 {
			t.Errorf("%s: want kind %s with %v at %v, got %+v", name, c.kind, c.y, c.x, c.chart)
		}
		if c.chart.Y.Label == "" || c.kind != plot.Bars && c.chart.X.Label == "" {
			t.Errorf("%s: an axis has no label", name)
		}
	}
}

// texts parses an SVG, which may hold only shapes and text.
func texts(t *testing.T, c *plot.Chart) (all []string) {
	decoder := xml.NewDecoder(bytes.NewReader(must(c.SVG(plot.Light))))
	for {
		token, err := decoder.Token()
		if err == io.EOF {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			all = append(all, string(token))
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "path", "circle", "text"}, token.Name.Local) ||
				slices.ContainsFunc(token.Attr, func(a xml.Attr) bool { return strings.HasPrefix(a.Name.Local, "on") }) {
				t.Errorf("the SVG holds %+v", token)
			}
		}
	}
}

func TestRussian(t *testing.T) {
	c := oddsChart(t, "ore", "ru", "luck=0..3:0.5")
	for _, want := range []string{"Удача", "Шанс", "Самоцвет", "0,2", "100%"} {
		if got := texts(t, c); !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
	if c.MissingLetters() || !(&plot.Chart{Title: "钻石"}).MissingLetters() {
		t.Error("a PNG has Russian letters, but not Chinese")
	}
}

func TestRussianNamesGetTheirRoom(t *testing.T) {
	// In any font these are about as wide, letter for letter.
	legendEnd := func(name string) float64 {
		series := []plot.Series{{Look: show.Look{Name: name}}, {Look: show.Look{Name: "next"}}}
		svg := must((&plot.Chart{Series: series}).SVG(plot.Light))
		return must(strconv.ParseFloat(string(regexp.MustCompile(`x="(\d+)"[^>]*>next<`).FindSubmatch(svg)[1]), 64))
	}
	if russian, latin := legendEnd(strings.Repeat("росаНОРМ", 3)), legendEnd(strings.Repeat("pocaHOPM", 3)); math.Abs(russian/latin-1) > 0.1 {
		t.Errorf("Cyrillic gets %v, and the same shapes in Latin %v", russian, latin)
	}
}

func TestColoursByName(t *testing.T) {
	for name, want := range map[string]string{"DarkOrchid": "rgb(153,50,204)", "#A0a": "rgb(170,0,170)", "no such colour": "rgb(47,129,247)"} {
		c := &plot.Chart{Series: []plot.Series{{Look: show.Look{Name: "x", Color: name}}}}
		if !bytes.Contains(must(c.SVG(plot.Light)), []byte(want)) {
			t.Errorf("%s is not drawn as %s", name, want)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const text = `"><script>&amp;`
	look := show.Look{Name: text + "\x00", Color: `red" onload="x`}
	for _, kind := range []plot.Kind{plot.Curves, plot.Bars} {
		got := texts(t, &plot.Chart{Kind: kind, Title: text, Note: text, X: plot.Axis{Label: text}, Y: plot.Axis{Label: text},
			Rows: []show.Look{look}, Series: []plot.Series{{Look: look, Points: []plot.Point{{Y: 1}}}}})
		if whole := slices.DeleteFunc(slices.Clone(got), func(s string) bool { return s != text }); len(whole) < 5 {
			t.Errorf("got %q", got)
		}
	}
}

func picture(c *plot.Chart) image.Image {
	return must(png.Decode(bytes.NewReader(must(c.PNG(plot.Light)))))
}

func TestBarsTakeThePacksColoursAndTheirShare(t *testing.T) {
	img, pixels := picture(oddsChart(t, "ore", "", "luck=25")), make(map[color.Color]float64)
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			pixels[color.RGBAModel.Convert(img.At(x, y))]++
		}
	}
	if ratio := pixels[color.RGBA{0x77, 0x77, 0x77, 255}] / pixels[color.RGBA{0xAA, 0, 0xAA, 255}]; !(math.Abs(ratio-3) < 0.05) {
		t.Errorf("75%% is drawn %v times as large as 25%%", ratio)
	}
}

func TestBandReachesBothEnds(t *testing.T) {
	img := picture(&plot.Chart{Series: []plot.Series{{Points: []plot.Point{{X: 0, Y: 9, Low: 0, High: 10}, {X: 1, Y: 9, Low: 0, High: 10}}}}})
	if left, right := img.At(200, 600), img.At(1500, 600); left != right || left == img.At(0, 0) {
		t.Errorf("the band is %v on the left and %v on the right", left, right)
	}
}

func TestAwkwardNumbers(t *testing.T) {
	for _, expr := range []string{"0", "-d6", "d6 / 10^320", "10^18 + d6", "d6 * 10^290", "d1000 * d100", "1 / d1000", "tries(false)", "[d20, d20]"} {
		if got := texts(t, oddsChart(t, expr, "")); len(got) < 4 || len(got) > 200 || strings.Contains(strings.Join(got, ""), "NaN") {
			t.Errorf("%s: got %q", expr, got)
		}
	}
	if _, err := oddsChart(t, "luck * 10^400", "", "luck=1..9").SVG(plot.Light); err == nil {
		t.Error("numbers beyond floats were drawn")
	}
}

func TestLongNamesKeepTheirEnds(t *testing.T) {
	all := strings.Join(texts(t, oddsChart(t, `{ item: "`+strings.Repeat("long ", 15)+`", n: d2 }`, "")), "\n")
	if !regexp.MustCompile(`….*n 1\n(?s:.*)….*n 2\n`).MatchString(all) {
		t.Errorf("got %s", all)
	}
}

func TestAGroupedHistogramSaysHowWidely(t *testing.T) {
	if note := oddsChart(t, "d200", "").Note; !strings.Contains(note, "groups 2 wide") {
		t.Errorf("got %q", note)
	}
}
