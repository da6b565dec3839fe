package format_test

import (
	"testing"

	"github.com/conllu-parse/conllu-parse/internal/format"
)

func TestOddSpacesAreBareWhereTheValidatorAllows(t *testing.T) {
	for value, want := range map[string]string{
		"10\u00a0000":      "10\u00a0000",
		" \u202f\n":        `\s` + "\u202f" + `\n`,
		"\u200b":           "\u200b",
		"\u00a0":           `\u00A0`,
		"\u3000 \u00a0":    `\u3000\s\u00A0`,
		"a\u00a0\u00a0b":   "a\u00a0" + `\u00A0b`,
		"a\f\u2028\u2000b": `a\u000C\u2028\u2000b`,
		"|\\\t\r\xe9":      `\p\\\t\r\xE9`,
	} {
		if got := string(format.AppendMiscItem(nil, "K", value)); got != "K="+want+"|" {
			t.Errorf("%q gave %q", value, got)
		}
	}
}

func TestAJSONStringStaysOnItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"a\"\\\n\x1b<":        `a\"\\\n\u001b<`,
		"é\x7f\u0085\u2028\t": `é\u007F\u0085\u2028\t`,
		"a b~":                "a b~",
		"\"":                  `\"`,
		"\\":                  `\\`,
		"\x1f":                `\u001f`,
		"\x7f":                `\u007F`,
		"caf\xe9":             `caf\\xE9`,
	} {
		if got := string(format.AppendJSON([]byte("x"), text)); got != `x"`+want+`"` {
			t.Errorf("%q gave %s", text, got)
		}
	}
}
