"""What a reader must know about a sweep to trust its numbers, in sentences."""

from .approximate import Approximate
from .sweep import Sweep
from .words import format_count, format_percent, plural


def notes(sweep: Sweep) -> list[str]:
    """Nothing for ordinary data."""
    about, ranking, found = sweep._about, sweep._ranking, []
    if about.observed_prevalence is not None:
        found.append(
            f"Counts assume a prevalence of {format_percent(sweep.prevalence)}; "
            f"the data has {format_percent(about.observed_prevalence)}."
        )
    if about.dropped:
        found.append(f"Dropped {plural(about.dropped, 'row')} with a missing value.")
    if ranking.unscored:
        found.append(
            f"{format_count(ranking.unscored)} of {plural(ranking.n_positives, 'object')} never "
            "got a score: misses at every threshold."
        )
    if isinstance(auc := sweep.roc_auc(), Approximate):
        found.append(
            "Scores were counted in bins. Counts are exact; figures marked ≈ are not "
            f"(AUC is within {auc.bound:.1g})."
        )
    if not sweep.n_positives:
        found.append(
            f"Only one class: no case is {about.classes.positive_name}, "
            "so recall, AUC and AP are undefined."
        )
    elif sweep.n_negatives == 0:
        found.append(
            f"Only one class: every case is {about.classes.positive_name}, "
            "so the false positive rate and AUC are undefined."
        )
    return found + _about_the_scores(sweep)


def _about_the_scores(sweep: Sweep) -> list[str]:
    ranking, found = sweep._ranking, []
    if not len(ranking):
        return ["There are no detections."]
    lowest, highest = ranking.key_range
    if lowest == highest:
        found.append("Every score is the same, so a threshold flags all cases or none.")
    elif ranking.highest_passed(ranking.cut_at_keys(highest)) == lowest:
        found.append(
            "The scores have only two values. If they are predictions, pass the probabilities "
            "or decision values behind them."
        )
    if _ranks_backwards(sweep):
        found.append(
            f"The scores rank backwards (AUC {sweep.roc_auc():.3f}). To invert the rule, pass "
            f"lower_is_positive={not sweep.lower_is_positive}, or check pos_label."
        )
    return found


def _ranks_backwards(sweep: Sweep) -> bool:
    """Whether AUC is below a half by 0.1, or by three standard errors of a random ranking."""
    if not sweep.roc_auc() < 0.5:
        return False
    positives, negatives = map(len, sweep._ranking.classes)
    error = ((positives + negatives + 1) / (12 * positives * negatives)) ** 0.5
    return bool(sweep.roc_auc() < 0.5 - min(0.1, 3 * error))
