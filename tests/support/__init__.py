"""What the tests and the benchmarks build their sites and inputs with."""
