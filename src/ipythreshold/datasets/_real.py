"""Real samples, read from the CSV files beside this module."""

from importlib.resources import files

import pandas as pd


def credit() -> pd.DataFrame:
    """Load German Credit: 1,000 loans from the 1970s, of which 300 went bad.

    The source prices accepting a bad loan at five times refusing a good one.

    Returns
    -------
    pandas.DataFrame
        - ``label``: "good" or "bad".
        - ``logistic``, ``forest``: out-of-fold probabilities of "bad".
        - ``amount``: the size of the loan, in Deutsche Mark.
        - ``duration``: its term, in months.
        - ``purpose``: what it was for.
        - ``housing``: "free", "rent" or "own".
        - ``age``, ``age_group``: the borrower's age in years, and "19-25", "26-40" or "41-75".

    Notes
    -----
    Bad loans were oversampled, so 30% is not the bank's default rate.

    The code table distributed with the data is wrong. ``purpose`` and ``housing`` follow the
    corrected one (U. Grömping, South German Credit, 2019). By that table one code covers both
    single men and non-single women, so sex cannot be recovered and there is no such column.

    Credit: H. Hofmann (1994), Statlog (German Credit Data), UCI Machine Learning Repository,
    doi:10.24432/C5NC77. Licence: CC BY 4.0.

    Examples
    --------
    >>> credit()["label"].value_counts().to_dict()
    {'good': 700, 'bad': 300}
    """
    return _read("credit")


def thyroid() -> pd.DataFrame:
    """Load Hypothyroid: 3,086 patients, of whom 141 (4.6%) are hypothyroid.

    Returns
    -------
    pandas.DataFrame
        - ``label``: "hypothyroid" or "negative".
        - ``logistic``, ``forest``: out-of-fold probabilities of "hypothyroid".
        - ``age``, ``sex``: years, and "F" or "M".
        - ``tsh``: thyroid-stimulating hormone, which the disease raises.
        - ``t3``, ``tt4``, ``fti``: triiodothyronine, total thyroxine and the free thyroxine
          index, which it lowers.

        What was not recorded is NaN. The label and the two scores are always there.

    Notes
    -----
    The source's 77 duplicate records are dropped. Rows that still look alike differ in columns
    that are not included.

    Credit: R. Quinlan (1986), Thyroid Disease, UCI Machine Learning Repository,
    doi:10.24432/C5D010. Licence: CC BY 4.0.

    Examples
    --------
    >>> thyroid()["label"].value_counts().to_dict()
    {'negative': 2945, 'hypothyroid': 141}
    """
    return _read("thyroid")


def mammography() -> pd.DataFrame:
    """Load Mammographic Mass: 815 breast masses, of which 392 are malignant.

    Returns
    -------
    pandas.DataFrame
        - ``label``: "benign" or "malignant".
        - ``logistic``, ``forest``: out-of-fold probabilities of "malignant", from age, shape,
          margin and density. The models never saw ``birads``.
        - ``birads``: the physicians' BI-RADS rating, from 2 (benign) to 5 (highly suggestive of
          malignancy). No mass was rated 1.
        - ``age``: the patient's age in years.
        - ``shape``, ``margin``: the look of the mass and of its edge.

    Notes
    -----
    Of the source's 961 records, 830 are complete. 15 of those are dropped because their BI-RADS
    code is not on the scale of 1 to 5: five have 0, nine have 6 and one has 55.

    Credit: M. Elter (2007), Mammographic Mass, UCI Machine Learning Repository,
    doi:10.24432/C53K6Z. Licence: CC BY 4.0.

    Examples
    --------
    >>> mammography()["label"].value_counts().to_dict()
    {'benign': 423, 'malignant': 392}
    """
    return _read("mammography")


def matches() -> pd.DataFrame:
    """Load SIFT matches between a photograph and a warped, blurred and noisy copy of it.

    Each keypoint of the photograph is paired with the nearest descriptor in the copy. Both scores
    are better when low, so use ``lower_is_positive=True``.

    Returns
    -------
    pandas.DataFrame
        - ``label``: "correct" if the match is within 3 pixels of where the known perspective warp
          puts the keypoint, otherwise "wrong".
        - ``distance``: the Euclidean distance between the two descriptors.
        - ``ratio``: Lowe's ratio, that distance over the distance to the second nearest.
        - ``x``, ``y``: the keypoint, in pixels from the top left of the 512 by 512 photograph.
        - ``x_warped``, ``y_warped``: its match in the copy.

    Notes
    -----
    Credit: NASA's portrait of Eileen Collins, which is ``skimage.data.astronaut``. Licence: public
    domain.

    Examples
    --------
    >>> sorted(set(matches()["label"]))
    ['correct', 'wrong']
    """
    return _read("matches")


def _read(name: str) -> pd.DataFrame:
    with files(__package__).joinpath(f"{name}.csv").open("rb") as file:
        return pd.read_csv(file)
