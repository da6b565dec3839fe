package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A runner runs the command as a user would.
type runner struct {
	binary, treebanks, text, entities, vectors, udpipe, work, docs string

	missed bool // a floor that CI guards
}

// The treebanks' folders.
const (
	english       = "en_ewt-2.16"
	englishOfYuan = "en_ewt-2.2"
	chinese       = "zh_gsd-1.4"
)

// split returns a treebank's train, dev or test file.
func (l *runner) split(treebank, name string) string {
	pattern := filepath.Join(l.treebanks, treebank, "*"+name+".conllu*")
	files := must(filepath.Glob(pattern))
	if len(files) == 0 {
		log.Fatal("bench: no file matches ", pattern)
	}
	return files[0]
}

func (l *runner) run(stdin []byte, args ...string) []byte {
	cmd := exec.Command(l.binary, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), os.Stderr
	return must(cmd.Output())
}

// A trained model is a file and what it cost.
type trained struct {
	Path string
	CPU  time.Duration
}

// train reuses the model of an earlier run with the same flags, so that hours of
// experiments can be interrupted. Empty the work folder after changing the trainer.
func (l *runner) train(treebank string, seed int, flags ...string) trained {
	return l.trainAs(treebank, seed, append([]string{"--train", l.split(treebank, "train"), "--dev", l.split(treebank, "dev")}, flags...))
}

func (l *runner) trainAs(name string, seed int, flags []string) trained {
	key := sha256.Sum256([]byte(strings.Join(each(flags, filepath.Base), " ")))
	t := trained{Path: filepath.Join(l.work, fmt.Sprintf("%s-%x-%d.model", name, key[:4], seed))}
	if record, err := os.ReadFile(t.Path + ".json"); err == nil {
		check(json.Unmarshal(record, &t))
		return t
	}
	cmd := exec.Command(l.binary, append([]string{"train", "--resume", "--seed", fmt.Sprint(seed), "-o", t.Path}, flags...)...)
	log.Print(cmd)
	cmd.Stderr = os.Stderr
	t.CPU = measure(cmd).cpu
	check(os.WriteFile(t.Path+".json", must(json.Marshal(t)), 0o666))
	return t
}

// seeds trains the three models of a table's row.
func (l *runner) seeds(treebank string, flags ...string) []trained {
	return []trained{l.train(treebank, 1, flags...), l.train(treebank, 2, flags...), l.train(treebank, 3, flags...)}
}

// scores is what eval --json prints.
type scores struct {
	UAS, LAS, UEM, UPOS float64
	Lengths             []tally `json:"by_length"`
	NonProjective       tally   `json:"non_projective"`
	Measures            map[string]struct{ F1 float64 }
}

type tally struct {
	Name              string
	Gold              int
	Precision, Recall float64
}

func (l *runner) eval(gold string, parsed []byte, flags ...string) (s scores) {
	check(json.Unmarshal(l.run(parsed, append([]string{"eval", "--json", gold, "-"}, flags...)...), &s))
	return s
}

// score parses a gold file, with its tags, and scores the result.
func (l *runner) score(model, gold string, flags ...string) scores {
	return l.eval(gold, l.run(nil, append([]string{"-m", model, gold}, flags...)...))
}

// A cost is what a process used.
type cost struct {
	wall, cpu time.Duration
	peakMiB   float64 // 0 where the system does not tell
}

func measure(cmd *exec.Cmd) cost {
	start := time.Now()
	check(cmd.Start())
	peak := watchMemory(cmd.Process.Pid)
	check(cmd.Wait())
	return cost{time.Since(start), cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peak()}
}

// watchMemory polls Linux's high-water mark of a process. The rusage of a child
// will not do: it starts from its parent's peak.
func watchMemory(pid int) (peakMiB func() float64) {
	ticker, stop, result := time.NewTicker(20*time.Millisecond), make(chan struct{}), make(chan float64)
	go func() {
		var kiB float64
		for {
			select {
			case <-ticker.C:
				status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
				if _, rest, ok := strings.Cut(string(status), "VmHWM:"); ok {
					must(fmt.Sscan(rest, &kiB))
				}
			case <-stop:
				result <- kiB / 1024
				return
			}
		}
	}()
	return func() float64 {
		ticker.Stop()
		close(stop)
		return <-result
	}
}
