#!/usr/bin/env bash
# Checks ./conllu-parse against the official udeval and udvalidate, and that only
# the parsed columns of any treebank change.
# Usage: validate.sh TREEBANKS [SPLIT...]   (default: test)
set -euo pipefail
treebanks=$1
splits=("${@:2}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for split in "${splits[@]:-test}"; do
	for file in "$treebanks"/*/*"$split".conllu*; do
		cmp <(zstdcat -f "$file" | cut -f 1-6,9-) <(./conllu-parse "$file" 2> /dev/null | cut -f 1-6,9-)
		echo "only HEAD and DEPREL changed: $file"
	done
done

zstdcat -f "$treebanks"/en_ewt-2.16/*test.conllu* > "$work/gold"
awk 'BEGIN { FS = OFS = "\t" } $1 ~ /^[0-9]+$/ { $3 = $4 = $5 = $6 = $7 = $8 = "_" } 1' "$work/gold" |
	./conllu-parse --confidence > "$work/parsed"
udvalidate --lang en --level 2 "$work/parsed"
udeval --verbose "$work/gold" "$work/parsed" | awk '$1 ~ /^(UAS|LAS|UPOS)$/ { print $1, $NF }' | sort > "$work/official"
./conllu-parse eval "$work/gold" "$work/parsed" | awk '$1 ~ /^(UAS|LAS|UPOS)$/ { print $1, $2 }' | sort | diff - "$work/official"
echo "eval equals udeval:" $(cat "$work/official")
