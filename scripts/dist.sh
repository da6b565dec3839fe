#!/usr/bin/env bash
# Builds the release archives and their checksums in dist/. It needs zip.
set -euo pipefail
cd "$(dirname "$0")/.."
export CGO_ENABLED=0
version=${VERSION:-$(git describe --tags --always --dirty)}
rm -rf dist
mkdir dist
tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT
# It finds the licence of each package, also below a module's top folder.
GOBIN=$tools go install github.com/google/go-licenses/v2@v2.0.1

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
	GOOS=$os GOARCH=$arch "$tools/go-licenses" save ./cmd/conllu-parse --save_path "$dir/licences/modules" 2> "$tools/log" ||
		{ cat "$tools/log" >&2; exit 1; }
	if [ "$os" = windows ]; then
		(cd dist && zip -qr "$name.zip" "$name")
	else
		tar -C dist -czf "$dir.tar.gz" "$name"
	fi
	rm -r "$dir"
done
cd dist
shasum -a 256 conllu-parse-* | tee SHA256SUMS
