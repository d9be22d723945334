"""Speed and quality measurements. Run one as `python -m benchmarks.NAME DATA`."""
