"""Throwaway sites and servers, for the benchmarks and the tests."""
