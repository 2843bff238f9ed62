"""Scored samples to try things on. Each call returns a new DataFrame and downloads nothing.

``credit``, ``thyroid``, ``mammography`` and ``matches`` are real; ``detections`` and
``transactions`` are simulated. The columns ``logistic`` and ``forest`` hold the probabilities of
a logistic regression and a random forest, out of fold in a 10-fold cross-validation.
"""

from ._real import credit, mammography, matches, thyroid
from ._simulated import detections, transactions

__all__ = ["credit", "detections", "mammography", "matches", "thyroid", "transactions"]
