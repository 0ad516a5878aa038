"""Data contracts: the Great Expectations suites of `data_contracts/`, run on imports and marts.

Importing this package is cheap. Great Expectations loads when the first suite runs.
"""

from coupdate.contracts.gate import check_import
from coupdate.contracts.results import RuleResult, SuiteResult, Validation, docs_folder, last_validation
from coupdate.contracts.validation import validate

__all__ = ["RuleResult", "SuiteResult", "Validation", "check_import", "docs_folder", "last_validation", "validate"]
