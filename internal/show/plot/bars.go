package plot

import (
	"math"

	"github.com/go-analyze/charts"
)

const rowGap = 18

func (c *canvas) barHeight() int {
	if len(c.chart.Series) > 1 || len(c.chart.Rows) > 12 {
		return 30
	}
	return 48
}

func (c *canvas) rowHeight() int { return max(1, len(c.chart.Series))*c.barHeight() + rowGap }

// bars lie on their sides, so that long names stay level and whole.
func (c *canvas) bars() {
	const valueRoom = 150
	chart, bottom := c.chart, c.Height()-axisHeight
	names, widest := make([]string, len(chart.Rows)), 0
	for i, row := range chart.Rows {
		names[i] = c.fit(row.Label(), textSize, c.width*2/5)
		widest = max(widest, c.measure(names[i], textSize))
	}
	lo, hi := chart.heights()
	length := newScale(lo, hi, 6, chart.Y.Format, false).rounded()
	length.from, length.to = margin+widest+20, c.width-valueRoom
	if chart.X.Label != "" {
		length.from += lineHeight + 10
		c.writeUpright(chart.X.Label, (c.top+bottom)/2, bottom-c.top+2*lineHeight)
	}
	for _, tick := range length.ticks() {
		c.line(length.at(tick), c.top, length.at(tick), bottom, c.grid)
	}
	c.lowerAxis(length, chart.Y, bottom)
	for i, row := range chart.Rows {
		top := c.top + i*c.rowHeight()
		c.write(names[i], length.from-20, top+c.rowHeight()/2, right, c.text)
		for j, s := range chart.Series {
			if len(chart.present()) == 1 && row.Color != "" {
				s.Color = row.Color
			}
			if i < len(s.Points) && !math.IsNaN(s.Points[i].Y) {
				c.bar(s.Points[i], length, top+rowGap/2+j*c.barHeight(), c.ink(s, j))
			}
		}
	}
}

func (c *canvas) bar(p Point, length scale, top int, ink charts.Color) {
	zero, end, middle := length.at(0), length.at(p.Y), top+c.barHeight()/2
	if p.Y > 0 {
		end = max(end, zero+zoom)
	}
	c.box(zero, top+1, end, top+c.barHeight()-1, ink)
	if p.hasRange() {
		low, high := length.at(p.Low), length.at(p.High)
		c.line(low, middle, high, middle, c.text)
		c.line(low, middle-7, low, middle+7, c.text)
		c.line(high, middle-7, high, middle+7, c.text)
		end = max(end, high)
	}
	c.write(c.chart.number(p.Y, 3, c.chart.Y.Format), max(zero, end)+12, middle, left, c.text)
}
