package plot

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-analyze/charts"
	"github.com/go-analyze/charts/chartdraw/drawing"
	eastasian "golang.org/x/text/width"
)

// The painter takes whole coordinates, so they are in halves of a pixel.
const (
	zoom       = 2
	margin     = 40
	lineHeight = 40
	titleSize  = 27 // points
	textSize   = 20
	midline    = 9 // from the middle of a line of text to its base
)

// canvas is a chart being drawn. The library's own charts space X evenly, like
// names, so the axes are laid out here and it supplies fonts, shapes and formats.
type canvas struct {
	*charts.Painter
	inks
	ruler  *charts.Painter // a raster one, since that for SVG takes Cyrillic to be too narrow
	chart  *Chart
	theme  Theme
	raster bool
	width  int
	top    int // below the heading
}

// newCanvas sizes a page for the chart, and draws its heading.
func newCanvas(chart *Chart, format string, theme Theme) *canvas {
	c := &canvas{inks: theme.inks(), chart: chart, theme: theme, width: chart.width() * zoom, raster: format == charts.ChartOutputPNG}
	c.ruler = charts.NewPainter(charts.PainterOptions{OutputFormat: charts.ChartOutputPNG, Width: 1, Height: 1})
	c.Painter = charts.NewPainter(charts.PainterOptions{OutputFormat: charts.ChartOutputSVG})
	c.heading() // only to measure it
	height := c.top + graphHeight
	if chart.Kind == Bars {
		height = c.top + len(chart.Rows)*c.rowHeight() + axisHeight
	}
	c.Painter = charts.NewPainter(charts.PainterOptions{OutputFormat: format, Width: c.width, Height: height})
	c.box(0, 0, c.width, height, c.paper)
	c.heading()
	return c
}

func (c *canvas) heading() {
	const swatch, gap = 22, 34
	y, room := margin/2, c.width-2*margin
	if c.chart.Title != "" {
		y += lineHeight + 10
		c.Text(c.fit(c.chart.Title, titleSize, room), margin, y, 0, charts.FontStyle{FontSize: titleSize, FontColor: c.text})
	}
	for _, line := range c.wrap(c.chart.Note, room) {
		y += lineHeight
		c.write(line, margin, y-midline, left, c.faint)
	}
	x := c.width
	key := func(name string, draw func()) {
		name = c.fit(name, textSize, room/2)
		length := swatch + 10 + c.measure(name, textSize)
		if x+length > c.width-margin {
			x, y = margin, y+lineHeight+8
		}
		draw()
		c.write(name, x+swatch+10, y-midline, left, c.text)
		x += length + gap
	}
	for i, s := range c.chart.Series {
		if !s.Pinned && c.fit(s.Label(), textSize, room) != "" {
			key(s.Label(), func() { c.box(x, y-swatch+2, x+swatch, y+2, c.ink(s, i)) })
		}
	}
	if pinned := len(c.chart.present()) < len(c.chart.Series); pinned && c.chart.Kind == Bars {
		key("pale: pinned", func() { c.box(x, y-swatch+2, x+swatch, y+2, c.faint.WithAlpha(pale)) })
	} else if pinned {
		key("dashed: pinned", func() {
			c.dashes([]charts.Point{{X: x - 4, Y: y - midline}, {X: x + swatch + 4, Y: y - midline}}, c.faint)
		})
	}
	c.top = y + lineHeight
}

// pale is the opacity of a pinned bar.
const pale = 90

// ink returns the colour of the nth series.
func (c *canvas) ink(s Series, nth int) charts.Color {
	ink := c.theme.color(s.Color, nth)
	if s.Pinned && c.chart.Kind == Bars {
		return ink.WithAlpha(pale)
	}
	return ink
}

// wrap breaks a note into lines, and cuts the last short if there would be too many.
func (c *canvas) wrap(text string, room int) (lines []string) {
	const mostLines = 8
	for words := strings.Fields(printable(text)); len(words) > 0; {
		n := 1
		for n < len(words) && (len(lines) == mostLines-1 || c.measure(strings.Join(words[:n+1], " "), textSize) <= room) {
			n++
		}
		lines, words = append(lines, c.fit(strings.Join(words[:n], " "), textSize, room)), words[n:]
	}
	return lines
}

