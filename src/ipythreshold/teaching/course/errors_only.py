"""Lesson 5."""

from ...engine.metric import Metric
from ...engine.summary import Summary
from ...engine.sweep import Sweep
from ...state import ThresholdState
from ..exercise import Exercise
from ..lesson import Lesson

lesson = Lesson(
    __name__,
    "Errors only",
    question="When a model is nearly perfect, how do you see the errors that are left?",
    aims=[
        "Read a DET curve, and find the equal error rate.",
        "Use false positives per frame where true negatives cannot be counted.",
        "Threshold a distance, where low is good.",
        "Summarise only the region of a curve that will be used.",
    ],
    misconceptions=[
        "DET holds new information. It is ROC upside down, on stretched axes.",
        "The equal error rate is the threshold to use. It is only a summary.",
        "A low enough threshold finds every object. Some never get a score.",
        "The higher AUC wins at every threshold. Curves can cross.",
    ],
    credit="The photo is NASA's portrait of Eileen Collins, which is in the public domain.",
)

lesson.text("""
    ## A magnifying glass for the corner

    A phone unlocks when a face scores high enough. **Positive is "owner".** A miss locks the owner
    out, and a false positive lets a stranger in. The model behind these {attempts.shape[0]:,}
    simulated attempts is so good that its ROC curve is squashed into the corner.

    The **DET curve** (*detection error tradeoff*) plots error against error: miss rate upwards,
    false positive rate to the right. Its axes are stretched near zero, so that rare errors get
    room. The ideal is now the **bottom left**.
""")
lesson.code("""
    who = ("stranger", "owner")
    attempts = it.simulate(4000, separation=3.8, prevalence=0.5, labels=who)
    faces = it.Sweep("label", "score", data=attempts, pos_label="owner")
    phone = it.ThresholdState(faces, threshold=0.65)
    errors = it.MetricTable(phone, ["miss_rate", "fpr"], intervals=False)
    it.Board(phone, errors, it.CurvePlot(phone, "roc"), it.CurvePlot(phone, "det"))
""")


@lesson.ask("Try")
def equal_errors(phone: ThresholdState) -> Exercise:
    gap = Metric(
        "gap",
        lambda point: abs(point.miss_rate - point.fpr),
        greater_is_better=False,
        label="Gap between the two rates",
        style="percent",
    )
    return Exercise.drag(
        "Drag until the miss rate and the false positive rate are about equal.",
        phone,
        gap,
        tolerance=0.005,
        explanation=f"They meet at {phone.sweep.eer():.1%}, the equal error rate (EER). It is "
        "handy for comparing models, but a poor setting for a phone: letting a stranger in is far "
        "worse than asking the owner to try again.",
    )


lesson.text("""
    ## When negatives cannot be counted

    A detector draws boxes round the pedestrians in a video. A box on a person is a hit, a box on a
    lamp post is a false positive, and a person without a box is a miss.

    And a true negative? It would be any of the endless boxes that were rightly *not* drawn. Nobody
    can count those, so there is no FPR and no accuracy. We count **false positives per frame**.

    This simulated run has {street.exposure:,.0f} frames and {street.n_positives:,} pedestrians.
    The detector proposed {boxes.shape[0]:,} boxes, each with a score.
""")
lesson.code("""
    boxes = it.datasets.detections()
    people, frames = boxes.attrs["n_positives"], boxes.attrs["frames"]
    street = it.Sweep.from_detections(
        "is_match", "score", data=boxes, n_positives=people, exposure=frames
    )
""")


@lesson.ask("Predict")
def floor(street: Sweep) -> Exercise:
    missed = street.at(float("-inf")).fn
    return Exercise.choice(
        "You lower the threshold until every proposed box is kept. Must the miss rate reach zero?",
        "No" if missed else "Yes",
        {"Yes": "Try it below. Does every pedestrian have a box to keep?", "No": ""},
        explanation=f"{missed} pedestrians never got a box, and no threshold can bring them back. "
        "That is why this DET curve stops in mid-air.",
    )


lesson.code("""
    car = it.ThresholdState(street, threshold=0.2)
    rates = it.MetricTable(car, ["miss_rate", "fp_per_unit"], intervals=False)
    it.Board(car, rates, it.CurvePlot(car, "det"))
""")


