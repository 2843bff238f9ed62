"""Lesson 6."""

from ...engine.sweep import Sweep
from ...state import ThresholdState
from ..exercise import Exercise
from ..lesson import Lesson

lesson = Lesson(
    __name__,
    "Honest comparison",
    question="One model has the better number. Is it the better model?",
    aims=[
        "Compare models at equal workload or equal error, not at an equal threshold.",
        "Judge a model, and its threshold, on cases that played no part in choosing them.",
        "Read an interval, and know which count sets its width.",
        "Check what one threshold does to different groups.",
    ],
    misconceptions=[
        "The same threshold is a fair test. Each model has its own scale of scores.",
        "A training score predicts future performance. It can be pure memory.",
        "A large sample makes recall precise. Only the positives count towards it.",
        "One rule for all means equal error rates for all.",
    ],
    credit="Data: German Credit (Hofmann, UCI Machine Learning Repository, CC BY 4.0).",
)

lesson.text("""
    ## The same threshold is not the same test

    Two models, called *logistic* and *forest*, have scored the same {loans.shape[0]:,} real loans
    for the risk of going bad. A flagged applicant is refused. Both start at the same threshold.
""")
lesson.code("""
    loans = it.datasets.credit()
    models = it.sweeps("label", ["logistic", "forest"], data=loans, pos_label="bad")
    rivals = it.ThresholdState(models, threshold=0.5, tie="threshold")
    table = it.ComparisonTable(rivals, ["flagged", "recall", "precision"])
    it.Board(rivals, table, it.CurvePlot(rivals, "roc"))
""")


@lesson.ask("Predict")
def equal_workload(rivals: ThresholdState) -> Exercise:
    usual, sweeps = 0.5, {str(name): sweep for name, sweep in rivals.sweeps.items()}
    behind, ahead = sorted(sweeps, key=lambda name: sweeps[name].at(usual).recall)
    point = sweeps[ahead].at(usual)
    matched = sweeps[behind].best("recall", at_most={"flagged": point.flagged})
    stays = point.recall - matched.recall > (point.recall - sweeps[behind].at(usual).recall) / 2
    return Exercise.choice(
        f"At threshold {usual}, {ahead} has much the higher recall. Let both refuse the same "
        "number of applicants instead. What happens to its lead? Answer, then try it with the "
        "menu above the table.",
        "It stays" if stays else "It disappears",
        {
            "It stays": "Look at the Flagged column. Might one model simply be refusing more?",
            "It disappears": "",
        },
        explanation=f"With up to {point.flagged} refusals each, {ahead} catches {point.tp} bad "
        f"loans and {behind} catches {matched.tp}. The same threshold had put them at different "
        "places on much the same curve.",
    )


lesson.text("""
    ## An exam with the answers known

    Now we train a model of our own, from only the amount, the duration and the borrower's age. It
    learns from the **training** half of the loans. The **validation** half is kept from it.
""")
lesson.code("""
    from sklearn.ensemble import RandomForestClassifier

    training, validation = loans.iloc[::2], loans.iloc[1::2]
    facts = ["amount", "duration", "age"]
    model = RandomForestClassifier(random_state=0).fit(training[facts], training["label"])
    seen, unseen = (
        it.Sweep.from_estimator(model, half[facts], half["label"], pos_label="bad", name="risk")
        for half in (training, validation)
    )
""")


@lesson.ask("Predict")
def held_out(seen: Sweep, unseen: Sweep) -> Exercise:
    choices = {
        "Almost as high": "A flexible model can memorise its training cases. Look below.",
        "Much nearer to guessing": "",
    }
    auc = unseen.roc_auc()
    return Exercise.choice(
        f"On the training loans its AUC is {seen.roc_auc():.2f}. What will it be on the others?",
        list(choices)[seen.roc_auc() - auc > auc - 0.5],
        choices,
        explanation=f"It is {auc:.2f}. The model learned these loans by heart, which is called "
        "overfitting. A threshold tuned on some cases flatters itself in the same way, so report "
        "results from cases that chose neither the model nor the threshold.",
    )


