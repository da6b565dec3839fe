package main

import (
	"bytes"
	"fmt"
	"log"
	"os/exec"
	"regexp"

	"github.com/conllu-parse/conllu-parse/internal/manifest"
	"github.com/conllu-parse/conllu-parse/internal/score"
)

// validatorMessage matches the start of a message. Its groups are the sentence's id and
// the message's class.
var validatorMessage = regexp.MustCompile(`(?m)^\[Line \d+ Sent ([^\]]+)\]: \[L\d (\w+) `)

// validity runs the official validator, at all its levels, on raw text parsed by each
// model whose treebank is recent enough to be held to it.
func validity(l *runner) {
	const mostSentences, leastShare = 500, 99 // the validator is slow
	t := newTable("Model", "Sentences", "Valid")
	for _, model := range must(manifest.Read(".")).Shipped(".") {
		if !model.IsRecent() {
			continue
		}
		parsed := l.run(rawText(l.split(model.Treebanks[0].Folder, "test")), "-m", model.Name, "--from", "text", "--deps", "enhanced")
		sentences := bytes.SplitAfter(parsed, []byte("\n\n"))
		sentences = sentences[:min(len(sentences)-1, mostSentences)]
		share := 100 - score.Percent(invalidSentences(bytes.Join(sentences, nil), model.UDLanguage), len(sentences))
		t.row(code(model.Name), fmt.Sprint(len(sentences)), fmt.Sprintf("%.1f%%", share))
		l.atLeast("the share of valid sentences of "+model.Name, share, leastShare)
	}
	l.publish(analysisPage, "validity", t)
}

func invalidSentences(parsed []byte, language string) int {
	cmd := exec.Command("udvalidate", "--lang", language, "--max-err", "0")
	cmd.Stdin = bytes.NewReader(parsed)
	report, err := cmd.CombinedOutput()
	invalid := map[string]bool{}
	for _, message := range validatorMessage.FindAllSubmatch(report, -1) {
		if string(message[2]) != "WARNING" {
			invalid[string(message[1])] = true
		}
	}
	if err != nil && len(invalid) == 0 {
		log.Fatalf("bench: udvalidate: %v\n%s", err, report)
	}
	return len(invalid)
}
