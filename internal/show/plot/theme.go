package plot

import (
	"strings"

	"github.com/go-analyze/charts"
	"golang.org/x/image/colornames"
)

// Theme is a chart's background, and the colours that suit it.
type Theme uint8

// The themes.
const (
	Light Theme = iota
	Dark
)

type inks struct{ paper, text, faint, grid charts.Color }

func (t Theme) inks() inks {
	hex := charts.ColorFromHex
	if t == Dark {
		return inks{hex("14171c"), hex("e6edf3"), hex("9ba6b2"), hex("2c323b")}
	}
	return inks{hex("ffffff"), hex("1f2328"), hex("59636e"), hex("e4e8ec")}
}

var palette = []string{"#2f81f7", "#e3720a", "#2ea043", "#d6409f", "#8957e5", "#12a5b0", "#d1242f", "#b59a00", "#7d8590", "#8c564b", "#1b4f9c", "#7cb518"}

// color reads a CSS colour, or takes the nth of the palette. One too near the
// background, such as white for common items, is moved away from it.
func (t Theme) color(css string, nth int) charts.Color {
	css = strings.ToLower(strings.TrimSpace(css))
	c := charts.ColorConvertGo(colornames.Map[css]) // ParseColor knows few names, and makes the rest black
	if strings.HasPrefix(css, "#") || strings.HasPrefix(css, "rgb") {
		c = charts.ParseColor(css)
	}
	if c.IsTransparent() {
		c = charts.ParseColor(palette[nth%len(palette)])
	}
	const brightest, darkest = 165, 80
	shift := func(channel uint8) uint8 { return channel }
	if luma := (21*int(c.R) + 72*int(c.G) + 7*int(c.B)) / 100; t == Light && luma > brightest {
		shift = func(channel uint8) uint8 { return uint8(int(channel) * brightest / luma) }
	} else if t == Dark && luma < darkest {
		shift = func(channel uint8) uint8 { return uint8(255 - (255-int(channel))*(255-darkest)/(255-luma)) }
	}
	return charts.Color{R: shift(c.R), G: shift(c.G), B: shift(c.B), A: 255}
}
