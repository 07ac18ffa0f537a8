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

# Fastify's inject() would load cookie 2, an ES module, which jest cannot require.
overrides:
  light-my-request@6>cookie: ^1.0.1
