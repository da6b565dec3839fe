package main

import "bytes"

// tuning fine-tunes a model of edited Italian prose on 400 tweets.
func tuning(l *runner) {
	const prose, tweets, sentences = "it_markit-2.17", "it_twittiro-2.17", 400
	few := l.save("tweets", "conllu", 0, bytes.Join(bytes.SplitAfter(text(l.split(tweets, "train")), []byte("\n\n"))[:sentences], nil))
	base := l.train(prose, 1, "--preset", "fast")
	t := newTable("Trained on", "LAS on tweets", "LAS on prose")
	for _, row := range []struct {
		name  string
		model trained
	}{
		{"Prose", base},
		{"400 tweets", l.trainAs("tweets", 1, []string{"--train", few.path, "--preset", "fast"})},
		{"Prose, then `--init` with 400 tweets", l.trainAs("tweets", 1, []string{"--train", few.path, "--init", base.Path})},
	} {
		t.row(append([]string{row.name}, each([]string{tweets, prose}, func(treebank string) string {
			gold := l.split(treebank, "test")
			return percent(l.eval(gold, l.run(stripped(gold, formOnly), "-m", row.model.Path)).LAS)
		})...)...)
	}
	l.publish("training.md", "tuning", t)
}
