# All that scripts/build, scripts/run and scripts/test need. The linters are in .ci/environment.yml.
name: tilepath
channels: [conda-forge]
dependencies:
  - gxx=16.2
  - cmake=4.4
  - ninja=1.13
  - cpp-httplib>=0.43.2,<0.54 # Arm has it from 0.51. See scripts/test-httplib.
  - nlohmann_json=3.12.0
  - spdlog=1.17.0
  - cli11=2.7.2
  - libboost-headers=1.91.0 # For Asio.
  # Tests
  - gtest=1.18.0
  - python=3.14
  - pytest=9.1
  - jsonschema=4.26
  - pyyaml=6.0
  - curl=8
