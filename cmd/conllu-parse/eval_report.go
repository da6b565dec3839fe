package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"text/tabwriter"

	"github.com/conllu-parse/conllu-parse/internal/cli/terminal"
	"github.com/conllu-parse/conllu-parse/internal/score"
)

// evalReport is what eval --json prints. Shares are percentages.
type evalReport struct {
	Sentences     int       `json:"sentences"`
	Words         int       `json:"words"`
	UAS           float64   `json:"uas"`
	LAS           float64   `json:"las"`
	UEM           float64   `json:"uem"`
	UPOS          float64   `json:"upos"`
	Relations     []evalRow `json:"by_relation"`
	Lengths       []evalRow `json:"by_length"`
	NonProjective evalRow   `json:"non_projective"`
	EntityTypes   []evalRow `json:"by_entity_type,omitempty"`
	// Measures has the official scorer's names, and Entities, as keys.
	Measures map[string]evalMeasure `json:"measures"`
}

type evalMeasure struct {
	Correct         int      `json:"correct"`
	Gold            int      `json:"gold"`
	System          int      `json:"system"`
	Precision       float64  `json:"precision"`
	Recall          float64  `json:"recall"`
	F1              float64  `json:"f1"`
	AlignedAccuracy *float64 `json:"aligned_accuracy,omitempty"`
}

type evalRow struct {
	Name      string  `json:"name"`
	Gold      int     `json:"gold"`
	System    int     `json:"system"`
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
}

func newEvalRow(name string, t score.Tally) evalRow {
	return evalRow{name, t.Gold, t.System, t.Precision(), t.Recall()}
}

func newEvalReport(b *score.Report) *evalReport {
	r := &evalReport{
		Sentences: b.Measures[score.Sentences].Gold, Words: b.Measures[score.Words].Gold,
		UAS: b.Measures[score.UAS].F1(), LAS: b.Measures[score.LAS].F1(), UEM: b.UEM(), UPOS: b.Measures[score.UPOS].F1(),
		NonProjective: newEvalRow("non-projective", b.NonProjective), Measures: map[string]evalMeasure{},
	}
	for i, c := range b.Measures {
		m := evalMeasure{c.Correct, c.Gold, c.System, c.Precision(), c.Recall(), c.F1(), nil}
		if score.Measure(i).JudgesWords() {
			m.AlignedAccuracy = new(c.AlignedAccuracy())
		}
		r.Measures[score.Measure(i).String()] = m
	}
	for _, relation := range slices.Sorted(maps.Keys(b.Relations)) {
		r.Relations = append(r.Relations, newEvalRow(relation, b.Relations[relation]))
	}
	for _, name := range slices.Sorted(maps.Keys(b.EntityTypes)) {
		c := b.EntityTypes[name]
		r.EntityTypes = append(r.EntityTypes, evalRow{name, c.Gold, c.System, c.Precision(), c.Recall()})
	}
	special := map[int]string{-score.LongestArc: fmt.Sprint("<=", -score.LongestArc), 0: "root", score.LongestArc: fmt.Sprint(">=", score.LongestArc)}
	for _, length := range slices.Sorted(maps.Keys(b.Lengths)) {
		name, ok := special[length]
		if !ok {
			name = strconv.Itoa(length)
		}
		r.Lengths = append(r.Lengths, newEvalRow(name, b.Lengths[length]))
	}
	return r
}

func (r *evalReport) text(all, byRelation, byLength bool) []byte {
	out := bytes.NewBuffer(fmt.Appendf(nil, "Sentences  %d\nWords      %d\nUAS        %.2f\nLAS        %.2f\nUEM        %.2f\nUPOS       %.2f\n",
		r.Sentences, r.Words, r.UAS, r.LAS, r.UEM, r.UPOS))
	onBothSides := func(name score.Measure) bool {
		m := r.Measures[name.String()]
		return m.Gold > 0 && m.System > 0
	}
	for name := score.ELAS; name <= score.Entities; name++ {
		if onBothSides(name) {
			fmt.Fprintf(out, "%-10s %.2f\n", name, r.Measures[name.String()].F1)
		}
	}
	if all {
		fmt.Fprintf(out, "\n%-9s %10s %7s %7s %8s\n", "Measure", "Precision", "Recall", "F1", "Aligned")
		for name := score.Tokens; name <= score.Entities; name++ {
			m := r.Measures[name.String()]
			if name >= score.ELAS && m.Gold == 0 {
				continue
			}
			fmt.Fprintf(out, "%-9s %10.2f %7.2f %7.2f", name, m.Precision, m.Recall, m.F1)
			if m.AlignedAccuracy != nil {
				fmt.Fprintf(out, " %8.2f", *m.AlignedAccuracy)
			}
			out.WriteByte('\n')
		}
	}
	table := func(heading string, rows []evalRow) {
		cells := fmt.Appendf(nil, "\n%s\tGold\tSystem\tPrecision\tRecall\t\n", heading)
		for _, row := range rows {
			cells = fmt.Appendf(cells, "%s\t%d\t%d\t%.2f\t%.2f\t\n", terminal.Safe(row.Name), row.Gold, row.System, row.Precision, row.Recall)
		}
		w := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
		_, _ = w.Write(cells) // a bytes.Buffer does not fail
		_ = w.Flush()
	}
	if onBothSides(score.Entities) {
		m := r.Measures[score.Entities.String()]
		table("Entity", append(slices.Clip(r.EntityTypes), evalRow{"all", m.Gold, m.System, m.Precision, m.Recall}))
	}
	if byRelation {
		table("Relation", r.Relations)
	}
	if byLength {
		table("Arc length", append(slices.Clip(r.Lengths), r.NonProjective))
	}
	return out.Bytes()
}
