package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// Each script prints CPU seconds: for a peer, of the parsing alone.
var (
	//go:embed udpipe.R
	udpipeScript []byte
	//go:embed time_spacy.py
	spacyScript []byte
	//go:embed time_client.py
	clientScript []byte
)

// udpipeRate returns the best words per CPU second, or 0 without UDPipe.
func (l *runner) udpipeRate(c corpus, repeats int) float64 {
	if l.udpipe == "" || exec.Command("Rscript", "-e", "library(udpipe)").Run() != nil {
		log.Print("UDPipe skipped: it needs r-udpipe and a model")
		return 0
	}
	return l.peerRate(c, "Rscript", udpipeScript, c.format, l.udpipe, fmt.Sprint(repeats))
}

func (l *runner) spacyRate(c corpus) float64 {
	if exec.Command("python3", "-c", "import spacy, en_core_web_sm").Run() != nil {
		log.Print("spaCy skipped: it needs spacy and en_core_web_sm")
		return 0
	}
	return l.peerRate(c, "python3", spacyScript)
}

// clientRate times the Python package, which must hold the command that is measured.
func (l *runner) clientRate(c corpus) float64 {
	if exec.Command("python3", "-c", "import conllu_parse").Run() != nil {
		log.Print("the Python package is skipped: it needs `pip install ./python`")
		return 0
	}
	return l.peerRate(c, "python3", clientScript)
}

func (l *runner) peerRate(c corpus, interpreter string, script []byte, args ...string) float64 {
	plain := filepath.Join(l.work, "peers."+c.format)
	check(os.WriteFile(plain, text(c.path), 0o666))
	cmd := exec.Command(interpreter, append([]string{"-", plain}, args...)...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(script), os.Stderr
	cmd.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1")
	var seconds float64
	must(fmt.Sscan(string(must(cmd.Output())), &seconds))
	return float64(c.words) / seconds
}
