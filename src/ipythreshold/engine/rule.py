"""A chosen threshold, in forms that production can run."""

import math
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

import numpy as np

from .arguments import check_choice, suggests_keywords
from .arrays import Array, Mask
from .columns import MISSING_NUMBERS, read_numbers, select
from .estimators import class_position, fitted_classes
from .keys import KeyOrder, Threshold
from .ranking import Ranking
from .words import format_threshold


@dataclass(frozen=True)
class Rule:
    """A decision rule. Get one from `Sweep.rule` or `Explorer.rule`.

    Attributes
    ----------
    threshold : number
    lower_is_positive : bool
        Whether it flags scores at or below the threshold, and not at or above.
    pos_label, neg_label
        What `predict` answers for flagged and for passed scores.

    Examples
    --------
    >>> import ipythreshold as it
    >>> rule = it.Sweep(["ok", "fraud"], [0.2, 0.9], pos_label="fraud").rule(0.5)
    >>> rule.predict([0.1, 0.7]).tolist()
    ['ok', 'fraud']
    """

    threshold: Threshold
    lower_is_positive: bool
    pos_label: Any
    neg_label: Any
    _response_method: str | None = field(default="predict_proba", repr=False, compare=False)
    #: The next value up in the type of the scores.
    _just_above: float = field(default=math.inf, repr=False, compare=False)

    def flags(self, scores: Any) -> Mask:
        """Whether each score is flagged. A missing score is refused."""
        if np.ndim(scores) == 0:
            return self.flags([scores])[0]  # type: ignore[no-any-return]
        values, missing = read_numbers(select("scores", scores, None))
        if missing is not None:
            raise ValueError(
                f"scores is missing in {missing.sum():,} of {len(values):,} rows. "
                "Decide what happens to those rows before you apply the rule."
            )
        order = KeyOrder(values.dtype, self.lower_is_positive)
        key = order.key(self.threshold)
        return np.zeros(len(values), bool) if key is None else order.flip(values) >= key

    def predict(self, scores: Any) -> Array:
        """The predicted label for each score, in the labels that the sweep was given."""
        labels: Array = np.where(self.flags(scores), self.pos_label, self.neg_label)[()]
        return labels

    @suggests_keywords
    def to_sklearn(self, estimator: Any, *, response_method: str | None = None) -> Any:
        """Wrap a fitted estimator in scikit-learn's ``FixedThresholdClassifier``, ready to use.

        Parameters
        ----------
        estimator : fitted binary classifier
            The model that gave the scores. With ``lower_is_positive``, they are taken to be its
            scores for the negative class.
        response_method : {"predict_proba", "decision_function"}, optional
            The method that gave them. By default, the first if they all lie between 0 and 1
            and the estimator has it, and the second if some are negative.
        """
        from sklearn.frozen import FrozenEstimator
        from sklearn.model_selection import FixedThresholdClassifier

        classes = fitted_classes(estimator)
        if response_method is None:
            has_probabilities = hasattr(estimator, "predict_proba")
            response_method = self._response_method if has_probabilities else "decision_function"
        if response_method is None:
            raise ValueError(
                "The scores are all positive and pass 1, so they look rescaled. Build the sweep on "
                "the estimator's own scores or, if these are, name them with response_method."
            )
        check_choice("response_method", response_method, ("predict_proba", "decision_function"))
        if not hasattr(estimator, response_method):
            raise ValueError(
                f"The scores came from {response_method}, which {type(estimator).__name__} lacks. "
                "Pass the estimator that gave them, or name the method with response_method."
            )
        scored, threshold = class_position(classes, self.pos_label), float(self.threshold)
        if self.lower_is_positive:
            # Not flagging is "score > threshold", which is ">=" one step further up.
            scored, threshold = 1 - scored, self._just_above
        wrapper = FixedThresholdClassifier(
            FrozenEstimator(estimator),
            threshold=threshold,
            pos_label=classes[scored],
            response_method=response_method,
        )
        wrapper.estimator_ = wrapper.estimator  # all that fit() would do to a frozen estimator
        return wrapper

    def to_sql(self, column: str) -> str:
        """A standard SQL condition: true where flagged, and NULL where the score is missing.

        ``column`` is quoted as one identifier. NaN, blank text and the likes of "NA" count as
        missing, because databases would rank them above every number, or as 0.
        """
        if not isinstance(column, str) or not column or "\0" in column:
            raise ValueError(f"column must be the name of the score's column, not {column!r}.")
        name = '"' + column.replace('"', '""') + '"'
        is_huge = isinstance(self.threshold, int) and abs(self.threshold) >= 2**53
        # Without the cast, databases disagree on comparing a 32-bit float with a literal.
        score = name if is_huge else f"CAST({name} AS DOUBLE PRECISION)"
        literal = str(self.threshold) if is_huge else _double_literal(float(self.threshold))
        missing = ", ".join(f"'{text}'" for text in sorted({*MISSING_NUMBERS, "-nan"}))
        return (
            f"CASE WHEN LOWER(TRIM(CAST({name} AS VARCHAR(32)))) NOT IN ({missing}) "
            f"THEN {score} {'<=' if self.lower_is_positive else '>='} {literal} END"
        )

    def __str__(self) -> str:
        sign = "≤" if self.lower_is_positive else "≥"
        return f"{self.pos_label} when score {sign} {format_threshold(self.threshold)}"


def _double_literal(value: float) -> str:
    if math.isinf(value):
        return "9e999" if value > 0 else "-9e999"
    text = repr(value)
    # Older SQLite misreads a decimal that lies almost halfway between two floats.
    if abs(Decimal(text) - Decimal(value)) > Decimal(math.ulp(value)) * Decimal("0.49"):
        text = f"{value:.19g}"
    return text if "e" in text else text + "e0"  # with an exponent it is a float, not a decimal


def make_rule(ranking: Ranking, threshold: Threshold, pos_label: Any, neg_label: Any) -> Rule:
    """The rule at a threshold, nudged if widening the scores to float64 would change a decision."""
    order = ranking.order
    narrow = order.dtype if order.dtype.kind == "f" else np.dtype(np.float64)
    with np.errstate(over="ignore"):
        rounded = narrow.type(threshold)
    if order.dtype.kind == "f":
        cut = ranking.cut(threshold)
        edge = ranking.observed_thresholds(cut).item()
        if edge > threshold if order.lower_is_positive else edge < threshold:
            threshold = edge
    scores = order.flip(ranking.key_range)
    is_unit = ((scores >= 0) & (scores <= 1)).all()
    return Rule(
        threshold,
        order.lower_is_positive,
        pos_label,
        f"not {pos_label}" if neg_label is None else neg_label,
        "predict_proba" if is_unit else "decision_function" if (scores < 0).any() else None,
        float(np.nextafter(rounded, narrow.type(np.inf))),
    )
