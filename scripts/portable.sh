#!/bin/sh
# Lists the places where parsing could give other bytes on another CPU or with another Go, and
# fails if there are any. It reads the arm64 code of a program that only parses, for fused
# multiply-adds and for calls of package math or of the standard Unicode tables.
# internal/portable and internal/text/unicode say what to write instead.
set -eu
cd "$(dirname "$0")/.."
program=$(mktemp)
trap 'rm -f "$program"' EXIT
GOARCH=arm64 ${GO:-go} build -o "$program" ./internal/portable/testdata/parse

${GO:-go} tool objdump -s 'conllu-parse/(bidirectional|oracle|spagomodel|internal/(nn|portable|text|transition))' "$program" | awk '
	$1 == "TEXT" { name = $2; functions++ }
	# These kernels serve only training, and models that are not 8-bit.
	name ~ /kernel\.(adamGo|cellGo|cellGradientGo|panelGo|sigmoid|tanh)\(/ { next }
	$4 ~ /^FN?M(ADD|SUB)[SD]$/ ||
	$4 == "CALL" && $5 ~ /^math\.(arch)?([Ee]xp|[Ll]og|[Pp]ow|[Tt]anh)/ ||
	$4 == "CALL" && $5 ~ /^(unicode\.(Is[A-Z]|isExcl|To|SimpleFold)|(strings|bytes)\.(To(Lower|Upper|Title)|EqualFold))/ && $5 !~ /IsSpace/ {
		print $1, $4, $5, "in", name
		faults++
	}
	END { exit faults > 0 || functions == 0 }
'
