#!/usr/bin/env bash
# Builds the release archives and their checksums in dist/. It needs zip.
set -euo pipefail
cd "$(dirname "$0")/.."
export CGO_ENABLED=0
version=${VERSION:-$(git describe --tags --always --dirty)}
rm -rf dist
mkdir dist

for target in {linux,darwin,windows}/{amd64,arm64}; do
	os=${target%/*} arch=${target#*/}
	name=conllu-parse-$version-$os-$arch
	dir=dist/$name
	mkdir -p "$dir"/{completions,licences}
	GOOS=$os GOARCH=$arch go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$dir/" ./cmd/conllu-parse
	for shell in bash zsh fish powershell; do
		go run ./cmd/conllu-parse completion $shell > "$dir/completions/conllu-parse.${shell/powershell/ps1}"
	done
	cp -R README.md LICENSE docs examples "$dir"
	cp models/LICENSE "$dir/licences/models.txt"
	cp "$(go env GOROOT)/LICENSE" "$dir/licences/go.txt"
	GOOS=$os GOARCH=$arch go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/conllu-parse | sort -u |
		while read -r module source; do
			cat "$source"/LICEN[CS]E* > "$dir/licences/${module//\//_}.txt"
		done
	if [ "$os" = windows ]; then
		(cd dist && zip -qr "$name.zip" "$name")
	else
		tar -C dist -czf "$dir.tar.gz" "$name"
	fi
	rm -r "$dir"
done
cd dist
shasum -a 256 conllu-parse-* | tee SHA256SUMS
