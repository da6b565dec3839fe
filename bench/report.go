package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
)

// A table is Markdown.
type table struct{ strings.Builder }

func newTable(headings ...string) *table {
	t := &table{}
	t.row(headings...)
	t.row(slices.Repeat([]string{"---"}, len(headings))...)
	return t
}

func (t *table) row(cells ...string) { t.WriteString("| " + strings.Join(cells, " | ") + " |\n") }

// publish prints a table and puts it between the markers of that name in a page.
func (l *runner) publish(page, name string, t *table) {
	fmt.Printf("\n%s\n", t)
	if l.docs == "" {
		return
	}
	path, opening, closing := filepath.Join(l.docs, page), "<!-- bench: "+name+" -->\n", "<!-- end -->"
	before, rest, opened := strings.Cut(string(must(os.ReadFile(path))), opening)
	_, after, closed := strings.Cut(rest, closing)
	if !opened || !closed {
		log.Fatalf("bench: %s has no place for the table %s", path, name)
	}
	check(os.WriteFile(path, []byte(before+opening+"\n"+t.String()+"\n"+closing+after), 0o666))
}

// A series is a named line of a plot, as rows of gnuplot data.
type series struct{ title, style, rows string }

func (s *series) add(x, y float64, label string) { s.rows += fmt.Sprintf("%g %g %q\n", x, y, label) }

const line = "using 1:2 with linespoints lw 2 pt 7 ps 0.5"

// plot draws docs/img/NAME.svg with gnuplot, if that is installed.
func (l *runner) plot(name, settings string, all ...series) {
	if l.docs == "" {
		return
	}
	if _, err := exec.LookPath("gnuplot"); err != nil {
		log.Printf("plot %s skipped: no gnuplot", name)
		return
	}
	var plots []string
	var data string
	for _, s := range all {
		plots, data = append(plots, fmt.Sprintf("'-' %s title %q", s.style, s.title)), data+s.rows+"e\n"
	}
	cmd := exec.Command("gnuplot")
	cmd.Stdin, cmd.Stderr = strings.NewReader("set terminal svg size 640,400 font 'sans-serif,13' background 'white' noenhanced\n"+
		"set grid lc '#cccccc'\n"+settings+"\nplot "+strings.Join(plots, ", ")+"\n"+data), os.Stderr
	check(os.WriteFile(filepath.Join(l.docs, "img", name+".svg"), must(cmd.Output()), 0o666))
}

func each[From, To any](items []From, f func(From) To) []To {
	results := make([]To, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

// spread returns the mean and the sample standard deviation of one measure.
func spread(runs []scores, measure func(scores) float64) string {
	values := each(runs, measure)
	m, n := mean(values), float64(len(values))
	variance := mean(each(values, func(v float64) float64 { return (v - m) * (v - m) })) * n / (n - 1)
	return fmt.Sprintf("%.2f ± %.2f", m, math.Sqrt(variance))
}

func uas(s scores) float64 { return s.UAS }
func las(s scores) float64 { return s.LAS }
func uem(s scores) float64 { return s.UEM }

func percent(x float64) string { return fmt.Sprintf("%.2f", x) }

func both(s scores) string { return percent(s.UAS) + " / " + percent(s.LAS) }

// hundreds rounds a rate to what a benchmark can claim.
func hundreds(x float64) string { return humanize.Comma(int64(math.Round(x/100)) * 100) }

func code(words ...string) string { return "`" + strings.Join(words, " ") + "`" }
