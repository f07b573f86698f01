# The linters and other tools that .ci/run needs beside ../environment.yml.
name: tilepath-ci
channels: [conda-forge]
dependencies:
  - clang-tools=22.1
  - clangxx=22.1
  - compiler-rt=22.1
  - shellcheck=0.11
  - ruff=0.16
  - mypy=2.3
  - nodejs=26
