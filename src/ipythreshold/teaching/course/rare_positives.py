"""Lesson 3."""

from ...engine.sweep import Sweep
from ...state import ThresholdState
from ..exercise import Exercise
from ..lesson import Lesson

lesson = Lesson(
    __name__,
    "Rare positives",
    question="A test is almost always right. Why are most of its alarms false?",
    aims=[
        "Compare accuracy with that of flagging nothing.",
        "Read a precision–recall curve, AP and F1.",
        "Predict what prevalence does to ROC and to precision, and choose a curve.",
    ],
    misconceptions=[
        "High accuracy means a useful model. With rare positives, doing nothing scores high.",
        "A low false positive rate means that few alarms are false. That is precision's question.",
        "Precision belongs to the model. It also depends on who is tested.",
        "F1 is the plain average of precision and recall. It stays near the lower one.",
    ],
    credit="Data: Thyroid Disease (Quinlan, UCI Machine Learning Repository, CC BY 4.0).",
)

lesson.text("""
    ## The doctor who does nothing

    These are real records of {patients.shape[0]:,} patients, of whom {thyroid.n_positives} have an
    underactive thyroid. The share of positives, here {thyroid.prevalence:.1%}, is called the
    **prevalence**. A model has scored each patient for the disease.
""")
lesson.code("""
    patients = it.datasets.thyroid()
    thyroid = it.Sweep("label", "logistic", data=patients, pos_label="hypothyroid", name="score")
""")


@lesson.ask("Predict")
def do_nothing(thyroid: Sweep) -> Exercise:
    accuracy = thyroid.at(float("inf")).accuracy
    return Exercise(
        "A doctor ignores the model and tells everyone that they are healthy. What is that "
        "doctor's accuracy?",
        accuracy,
        mistakes={
            0: "That is the doctor's recall. Accuracy also counts the healthy people sent home.",
            0.5: "That would hold if half the patients were ill.",
            thyroid.prevalence: "That is how often the doctor is wrong.",
        },
        hint=f"The doctor is right about each of the {thyroid.n_negatives:,} without the disease.",
        explanation="And not one ill patient was found. Whenever you hear an accuracy, ask what "
        "flagging nothing would score.",
    )


lesson.text("""
    There are too many patients to draw one by one, so bars now count them. The bars of the ill are
    magnified, or you could not see them. The score axis is stretched near 0 and 1, where scores
    crowd together; that is all that "logit scale" means here.

    Drag the threshold slowly to the far right. Recall collapses, and accuracy hardly notices.
""")
lesson.code("""
    clinic = it.ThresholdState(thyroid, threshold=0.5)
    it.Board(clinic, it.MetricPlot(clinic, ["accuracy", "recall"]))
""")
lesson.text("""
    ## Leave the easy cases out

    Accuracy is swamped by the true negatives. Precision and recall never count them. Plot one
    against the other for every threshold and you have the **precision–recall (PR) curve**, whose
    ideal is the top *right* corner. Two numbers go with it:

    - **Average precision (AP)** describes the whole curve: it is the area beneath. A model that
      guesses follows the flat "chance" line, and gets an AP near the prevalence.
    - **F1** describes one threshold: 2 × precision × recall / (precision + recall). It stays near
      the lower of the two, so it is high only when both are.
""")
lesson.code("""
    balance = it.ThresholdState(thyroid, threshold=0.9)
    scores = it.MetricTable(balance, ["precision", "recall", "f1", "accuracy"], intervals=False)
    it.Board(balance, scores, it.CurvePlot(balance, "pr"))
""")


@lesson.ask("Try")
def best_f1(balance: ThresholdState) -> Exercise:
    return Exercise.drag(
        "Find a threshold with the highest F1, or very nearly. Head for the top right corner.",
        balance,
        "f1",
        explanation="The best threshold is not 0.5. That is a common default, and nothing more.",
    )


lesson.text("""
    ## The same test, other people

    Suppose that we take the test out of the clinic, to screen people among whom the disease is far
    rarer. The model and its threshold stay the same.
""")


@lesson.ask("Predict")
def what_moves() -> Exercise:
    return Exercise.choice(
        "Positives become much rarer. Which curve changes?",
        "Only the PR curve",
        {
            "Only the ROC curve": "Recall is a share of the positives, and FPR a share of the "
            "negatives. Does either depend on how large the other class is?",
            "Only the PR curve": "",
            "Both": "Try it below. Which curve only wobbles, and which one sinks?",
            "Neither": "Try it below, and watch the precision.",
        },
        explanation="Each axis of ROC looks inside one class. Precision mixes the two: fewer hits "
        "now sit among the same crowd of false alarms.",
    )


lesson.text("""
    Slide **Prevalence** down to its lowest, and watch AUC and AP. With few positives left, both
    curves turn ragged. Look past that, to which one sinks.
""")
lesson.code("it.Playground(separation=2, prevalence=0.5, size=10_000)")


@lesson.ask("Try")
def screening(thyroid: Sweep) -> Exercise:
    people, ill, point = 100_000, 100, thyroid.at(0.5)
    hits, alarms = round(ill * point.recall), round((people - ill) * point.fpr)
    return Exercise(
        f"Back to the thyroid model, whose precision in the clinic is {point.precision:.0%}. We "
        f"screen {people:,} people, and {ill} are ill. With the same recall and FPR it flags "
        f"{hits} of the ill and {alarms:,} of the healthy. You are flagged. What is the chance "
        "that you are ill?",
        hits / (hits + alarms),
        mistakes={
            hits / ill: "That is the chance of a flag if you are ill. We want the reverse.",
            point.precision: "That held in the clinic. Count who is flagged here.",
            hits / alarms: "Divide by everyone who is flagged, the ill included.",
            ill / people: "That was your chance before the test. The flag does raise it.",
        },
        hint="You are one of the flagged people. What share of them is ill?",
        explanation=f"The FPR is only {point.fpr:.2%}, but a small share of a crowd outnumbers a "
        "large share of a handful.",
    )


lesson.text("""
    ## Which curve?

    One last case: {payments.shape[0]:,} simulated card payments, of which {fraud.prevalence:.1%}
    are fraud. Both plots show the same model at the same threshold.
""")
lesson.code("""
    payments = it.datasets.transactions(100_000)
    fraud = it.Sweep("label", "score", data=payments, pos_label="fraud")
    bank = it.ThresholdState(fraud, threshold=0.01)
    it.Board(bank, it.CurvePlot(bank, "roc"), it.CurvePlot(bank, "pr"))
""")


@lesson.ask("Explain")
def which_curve() -> Exercise:
    return Exercise.choice(
        "The fraud team asks: “How many of the alerts that we open will be a waste of time?” "
        "Which do you show them?",
        "The PR curve",
        {
            "The ROC curve": "Its FPR is out of all honest payments. They ask about alerts.",
            "The accuracy": "Flagging nothing would have a splendid accuracy here.",
            "The PR curve": "",
        },
        explanation="Precision is out of the alerts, which is what the team sees.",
    )


lesson.text("""
    ## In your own words

    Two hospitals use the same test and report very different AP. Is one of them using it badly?

    <details><summary>Compare your answer</summary>

    Not necessarily: their prevalence may differ. Use ROC to compare across populations, because it
    ignores how common the positives are. Use PR to see what the alarms will be like in one
    population, and always quote the prevalence with it.

    </details>
""")
