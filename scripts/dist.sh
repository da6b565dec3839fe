#!/usr/bin/env bash
# Builds the release archives, the wheels and the sdist, and their checksums, in dist/.
# It needs zip, and Python with pip and build.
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

# A static binary suits glibc and musl alike. Go 1.26 needs macOS 12.
wheel_tag() {
	case $1 in
	linux/amd64) echo manylinux2014_x86_64.musllinux_1_1_x86_64 ;;
	linux/arm64) echo manylinux2014_aarch64.musllinux_1_1_aarch64 ;;
	darwin/amd64) echo macosx_12_0_x86_64 ;;
	darwin/arm64) echo macosx_12_0_arm64 ;;
	windows/*) echo "win_${1#*/}" ;;
	esac
}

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
	CONLLU_PARSE_RELEASE=$PWD/$dir CONLLU_PARSE_PLATFORM=$(wheel_tag "$target") python3 -m pip wheel --quiet --no-deps --wheel-dir dist ./python
	if [ "$os" = windows ]; then
		(cd dist && zip -qr "$name.zip" "$name")
	else
		tar -C dist -czf "$dir.tar.gz" "$name"
	fi
	rm -r "$dir"
done
python3 -m build --sdist --outdir dist python
cd dist
shasum -a 256 conllu-parse-* conllu_parse-* | tee SHA256SUMS
