packages:
  - packages/*
  - examples
  - bench
  - test
