packages:
  - packages/*
  - examples
  - bench
  - test
  - test/nest10

# These need no install script: they ship prebuilt binaries, or only print a notice.
allowBuilds:
  '@apollo/protobufjs': false
  '@nestjs/core': false
  '@parcel/watcher': false
  esbuild: false
  msgpackr-extract: false
  unrs-resolver: false

# Fastify's inject() and Mercurius would load later versions, which are ES modules that jest cannot require.
overrides:
  '@fastify/static@10>content-disposition': ^2.0.1
  light-my-request@6>cookie: ^1.0.1
