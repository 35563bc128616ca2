package plot

import (
	"math"
	"slices"

	"github.com/go-analyze/charts"
)

const (
	graphHeight = 720
	axisHeight  = 130 // for the ticks and the label below
)

// graph draws the kinds that have a numeric X.
func (c *canvas) graph() {
	chart, bottom := c.chart, c.Height()-axisHeight
	lo, hi := chart.heights()
	y := newScale(lo, hi, 6, chart.Y.Format, false).rounded()
	y.from, y.to = bottom, c.top
	start := margin + lineHeight + 14 + c.widestTick(y, chart.Y)
	x, spacing := c.across(start)
	for _, tick := range y.ticks() {
		c.line(start, y.at(tick), x.to, y.at(tick), c.grid)
		c.write(c.tick(tick, chart.Y), start-14, y.at(tick), right, c.faint)
	}
	c.writeUpright(chart.Y.Label, (c.top+bottom)/2, bottom-c.top+2*lineHeight)
	c.lowerAxis(x, chart.X, bottom)
	for i, s := range chart.Series {
		ink := c.ink(s, i)
		if chart.Kind == Columns {
			c.columns(s, x, y, spacing, ink)
			continue
		}
		for run := s.Points; len(run) > 0; {
			end := slices.IndexFunc(run, func(p Point) bool { return math.IsNaN(p.Y) })
			if end < 0 {
				end = len(run)
			}
			c.curve(run[:end], s.Pinned, x, y, ink)
			run = run[min(end+1, len(run)):]
		}
	}
}

func (c *canvas) tick(v float64, axis Axis) string {
	return c.chart.number(v, tickDigits, axis.Format)
}

func (c *canvas) widestTick(s scale, axis Axis) (widest int) {
	for _, tick := range s.ticks() {
		widest = max(widest, c.measure(c.tick(tick, axis), textSize))
	}
	return widest
}

// across returns the scale of X, and the least distance between two points.
func (c *canvas) across(start int) (_ scale, spacing float64) {
	whole, spacing := true, math.Inf(1)
	for _, s := range c.chart.Series {
		for i, p := range s.Points {
			whole = whole && p.X == math.Trunc(p.X)
			if i > 0 && p.X > s.Points[i-1].X {
				spacing = min(spacing, p.X-s.Points[i-1].X)
			}
		}
	}
	if math.IsInf(spacing, 1) {
		spacing = 1
	}
	lo, hi := c.chart.extent(func(p Point) (float64, float64) { return p.X, p.X })
	if c.chart.Kind == Columns || lo == hi {
		lo, hi = lo-spacing*0.6, hi+spacing*0.6
	}
	for steps := 20; ; steps-- {
		x := newScale(lo, hi, steps, c.chart.X.Format, whole)
		widest := c.widestTick(x, c.chart.X)
		x.from, x.to = start, c.width-max(margin, widest/2+10)
		if steps == 1 || x.at(x.lo+x.step)-start > widest+40 {
			return x, spacing
		}
	}
}

func (c *canvas) lowerAxis(s scale, axis Axis, y int) {
	c.line(s.from, y, s.to, y, c.faint)
	for _, tick := range s.ticks() {
		c.line(s.at(tick), y, s.at(tick), y+10, c.faint)
		c.write(c.tick(tick, axis), s.at(tick), y+34, centre, c.faint)
	}
	c.write(c.fit(axis.Label, textSize, s.to-s.from), (s.from+s.to)/2, y+34+lineHeight+8, centre, c.text)
}

func (c *canvas) columns(s Series, x, y scale, spacing float64, ink charts.Color) {
	if s.Pinned {
		var outline []charts.Point
		for _, p := range s.Points {
			outline = append(outline, charts.Point{X: x.at(p.X - spacing/2), Y: y.at(p.Y)}, charts.Point{X: x.at(p.X + spacing/2), Y: y.at(p.Y)})
		}
		c.dashes(slices.Compact(outline), ink)
		return
	}
	half := max(1, (x.at(x.lo+spacing)-x.from)*43/100)
	for _, p := range s.Points {
		if p.Y > 0 {
			c.box(x.at(p.X)-half, min(y.at(p.Y), y.at(0)-zoom), x.at(p.X)+half, y.at(0), ink)
		}
	}
}

func (c *canvas) curve(points []Point, pinned bool, x, y scale, ink charts.Color) {
	const fewPoints = 16
	path := func(height func(Point) float64) (corners []charts.Point) {
		for i, p := range points {
			if c.chart.Kind == Steps && i > 0 {
				corners = append(corners, charts.Point{X: x.at(p.X), Y: corners[len(corners)-1].Y})
			}
			if !p.hasRange() {
				p.Low, p.High = p.Y, p.Y
			}
			corners = append(corners, charts.Point{X: x.at(p.X), Y: y.at(height(p))})
		}
		return slices.Compact(corners)
	}
	corners := path(func(p Point) float64 { return p.Y })
	if pinned {
		c.dashes(corners, ink)
		return
	}
	if slices.ContainsFunc(points, Point.hasRange) {
		forth, back := path(func(p Point) float64 { return p.High }), path(func(p Point) float64 { return p.Low })
		slices.Reverse(back)
		c.FillArea(slices.Concat(forth, back, forth[:1]), ink.WithAlpha(44))
	}
	if len(corners) > 1 {
		c.LineStroke(corners, ink, 2.5*zoom)
	}
	if len(points) == 1 || len(points) <= fewPoints && c.chart.Kind == Curves {
		c.Dots(corners, ink, c.paper, zoom, 4*zoom)
	}
}
