package main

import (
	"encoding/xml"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestChartSortsBarsOnALogarithmicScale(t *testing.T) {
	took := func(name string, seconds float64) result {
		return result{name, []measurement{{Seconds: 1}, {Seconds: seconds}}}
	}
	r := report{[]interpreter{{Name: "krait"}, {Name: "pypy"}}, []result{took("slow", 0.5), took("fast", 16)}}
	var svg struct {
		Bars []struct {
			X int `xml:"x,attr"`
		} `xml:"rect"`
		Texts []string `xml:"text"`
	}
	require.NoError(t, xml.Unmarshal([]byte(r.chart(1)), &svg))
	assert.Contains(t, svg.Texts[0], "krait over pypy: 2.8×")
	assert.Equal(t, []string{"fast", "16.0", "slow", "0.5"}, svg.Texts[len(svg.Texts)-4:])
	assert.Equal(t, []int{labelWidth + plotWidth/5, labelWidth}, []int{svg.Bars[1].X, svg.Bars[2].X})
}
