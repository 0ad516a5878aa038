"""The comparison of issue classifiers: `run.run_study` measures, and `results` stores and reads its tables."""
