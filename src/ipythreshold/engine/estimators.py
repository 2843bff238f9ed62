"""Talk to scikit-learn classifiers."""

from typing import Any

import numpy as np

from .arrays import Array
from .labels import meaning


def fitted_classes(estimator: Any) -> list[Any]:
    """The two classes of a fitted binary classifier."""
    classes = list(getattr(estimator, "classes_", ()))
    if len(classes) != 2:
        state = f"has {len(classes)} classes" if classes else "is not a fitted classifier"
        raise ValueError(f"estimator {state}. Pass a classifier fitted on two classes.")
    return classes


def class_position(classes: list[Any], label: Any) -> int:
    """Which of an estimator's columns belongs to a label."""
    meanings = [meaning(known) for known in classes]
    if meaning(label) not in meanings:
        known = ", ".join(repr(np.asarray(known).item()) for known in classes)
        raise ValueError(
            f"The positive class is {label!r}, but the estimator's classes are {known}. "
            "Use the labels that it was fitted on."
        )
    return meanings.index(meaning(label))


def positive_scores(estimator: Any, features: Any, pos_label: Any) -> Array:
    """The estimator's probability of the positive class or, without one, its decision value."""
    position = class_position(fitted_classes(estimator), pos_label)
    if hasattr(estimator, "predict_proba"):
        return np.asarray(estimator.predict_proba(features))[:, position]
    if not hasattr(estimator, "decision_function"):
        raise TypeError(
            f"{type(estimator).__name__} has neither predict_proba nor decision_function, "
            "so it gives no score to threshold."
        )
    decisions = np.asarray(estimator.decision_function(features))
    return decisions if position else -decisions