lesson.code("""
    halves = it.ThresholdState({"training": seen, "validation": unseen}, threshold=0.5)
    it.Board(halves, it.ComparisonTable(halves, ["recall", "fpr"]), it.CurvePlot(halves, "roc"))
""")
lesson.text("""
    ## Luck in small samples

    Press **New sample** several times. The simulated model never changes, only the cases that it
    is tested on. Yet watch the recall and the AUC jump. Then raise the sample size and try again.

    The range beside each metric is its **95% confidence interval (CI)**: the true values that could
    plausibly have given this result. A difference that is small beside these ranges may be luck.
""")
lesson.code('it.Playground(size=30, plots=["roc"], metrics=["recall", "fpr"])')


@lesson.ask("Explain")
def what_counts() -> Exercise:
    def width(positives: int, negatives: int) -> float:
        sweep = Sweep.from_counts(
            [0, 1], [positives // 5, positives - positives // 5], [negatives, 0]
        )
        interval = sweep.interval("recall", threshold=1)
        return interval.high - interval.low

    tests = {
        f"{p + n:,} cases, of which {p} are positive": width(p, n)
        for p, n in [(10, 4990), (100, 100)]
    }
    return Exercise.choice(
        "Two tests find the same recall. Which has pinned it down better?",
        min(tests, key=tests.__getitem__),
        list(tests),
        hint="Recall is TP / (TP + FN). Which cases enter it at all?",
        explanation=f"Its interval is {min(tests.values()):.0%} wide, against "
        f"{max(tests.values()):.0%}. Negatives tell you nothing about recall, however many.",
    )


lesson.text("""
    ## An average hides its groups

    Back to the logistic model, with one threshold for everyone. Each row is now an age group.
    A false positive is a person who would have repaid, and was refused.
""")
lesson.code("""
    ages = it.sweeps("label", "logistic", data=loans, pos_label="bad", by="age_group")
    groups = it.ThresholdState(ages, threshold=0.3)
    it.Board(groups, it.ComparisonTable(groups, ["recall", "fpr"]), it.CurvePlot(groups, "roc"))
""")


@lesson.ask("Try")
def who_pays(groups: ThresholdState) -> Exercise:
    threshold = 0.3
    rates = {f"Aged {name}": sweep.at(threshold).fpr for name, sweep in groups.sweeps.items()}
    return Exercise.choice(
        f"At threshold {threshold}, in which group is a good customer most likely to be refused?",
        max(rates, key=rates.__getitem__),
        list(rates),
        hint="You need a share of the good customers, not a count. Which column is that?",
        explanation=f"The false positive rate runs from {min(rates.values()):.0%} to "
        f"{max(rates.values()):.0%}, under one rule for all.",
    )


@lesson.ask("Try")
def close_the_gap() -> Exercise:
    return Exercise.choice(
        "Use the menu above the table to give all groups the same false positive rate. What did "
        "that take?",
        "A different threshold for each group",
        {
            "A lower threshold for everyone": "Look at the Threshold column once you have chosen.",
            "A different threshold for each group": "",
            "A better model": "The curves have not moved. What did?",
        },
        explanation="Now two people with the same score can get different answers. Equal rules and "
        "equal error rates often conflict. Which matters more is a question of ethics and law.",
    )


lesson.text("""
    ## In your own words

    A headline says that a new model "catches more bad loans". What do you ask before believing it?

    <details><summary>Compare your answer</summary>

    At the same number of false alarms? On cases that it had not seen? Out of how many positives,
    and with what interval? And for whom?

    </details>

    ## Your own data

    The explorer puts every view of this course together. Upload a CSV file with a column of true
    classes and a column of scores, read it with `pandas.read_csv`, and put it in place of `loans`.
    Then change the two column names and `pos_label` to match.
""")
lesson.code('it.explore("label", "logistic", data=loans, pos_label="bad")')
