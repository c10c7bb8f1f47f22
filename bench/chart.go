package main

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

// The measures of the chart, in pixels.
const (
	chartWidth  = 720
	labelWidth  = 160
	plotWidth   = 500
	titleHeight = 56
	rowHeight   = 18
)

// chart draws, as SVG, how many times as fast as interpreter peer the first one is. The
// scale is logarithmic, and each bar starts at 1.
func (r report) chart(peer int) string {
	rows := slices.SortedFunc(slices.Values(r.Programs), func(a, b result) int { return cmp.Compare(b.ratio(peer), a.ratio(peer)) })
	low := min(math.Floor(math.Log2(rows[len(rows)-1].ratio(peer))), 0)
	high := max(math.Ceil(math.Log2(rows[0].ratio(peer))), 1)
	x := func(ratio float64) float64 { return labelWidth + plotWidth*(math.Log2(ratio)-low)/(high-low) }
	bottom := titleHeight + rowHeight*len(rows)

	var svg strings.Builder
	draw := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	draw(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12">`, chartWidth, bottom+rowHeight)
	draw(`<rect width="100%%" height="100%%" fill="white"/>`)
	draw(`<text x="%d" y="20" font-size="14">Speed of %s over %s: %.1f× (geometric mean, whole process)</text>`,
		labelWidth, r.Interpreters[0].Name, r.Interpreters[peer].Name, r.meanRatio(peer))
	for power := low; power <= high; power++ {
		at := x(math.Exp2(power))
		draw(`<path d="M%.0f %dV%d" stroke="#ddd"/><text x="%.0f" y="%d" text-anchor="middle">%g×</text>`, at, titleHeight-4, bottom, at, titleHeight-10, math.Exp2(power))
	}
	for i, row := range rows {
		ratio, top, colour := row.ratio(peer), titleHeight+rowHeight*i, "#2a7f62"
		if ratio < 1 {
			colour = "#c0504d"
		}
		left, right := x(min(ratio, 1)), x(max(ratio, 1))
		draw(`<text x="%d" y="%d" text-anchor="end">%s</text>`, labelWidth-8, top+12, html.EscapeString(row.Name))
		draw(`<rect x="%.0f" y="%d" width="%.0f" height="%d" fill="%s"/>`, left, top+2, right-left, rowHeight-4, colour)
		draw(`<text x="%.0f" y="%d">%.1f</text>`, right+4, top+12, ratio)
	}
	draw(`</svg>`)
	return svg.String()
}
