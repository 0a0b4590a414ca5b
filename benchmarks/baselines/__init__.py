"""Other ways to run the same bots under the same rules, for `benchmarks.speed` to compare with."""
