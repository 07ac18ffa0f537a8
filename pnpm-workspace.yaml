packages:
  - packages/*
  - examples
  - bench
  - test

# These ship prebuilt binaries, so their install scripts are not needed.
allowBuilds:
  '@parcel/watcher': false
  esbuild: false
  msgpackr-extract: false
  unrs-resolver: false
