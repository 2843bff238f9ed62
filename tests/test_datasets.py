import doctest

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from ipythreshold import datasets


@pytest.mark.parametrize("name", datasets.__all__)
def test_each_call_returns_the_same_data_afresh(name):
    load = getattr(datasets, name)
    first = load()
    original = first.copy()
    first.iloc[:, 1] = first.iloc[::-1, 1].to_numpy()
    assert load().equals(original)


@pytest.mark.parametrize("name", datasets.__all__)
def test_docstring_names_every_column_and_the_origin(name):
    load = getattr(datasets, name)
    assert [column for column in load() if f"``{column}``" not in load.__doc__] == []
    assert "SIMULATED" in load.__doc__ or ("Credit:" in load.__doc__ and "Licence:" in load.__doc__)


@pytest.mark.parametrize("name", datasets.__all__)
def test_docstring_example_holds(name):
    load = getattr(datasets, name)
    (example,) = doctest.DocTestFinder().find(load, globs={name: load})
    assert doctest.DocTestRunner().run(example).failed == 0


@pytest.mark.parametrize("model", ["logistic", "forest"])
@pytest.mark.parametrize(
    ("name", "positive", "auc"),
    [("credit", "bad", 0.79), ("thyroid", "hypothyroid", 0.98), ("mammography", "malignant", 0.86)],
)
def test_scores_are_held_out_probabilities_of_the_positive_class(name, positive, auc, model):
    df = getattr(datasets, name)()
    truth = df["label"] == positive
    assert df[model].between(0, 1).all()
    # A score must equal its own digits typed as a threshold, to the last bit.
    assert all(score == float(f"{score:.4f}") for score in df[model])
    assert df[model].mean() == pytest.approx(truth.mean(), abs=0.02)
    # Scores on the training rows would rank far better than this.
    assert roc_auc_score(truth, df[model]) == pytest.approx(auc, abs=0.02)


def test_credit_uses_the_corrected_codes():
    df = datasets.credit()
    assert df.notna().all(axis=None)
    assert df["housing"].value_counts().to_dict() == {"rent": 713, "free": 179, "own": 108}
    ages = df.groupby("age_group")["age"].agg(lambda age: f"{age.min()}-{age.max()}")
    assert list(ages) == list(ages.index)


def test_thyroid_keeps_missing_markers_missing():
    df = datasets.thyroid()
    assert df[["age", "sex", "tsh", "t3", "tt4", "fti"]].isna().any().all()
    assert df["tsh"].dtype == float


def test_mammography_ratings_are_on_the_scale():
    assert set(datasets.mammography()["birads"]) == {2, 3, 4, 5}


@pytest.mark.parametrize("score", ["distance", "ratio"])
def test_correct_matches_score_lower_but_overlap(score):
    df = datasets.matches()
    assert df["label"].value_counts().min() > 400
    assert 0.8 < roc_auc_score(df["label"] == "correct", -df[score]) < 0.95


def test_detections_miss_objects_and_span_the_usual_plot():
    df = datasets.detections()
    frames = df.attrs["frames"]
    assert df["is_match"].sum() / df.attrs["n_positives"] == pytest.approx(0.8, abs=0.03)
    assert 1 / frames <= 0.001
    assert (~df["is_match"]).sum() / frames > 1
    assert df["frame"].between(0, frames - 1).all()


def test_transactions_are_rare_skewed_and_calibrated():
    df = datasets.transactions()
    fraud = df["label"] == "fraud"
    assert len(df) == 1_000_000
    assert list(df["label"].cat.categories) == ["ok", "fraud"]
    assert fraud.mean() == pytest.approx(0.002, rel=0.1)
    assert (df["score"] < 0.01).mean() == pytest.approx(0.97, abs=0.005)
    assert roc_auc_score(fraud, df["score"]) == pytest.approx(0.97, abs=0.005)
    band = np.digitize(df["score"], [0.01, 0.1, 0.5])
    observed, predicted = fraud.groupby(band).mean(), df["score"].groupby(band).mean()
    np.testing.assert_allclose(observed, predicted, rtol=0.15)
    assert set(df["day"]) == set(range(1, 31))
    assert df["country"].nunique() == 5
    assert (df["amount"] > 0).all()


def test_transactions_follow_their_arguments():
    assert not datasets.transactions(10).equals(datasets.transactions(10, random_state=1))
    with pytest.raises(ValueError, match="at least 1"):
        datasets.transactions(0)
