package draw

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"sync"
)

var (
	//go:embed page.html figure.html
	templateFiles embed.FS
	//go:embed search.js
	searchScript string

	templates = sync.OnceValue(func() *template.Template { return template.Must(template.ParseFS(templateFiles, "*.html")) })
)

// StartPage writes the head of a page, which the output of HTML follows. HTML lets
// the closing tags go, so a page cut short is still valid. Its policy lets no
// script run but the search box's.
func StartPage(w io.Writer, o Options) error {
	hash := sha256.Sum256([]byte(searchScript))
	return templates().ExecuteTemplate(w, "page.html", struct {
		Script     template.JS
		ScriptHash string
		Options
	}{template.JS(searchScript), base64.StdEncoding.EncodeToString(hash[:]), o})
}
