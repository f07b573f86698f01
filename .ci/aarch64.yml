# The cross compiler of scripts/test-aarch64.
name: tilepath-aarch64
channels: [conda-forge]
dependencies:
  - gxx_linux-aarch64=16
