"""An invented university. The benchmarks scale up the same one."""
