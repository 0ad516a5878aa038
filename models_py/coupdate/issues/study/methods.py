"""The names of the study's methods and tables. The command line lists them, so this file imports nothing."""

LEARNERS = ("nb", "lr", "rf", "svm")
TWO_STAGE = tuple(f"{first}+{second}" for first in LEARNERS for second in LEARNERS)
METHODS = ("default", "shipped", "keywords", "plain-svm", *LEARNERS, *TWO_STAGE)
TABLES = ("summary", "scores", "projects", "comparisons", "quartiles", "regression", "noise")