// anchor is how many halves of a text lie left of its place.
type anchor int

const (
	left anchor = iota
	centre
	right
)

// write draws a line of text whose middle is at y.
func (c *canvas) write(text string, x, y int, at anchor, ink charts.Color) {
	c.Text(text, x-c.measure(text, textSize)*int(at)/2, y+midline, 0, charts.FontStyle{FontSize: textSize, FontColor: ink})
}

// writeUpright draws the label of an axis that rises, around y.
func (c *canvas) writeUpright(text string, y, room int) {
	text = c.fit(text, textSize, room)
	c.Text(text, margin+2*midline, y+c.measure(text, textSize)/2, 3*math.Pi/2, charts.FontStyle{FontSize: textSize, FontColor: c.text})
}

func (c *canvas) box(x1, y1, x2, y2 int, fill charts.Color) {
	c.FilledRect(x1, y1, x2, y2, fill, charts.ColorTransparent, 0)
}

func (c *canvas) line(x1, y1, x2, y2 int, ink charts.Color) {
	c.LineStroke([]charts.Point{{X: x1, Y: y1}, {X: x2, Y: y2}}, ink, zoom)
}

func (c *canvas) dashes(corners []charts.Point, ink charts.Color) {
	c.DashedLineStroke(corners, ink, 2*zoom, []float64{5 * zoom, 4 * zoom})
}

// measure allows a full square for each wide character, which the fonts here
// lack but a browser will find.
func (c *canvas) measure(text string, size float64) int {
	wide := 0
	narrow := strings.Map(func(r rune) rune {
		if kind := eastasian.LookupRune(r).Kind(); kind == eastasian.EastAsianWide || kind == eastasian.EastAsianFullwidth {
			wide++
			return -1
		}
		return r
	}, text)
	return c.ruler.MeasureText(narrow, 0, charts.FontStyle{FontSize: size, FontColor: c.text}).Width() + wide*int(size)*3/2
}

// fit returns text that can be drawn on one line in the room.
func (c *canvas) fit(text string, size float64, room int) string {
	const longest = 300
	text = printable(text)
	if c.raster {
		text = strings.TrimSpace(strings.Map(func(r rune) rune {
			if !unicode.IsLetter(r) && !hasGlyph(r) {
				return -1
			}
			return r
		}, text))
	}
	runes := []rune(text)
	if len(runes) <= longest && c.measure(text, size) <= room {
		return text
	}
	keep := min(len(runes), longest)
	cut := func() string { // the end stays, since records and long names often differ only there
		return strings.TrimSpace(string(runes[:keep-keep/4])) + "…" + string(runes[len(runes)-keep/4:])
	}
	for keep > 0 && c.measure(cut(), size) > room {
		keep -= 1 + keep/30
	}
	return cut()
}

// printable puts text on one line, without what XML forbids or what would
// reorder its neighbours.
func printable(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Noncharacter_Code_Point)
	}), " ")
}

func hasGlyph(r rune) bool {
	return charts.GetDefaultFont().Index(r) != 0 ||
		slices.ContainsFunc(drawing.FallbackFonts, func(name string) bool { return charts.GetFont(name).Index(r) != 0 })
}

// MissingLetters reports whether a PNG would lack letters of the chart's text,
// as it does Chinese. An SVG leaves fonts to its reader.
func (c *Chart) MissingLetters() bool {
	texts := []string{c.Title, c.Note, c.X.Label, c.Y.Label}
	for _, row := range c.Rows {
		texts = append(texts, row.Name)
	}
	for _, s := range c.Series {
		texts = append(texts, s.Name)
	}
	return strings.ContainsFunc(strings.Join(texts, ""), func(r rune) bool { return unicode.IsLetter(r) && !hasGlyph(r) })
}
