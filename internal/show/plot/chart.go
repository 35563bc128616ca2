// Package plot draws charts as SVG and PNG.
//
// A Chart is plain data: fill one in, or get one from Odds, Rolls, Sim or
// Sweep. Its text may come from users, and stays text. The same chart gives the same SVG, which
// has no ids, scripts or style sheets, so a page may hold several inline.
package plot

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"slices"

	"github.com/go-analyze/charts"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/show"
)

// Kind is how a chart draws its points.
type Kind uint8

// The kinds of chart.
const (
	Curves  Kind = iota // joined by lines, in order of X
	Steps               // each Y holds until the next X
	Columns             // a histogram: each point stands on its X
	Bars                // lying bars: a series has one point for each of the Rows, and X is unused
)

// Chart is what to draw. Any text may be empty.
type Chart struct {
	Kind        Kind
	Title, Note string
	X, Y        Axis        // for Bars, X names the rows and Y their lengths
	Rows        []show.Look // of Bars; their colours show if there is one series
	Series      []Series    // with a legend if any has a name
	Lang        string      // for writing numbers
}

// Axis names a scale. Besides a pack's formats there is Clock.
type Axis struct {
	Label  string
	Format show.Format
}

// Clock writes seconds as 2:30.
const Clock show.Format = "clock"

// Series is one curve or one set of bars. Without a CSS colour, it gets one.
type Series struct {
	show.Look
	Points []Point
}

// Point is a value. If Low is below High they are drawn too, as a band or a
// whisker. A Y that is NaN leaves a gap.
type Point struct{ X, Y, Low, High float64 }

func (p Point) hasRange() bool { return p.Low < p.High }

// SVG draws the chart 800 pixels wide. It scales to any other width.
func (c *Chart) SVG(theme Theme) ([]byte, error) {
	data, height, err := c.draw(charts.ChartOutputSVG, theme)
	if err != nil {
		return nil, err
	}
	// The library names only its own font, which few readers have. These are as wide.
	data = bytes.ReplaceAll(data, []byte(`;font-family:'Roboto Medium',sans-serif"`), []byte(`"`))
	opening := fmt.Sprintf(`<svg width="%d" height="%d" role="img" aria-label="%s" font-family="Roboto,Helvetica,Arial,sans-serif"`,
		width/zoom, height/zoom, html.EscapeString(printable(c.Title)))
	return slices.Concat([]byte(opening), bytes.TrimPrefix(data, []byte("<svg")), []byte("\n")), nil
}

// PNG draws the chart 1,600 pixels wide. It leaves out icons that its fonts
// lack; see MissingLetters.
func (c *Chart) PNG(theme Theme) ([]byte, error) {
	data, _, err := c.draw(charts.ChartOutputPNG, theme)
	return data, err
}

func (c *Chart) draw(format string, theme Theme) (data []byte, height int, err error) {
	const largest = 1e300
	for _, s := range c.Series {
		for _, p := range s.Points {
			if math.Abs(p.Y) > largest || !(math.Abs(p.X)+math.Abs(p.Low)+math.Abs(p.High) <= largest) {
				return nil, 0, diag.Errorf(diag.Span{}, "these numbers are too large to draw").Hintf("Divide the expression by something, or take its ln.")
			}
		}
	}
	page := newCanvas(c, format, theme)
	if c.Kind == Bars {
		page.bars()
	} else {
		page.graph()
	}
	data, err = page.Bytes()
	return data, page.Height(), err
}

// extent returns the least and the greatest of some coordinates of the points.
func (c *Chart) extent(coordinates func(Point) (lo, hi float64)) (least, greatest float64) {
	least, greatest = math.Inf(1), math.Inf(-1)
	for _, s := range c.Series {
		for _, p := range s.Points {
			if lo, hi := coordinates(p); !math.IsNaN(lo) {
				least, greatest = min(least, lo), max(greatest, hi)
			}
		}
	}
	if least > greatest {
		return 0, 0
	}
	return least, greatest
}

// heights returns the extent of the values, which always takes in 0.
func (c *Chart) heights() (least, greatest float64) {
	return c.extent(func(p Point) (float64, float64) {
		if p.hasRange() {
			return min(0, p.Y, p.Low), max(0, p.Y, p.High)
		}
		return min(0, p.Y), max(0, p.Y)
	})
}
