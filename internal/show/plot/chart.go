// Package plot draws charts as SVG and PNG.
//
// A Chart is plain data: fill one in, or get one from Odds, Rolls or Measures.
// The workbench draws the same data in the browser, from its JSON. Its text may
// come from users, and stays text. The same chart gives the same SVG, which has
// no ids, scripts or style sheets, so a page may hold several inline.
package plot

import (
	"bytes"
	"fmt"
	"html"
	"math"
	"slices"
	"strings"

	"github.com/go-analyze/charts"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/show/words"
)

// Kind is how a chart draws its points.
type Kind string

// The kinds of chart.
const (
	Curves  Kind = "curves"  // joined by lines, in order of X
	Steps   Kind = "steps"   // each Y holds until the next X
	Columns Kind = "columns" // a histogram: each point stands on its X
	Bars    Kind = "bars"    // lying bars: a series has one point for each of the Rows, and X is unused
)

// Chart is what to draw. Any text may be empty.
type Chart struct {
	Kind   Kind        `json:"kind"`
	Title  string      `json:"title"`
	Note   string      `json:"note"`
	X      Axis        `json:"x"`              // for Bars, it names the rows
	Y      Axis        `json:"y"`              // and this their lengths
	Rows   []show.Look `json:"rows,omitempty"` // of Bars; their colours show if one series is not pinned
	Series []Series    `json:"series"`         // with a legend if any has a name
	Lang   string      `json:"-"`              // of its own words and numbers
	Narrow bool        `json:"-"`              // it is drawn for a phone, and not 800 pixels wide
}

func (c *Chart) width() int {
	if c.Narrow {
		return 440
	}
	return 800
}

// Axis names a scale. Besides a pack's formats there is Clock.
type Axis struct {
	Label  string      `json:"label"`
	Format show.Format `json:"format"`
}

// Clock writes seconds as 2:30.
const Clock show.Format = "clock"

// Series is one curve or one set of bars. Without a CSS colour, it gets one.
type Series struct {
	show.Look
	ID     string  `json:"id"`     // the same for what is measured in any version of a pack
	Pinned bool    `json:"pinned"` // it is how the series with that ID was before, and is drawn dashed or pale
	Points []Point `json:"points"`
}

// Point is a value. If Low is below High they are drawn too, as a band or a
// whisker. A Y that is NaN leaves a gap.
type Point struct {
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	Low  float64 `json:"low,omitempty"`
	High float64 `json:"high,omitempty"`
	// Label is, in a histogram, the results that the point stands for.
	Label string `json:"label,omitempty"`
}

func (p Point) hasRange() bool { return p.Low < p.High }

// present returns the series that are not pinned.
func (c *Chart) present() []Series {
	return slices.DeleteFunc(slices.Clone(c.Series), func(s Series) bool { return s.Pinned })
}

// Words returns the chart's language.
func (c *Chart) Words() *words.Lang { return words.In(c.Lang) }

// Count writes a whole number in that language.
func (c *Chart) Count(n int64) string { return c.Words().Signs(show.Whole(n)) }

// Name gives the chart a title and, if it has one series that lacks it, a colour.
func (c *Chart) Name(look show.Look) {
	c.Title = look.Label()
	if len(c.Series) == 1 && c.Series[0].Color == "" {
		c.Series[0].Color = look.Color
	}
}

// AddNote adds a sentence to the chart's note.
func (c *Chart) AddNote(sentence string) {
	if sentence != "" {
		c.Note = strings.TrimSpace(c.Note + " " + sentence + ".")
	}
}

// File draws the chart as "svg" or "png", on a light or a dark background.
func (c *Chart) File(format string, dark bool) ([]byte, error) {
	theme := Light
	if dark {
		theme = Dark
	}
	switch format {
	case "svg":
		return c.SVG(theme)
	case "png":
		return c.PNG(theme)
	}
	return nil, diag.Errorf(diag.Span{}, "a chart can be saved as svg, png or csv")
}

// SVG draws the chart. It scales to any width.
func (c *Chart) SVG(theme Theme) ([]byte, error) {
	data, height, err := c.draw(charts.ChartOutputSVG, theme)
	if err != nil {
		return nil, err
	}
	// The library names only its own font, which few readers have. These are as wide.
	data = bytes.ReplaceAll(data, []byte(`;font-family:'Roboto Medium',sans-serif"`), []byte(`"`))
	opening := fmt.Sprintf(`<svg width="%d" height="%d" role="img" aria-label="%s" font-family="Roboto,Helvetica,Arial,sans-serif"`,
		c.width(), height/zoom, html.EscapeString(printable(c.Title)))
	return slices.Concat([]byte(opening), bytes.TrimPrefix(data, []byte("<svg")), []byte("\n")), nil
}

// PNG draws the chart at twice its size. It leaves out icons that its fonts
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