@lesson.ask("Try")
def per_frame(car: ThresholdState) -> Exercise:
    frames = 10
    return Exercise.drag(
        f"The tracker can cope with one false positive in {frames} frames. Miss as few "
        "pedestrians as you can within that.",
        car,
        "miss_rate",
        at_most={"fp_per_unit": 1 / frames},
        tolerance=0.02,
        explanation="This is how detectors are quoted: a miss rate at so many false positives per "
        "frame. The plot's LAMR, the log-average miss rate, averages it over the shaded range.",
    )


lesson.text("""
    ## When low is good

    To stitch two photos together, software finds distinctive spots, called **feature points**, and
    matches each to the most similar spot in the other photo. Of these {matches.shape[0]:,} matches
    between a photo and its warped copy, {by_ratio.n_positives} are correct. Which do we keep? There
    are two scores, and for both we keep what is **at or below** the threshold:

    - **distance**: how unlike the two spots are.
    - **ratio**: that distance, divided by the distance to the runner-up. It is low when the best
      match has no close rival.

    Click a name in the table to put its score on the slider.
""")
lesson.code("""
    matches = it.datasets.matches()
    options = {"data": matches, "pos_label": "correct", "lower_is_positive": True}
    by_distance = it.Sweep("label", "distance", **options)
    by_ratio = it.Sweep("label", "ratio", **options)
    photo = it.ThresholdState({"distance": by_distance, "ratio": by_ratio}, tie="fpr")
    it.Board(photo, it.ComparisonTable(photo, ["miss_rate", "fpr"]), it.CurvePlot(photo, "det"))
""")


@lesson.ask("Try")
def better_score(by_distance: Sweep, by_ratio: Sweep) -> Exercise:
    ceiling = 0.1
    distance, ratio = (
        sweep.best("miss_rate", at_most={"fpr": ceiling}).miss_rate
        for sweep in (by_distance, by_ratio)
    )
    return Exercise.choice(
        f"At a false positive rate of {ceiling:.0%}, which score loses fewer correct matches?",
        "ratio" if ratio < distance else "distance",
        ["distance", "ratio"],
        hint="Both axes of DET are errors, so the lower curve is the better one.",
        explanation=f"The ratio misses {ratio:.0%} and the distance {distance:.0%}. One window in "
        "a row of windows has a close match, but so many rivals that it cannot be trusted.",
    )


lesson.text("""
    ## One number for the part you use

    AUC averages over every false positive rate, even those that you would never accept. A
    **partial AUC (pAUC)** is the area over just the range that you care about. Here are two
    simulated door locks. The plot shades that range, and gives the pAUC of the lock you click.
""")
lesson.code("""
    def lock(separation, spread):
        runs = it.simulate(4000, separation=separation, spread=spread, prevalence=0.5, labels=who)
        return it.Sweep("label", "score", data=runs, pos_label="owner")


    locks = it.ThresholdState({"A": lock(1.6, 0.5), "B": lock(2.2, 1.8)}, tie="fpr")
    strict = it.Summary("partial_auc", fpr=(0, 0.05))
    table = it.ComparisonTable(locks, ["recall", "fpr"])
    it.Board(locks, table, it.CurvePlot(locks, "roc", summary=strict))
""")


@lesson.ask("Explain")
def region(locks: ThresholdState, strict: Summary) -> Exercise:
    sweeps = {f"Lock {name}": sweep for name, sweep in locks.sweeps.items()}
    return Exercise.choice(
        f"A lock may let in at most {strict.options['fpr'][1]:.0%} of strangers. Which do you buy?",
        max(sweeps, key=lambda name: strict(sweeps[name])),
        list(sweeps),
        hint="AUC also rewards thresholds that you may not use. Which curve is higher at the left?",
        explanation="The curves cross. The other lock earns its higher AUC at false positive rates "
        "that no door could accept.",
    )


lesson.text("""
    ## In your own words

    A report says that a pedestrian detector has "almost perfect accuracy". Why be suspicious?

    <details><summary>Compare your answer</summary>

    Accuracy needs true negatives, and a detector has as many as you care to invent. Count enough
    empty boxes and any detector looks perfect. Ask for the miss rate at a stated number of false
    positives per frame.

    </details>
""")
