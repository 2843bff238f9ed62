"""Lesson 2."""

from ...engine.sweep import Sweep
from ...state import ThresholdState
from ..exercise import Exercise
from ..lesson import Lesson

lesson = Lesson(
    __name__,
    "The ROC curve",
    question="How good is a model, before anyone has chosen its threshold?",
    aims=[
        "Build a ROC curve one case at a time.",
        "Read the diagonal as guessing, and AUC as the chance of ranking a pair correctly.",
        "Recognise a curve below the diagonal, and invert the scores.",
    ],
    misconceptions=[
        "The threshold is one of the axes. It is on neither; each threshold is one point.",
        "AUC is the share of correct decisions. It is the share of correctly ordered pairs.",
        "Moving the threshold improves the curve. It only moves the point along it.",
        "The lowest AUC is the most useless. The diagonal is; a lower curve can be inverted.",
    ],
)

lesson.text("""
    ## One threshold, one point

    A scanner scores suitcases for forbidden items. Two rates describe what a threshold does:

    - **Recall**, also called the *true positive rate*: out of the bags that hold something
      forbidden, the share that is flagged. We want it high.
    - **False positive rate (FPR)**: out of the harmless bags, the share that is flagged, which is
      FP / (FP + TN). We want it low.

    Plot recall upwards and FPR to the right, and a threshold becomes a point. The points of all
    thresholds make the **ROC curve**. (The name, *receiver operating characteristic*, comes from
    radar and explains nothing.)

    Take some simulated bags: {bags.n_positives} forbidden and {bags.n_negatives} harmless. We start
    with the threshold above every score. Nothing is flagged, so both rates are zero and the point
    is in the bottom left corner.
""")
lesson.code("""
    forbidden = [0.9, 0.8, 0.6, 0.35]
    harmless = [0.7, 0.5, 0.45, 0.2, 0.1]
    labels = ["forbidden"] * len(forbidden) + ["harmless"] * len(harmless)
    bags = it.Sweep(labels, forbidden + harmless, pos_label="forbidden")
""")


@lesson.ask("Predict")
def first_step(bags: Sweep) -> Exercise:
    return Exercise.choice(
        "You lower the threshold past one forbidden bag. Which way does the point move?",
        "Straight up",
        {
            "Straight right": "Right means more harmless bags flagged. Was this bag harmless?",
            "Straight up": "",
            "Up and right": "One bag belongs to one class, so only one of the two rates changes.",
            "Down": "Flagging one more bag cannot undo a hit.",
        },
        explanation=f"A forbidden bag is a step up of 1/{bags.n_positives}. A harmless one is a "
        f"step right of 1/{bags.n_negatives}. The curve is the ranking, drawn as a staircase.",
    )


lesson.text("""
    Press **Play** to watch the curve being drawn. Then do it yourself: drag the slider from right
    to left, and call out "up" or "right" before you pass each bag.
""")
lesson.code("""
    scanner = it.ThresholdState(bags, threshold=0.95)
    it.Board(scanner, it.PlayButton(scanner), it.CurvePlot(scanner, "roc"))
""")


@lesson.ask("Try")
def climb(scanner: ThresholdState) -> Exercise:
    ceiling = 0.2
    return Exercise.drag(
        f"Staff can open at most {ceiling:.0%} of the harmless bags. Get the point as high as it "
        "will go within that limit. You can drag the point itself.",
        scanner,
        "recall",
        at_most={"fpr": ceiling},
        explanation="The ideal is the top left corner: every hit and no false alarm. The threshold "
        "moves you along the curve, but only a better model bends the curve towards that corner.",
    )


lesson.text("""
    ## The area under the curve

    The **AUC** is the area under the ROC curve, where the whole square counts as 1. It has a
    second meaning, which you can find by counting.

    Pair each forbidden bag with each harmless one. A pair is **in order** if the forbidden bag has
    the higher score.
""")
lesson.code("it.Board(scanner)")


