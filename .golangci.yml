version: "2"
linters:
  default: standard
  enable:
    - copyloopvar
    - intrange
    - nolintlint
    - unconvert
    - unparam
    - usetesting
  settings:
    staticcheck:
      checks: [all]
      # avo is a language, and is meant to be imported so.
      dot-import-whitelist:
        - github.com/mmcloughlin/avo/build
        - github.com/mmcloughlin/avo/operand
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
