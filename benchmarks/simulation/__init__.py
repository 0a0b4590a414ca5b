"""Made-up bots whose true ratings are known, for benchmarks and tests of the statistics."""