@lesson.ask("Try")
def pairs(bags: Sweep) -> Exercise:
    total = int(bags.n_positives * bags.n_negatives)
    ordered = round(bags.roc_auc() * total)
    return Exercise(
        f"Of the {total} pairs, how many are in order? For each forbidden bag, count the harmless "
        "bags to its left, then add up.",
        ordered,
        mistakes={
            total - ordered: "Those are the pairs that are out of order.",
            total: "That is every pair, but some harmless bags outscore some forbidden ones.",
            bags.roc_auc(): "That is the share. How many pairs does it make?",
        },
        hint="Start with the forbidden bag furthest right, and ignore the threshold.",
        explanation=f"{ordered}/{total} = {bags.roc_auc():.2f}, which is the AUC on the plot "
        f"above. The steps cut the square into {total} tiles, one a pair, and a tile lies under "
        "the curve when its pair is in order. So AUC is the chance that a random positive "
        "outscores a random negative.",
    )


lesson.text("""
    ## Better models, worse models

    In the playground you change the model itself. **Separation** is how far the positives score
    above the negatives. Slide it up until the curve hugs the corner. **Spread** is how widely the
    positives scatter, and **Prevalence** is their share of all cases.
""")
lesson.code('it.Playground(size=400, prevalence=0.5, plots=["roc"])')


@lesson.ask("Predict")
def guessing() -> Exercise:
    return Exercise(
        "With no separation, the scores say nothing about the class. What AUC do you expect? "
        "Answer, then try it, and press New sample a few times.",
        0.5,
        tolerance=0.05,
        mistakes={
            0: "That would put every pair in the wrong order. Could guessing be so reliable?",
            1: "That would put every pair in the right order.",
        },
        hint="How often would a coin put a pair in order?",
        explanation="Guessing flags the same share of both classes, so recall equals FPR and the "
        "curve wanders along the diagonal.",
    )


lesson.text("""
    ## Below the diagonal

    A colleague's simulated scanner seems worse than guessing: its AUC is {odd_auc:.2f}. Look at
    where its forbidden bags lie.
""")
lesson.code("""
    trial = it.simulate(60, separation=-1.6, prevalence=0.5, labels=("harmless", "forbidden"))
    odd = it.ThresholdState(it.Sweep("label", "score", data=trial, pos_label="forbidden"))
    odd_auc = odd.sweep.roc_auc()
    it.Board(odd, it.CurvePlot(odd, "roc"))
""")


@lesson.ask("Predict")
def inverted(odd: ThresholdState) -> Exercise:
    auc = odd.sweep.roc_auc()
    return Exercise(
        "Suppose we flag the low scores instead of the high ones. What will the AUC be?",
        1 - auc,
        tolerance=0.01,
        mistakes={
            auc: "It does change: every pair that was out of order is now in order.",
            0.5: "That is guessing, but these scores do tell the classes apart.",
            1: "The pairs that were in order are now out of order, so it is not perfect.",
        },
        hint="Every pair swaps its order. What share of them was out of order before?",
        explanation="It is 1 minus the old AUC. A model that is reliably wrong is a good model "
        "with its sign reversed.",
    )


lesson.text("Here are the same bags with the rule inverted. Note the ≤ in place of ≥.")
lesson.code("""
    flipped = it.Sweep("label", "score", data=trial, pos_label="forbidden", lower_is_positive=True)
    mended = it.ThresholdState(flipped)
    it.Board(mended, it.CurvePlot(mended, "roc"))
""")
lesson.text("""
    In real work, a curve far below the diagonal usually means a slip, such as swapped labels or
    the score of the wrong class. Find the cause before you invert anything.

    ## In your own words

    You divide every score by ten. What happens to the ROC curve?

    <details><summary>Compare your answer</summary>

    Nothing. The cases keep their order, so the staircase takes the same steps. Only the threshold
    that reaches each point changes. A high AUC says that the ranking is good. It does not say that
    a score is a trustworthy probability, or where the threshold belongs.

    </details>
""")
