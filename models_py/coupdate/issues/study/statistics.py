"""What the projects' scores say together."""

import warnings
from itertools import combinations

import numpy as np
import polars as pl
from statsmodels.regression.mixed_linear_model import MixedLM
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.stats.weightstats import DescrStatsW

ALPHA = 0.05
MIN_PROJECTS = 3
# All 24 methods would make 276 pairs, and the correction would leave no power for any.
COMPARED = ("default", "svm+lr", "svm", "plain-svm", "lr", "rf", "nb", "shipped", "keywords")

# Best first: the last are left out when the projects are too few to tell the terms apart.
_TERMS = {
    "log(confused + 0.5)": (pl.col("confused") + 0.5).log(),
    "log(issues)": pl.col("issues").log(),
    "log(median words + 0.5)": (pl.col("median_words") + 0.5).log(),
    "log(reporters)": pl.col("reporters").cast(pl.Float64).log(),
    "log(age in days + 0.5)": (pl.col("age_days").cast(pl.Float64) + 0.5).log(),
}


def comparisons(scores: pl.DataFrame) -> pl.DataFrame:
    """Paired t tests across projects, with Holm's p-values and Bonferroni's simultaneous intervals."""
    rows = []
    for (protocol,), own in scores.group_by("protocol", maintain_order=True):
        wide = own.pivot("method", index="project", values="weighted_f")
        pairs = list(combinations([method for method in COMPARED if method in wide.columns], 2))
        if wide.height < MIN_PROJECTS or not pairs:
            continue
        gaps = np.column_stack([(wide[method] - wide[against]).to_numpy() for method, against in pairs])
        test = DescrStatsW(gaps)
        with np.errstate(divide="ignore", invalid="ignore"):  # two methods can agree on every project
            p_values = multipletests(np.nan_to_num(test.ttest_mean()[1], nan=1), method="holm")[1]
        lower, upper = test.tconfint_mean(ALPHA / len(pairs))
        rows += [
            (
                protocol,
                *pair,
                wide.height,
                int((gaps[:, at] > 0).sum()),
                test.mean[at],
                lower[at],
                upper[at],
                p_values[at],
            )
            for at, pair in enumerate(pairs)
        ]
    names = ["protocol", "method", "against", "projects", "wins", "difference", "lower", "upper", "p_value"]
    return pl.DataFrame(rows, names, orient="row")


def regression(folds: pl.DataFrame, projects: pl.DataFrame) -> pl.DataFrame:
    """The paper's mixed model: a fold's weighted F, standardised, with a random intercept for each project.

    `inflation` is the variance inflation factor. The last two rows are Nakagawa and Schielzeth's R squared.
    """
    names = ["term", "estimate", "lower", "upper", "p_value", "inflation"]
    data = folds.join(projects.drop("median_words"), on="project", maintain_order="left")
    terms, design = ["intercept"], np.ones((data.height, 1))
    for term, expression in _TERMS.items():
        wider = np.column_stack([design, data.select(expression).to_numpy()])
        if len(terms) < projects.height - 1 and np.isfinite(wider).all() and np.linalg.matrix_rank(wider) > len(terms):
            terms, design = [*terms, term], wider
    response = data["weighted_f"].to_numpy()
    if projects.height < MIN_PROJECTS or len(terms) == 1 or not response.std():
        return pl.DataFrame(schema=names)

    with warnings.catch_warnings(action="ignore"):  # a variance of zero between projects is a valid answer
        try:
            fit = MixedLM((response - response.mean()) / response.std(), design, data["project"].to_numpy()).fit(
                method="powell"
            )
        except np.linalg.LinAlgError:
            return pl.DataFrame(schema=names)
        bounds, p_values = fit.conf_int(ALPHA), fit.pvalues
        inflation = [None, *(variance_inflation_factor(design, at) for at in range(1, len(terms)))]
    rows = [(term, fit.fe_params[at], *bounds[at], p_values[at], inflation[at]) for at, term in enumerate(terms)]
    fixed, between = np.var(design @ fit.fe_params), fit.cov_re[0, 0]
    for term, explained in (("marginal R squared", fixed), ("conditional R squared", fixed + between)):
        rows.append((term, explained / (fixed + between + fit.scale), None, None, None, None))
    return pl.DataFrame(rows, names, orient="row").fill_nan(None)
