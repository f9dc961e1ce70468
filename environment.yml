# What Bullpen and its tests need, for a machine where you can't install Debian's packages.
# ./dev makes this environment by itself; see docs/install.md.
name: bullpen
channels:
  - conda-forge
  - nodefaults
dependencies:
  # The tools. npm, which comes with Node.js, fetches the pages' JavaScript libraries.
  - gxx
  - cmake >=3.22
  - ninja
  - pkg-config
  - nodejs
  # The libraries.
  - cli11
  - cmark-gfm
  - coin-or-clp
  - fmt
  - icu
  - libabseil
  - libarchive * lgpl_*  # the other build links LZO, which is under the GPL
  - libblas * *_netlib  # for Clp; the default, OpenBLAS, starts threads in every program that loads it
  - libboost-devel
  - libhwy
  - libiconv
  - libmicrohttpd
  - libseccomp
  - libsodium
  - libsqlite
  - libutf8proc
  - muparser >=2.3
  - nlohmann_json
  - python >=3.10
  - re2
  - spdlog >=1.15  # without this, the solver may prefer an old release that has its own copy of fmt
  - tomlplusplus
  # For the tests and the benchmarks.
  - benchmark
  - gdb
  - git
  - gmock
  - gtest
  - numpy
  - patchelf
  - rapidcheck
  - unzip
