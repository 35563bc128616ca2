package view

import (
	"bytes"
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/show"
	"github.com/luck-engine/luck/internal/study"
)

// Table returns every outcome of a question as CSV, with the pinned odds beside.
func (p Pair) Table(ctx context.Context, question Question) ([]byte, error) {
	const mostRows = 100_000
	c, err := p.cast(ctx, "")
	if err != nil {
		return nil, err
	}
	c, _ = c.castFor(question)
	q, err := c.Now.query(question)
	if err != nil {
		return nil, err
	}
	if tables, _, err := compared(ctx, c, question, q, 0, (*Stage).drops); err == nil {
		return dropsCSV(tables)
	}
	now, pinned, _, err := c.solve(ctx, question, q, 0)
	if err != nil {
		return nil, err
	}
	if pinned != nil && pinned.Dist == nil {
		pinned = nil
	}
	if now.Dist == nil || now.Dist.Len() > mostRows || pinned != nil && pinned.Dist.Len() > mostRows {
		return nil, diag.Limitf(diag.Span{}, "this has more than %d outcomes", mostRows).Hintf("Use luck odds --csv in a terminal.")
	}
	columns := show.Columns(now.Type, "value")
	header := append(slices.Clone(columns), "p")
	if pinned != nil {
		header = append(header, "pinned p")
	}
	estimated := now.Accuracy != study.Exact || pinned != nil && pinned.Accuracy != study.Exact
	if estimated {
		header = append(header, "kind", "low", "high")
	}
	if estimated && pinned != nil {
		header = append(header, "pinned kind", "pinned low", "pinned high")
	}
	var out bytes.Buffer
	sheet := show.NewCSV(&out, header...)
	for _, v := range (outcomes{now: now, pinned: pinned}).likeliest(mostRows) {
		cells := make([]ir.Value, len(columns))
		if _, misfit := ir.Fit(diag.Span{}, v, now.Type); misfit == nil {
			cells = show.Cells(now.Type, v)
		} else {
			cells[0] = v
		}
		sheet.Add(cells...)
		chances := []study.Figure{shareOf(now, v)}
		if pinned != nil {
			chances = append(chances, shareOf(pinned, v))
		}
		for _, p := range chances {
			sheet.AddFloat(float(p.Num()))
		}
		for _, p := range chances {
			if estimated {
				sheet.Add(ir.OfText(p.Accuracy.String()))
				sheet.AddInterval(p)
			}
		}
		sheet.EndRow()
	}
	err = sheet.Close()
	return out.Bytes(), err
}
