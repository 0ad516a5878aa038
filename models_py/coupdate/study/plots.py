"""ROC plots like those of the thesis's chapter 4, with the two protocols side by side."""

from collections import defaultdict
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from coupdate.study.catalogue import label_of
from coupdate.study.protocols import PROTOCOLS
from coupdate.study.results import Rows, ratio_text


def save_roc_plot(points: Rows, path: Path) -> None:
    """Draw rows of `results.results`. The file's extension picks the format."""
    curves: dict[tuple[str, str], Rows] = defaultdict(list)
    for point in points:
        curves[point["protocol"], label_of(point["experiment"], point["variant"])].append(point)
    labels = list(dict.fromkeys(label for _, label in curves))
    with rc_context({"text.parse_math": False}):  # an analyst's names are text
        figure = Figure(figsize=(11, 4.8), layout="constrained")
        panels = figure.subplots(1, len(PROTOCOLS), sharex=True, sharey=True)
        handles = {}
        for panel, (protocol, title) in zip(panels, PROTOCOLS.items(), strict=True):
            for number, label in enumerate(labels):
                curve = curves[protocol, label]
                x, y = (
                    [100 * point[rate] for point in curve] for rate in ("false_positive_rate", "true_positive_rate")
                )
                (handles[label],) = panel.plot(x, y, color=f"C{number}", marker="os^Dv"[number // 10 % 5], markersize=3)
                has_room = curve and len(labels) <= 4
                # Ratios beyond the data all train on the same pairs, so the two ends may be one point.
                for end in {curve[end]["trained_ratio"]: end for end in (0, -1)}.values() if has_room else ():
                    place = {"xy": (x[end], y[end]), "xytext": (4, -9), "textcoords": "offset points"}
                    panel.annotate(ratio_text(curve[end]["trained_ratio"]), color=f"C{number}", fontsize=8, **place)
            panel.axline((0, 0), slope=1, color="grey", linestyle=":")
            panel.set(title=title, xlabel="False positive rate (%)", ylim=(0, 100))
            panel.grid(alpha=0.3)
        panels[0].set(ylabel="True positive rate (%)", xlim=(0, None))
        figure.legend(
            handles.values(), labels, title="Experiment", loc="outside right upper", ncols=len(labels) // 19 + 1
        )
        figure.savefig(path, dpi=130)
