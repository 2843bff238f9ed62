"""Lesson 4."""

from ...engine.cost import Cost
from ...state import ThresholdState
from ..exercise import Exercise
from ..lesson import Lesson

lesson = Lesson(
    __name__,
    "Which error is worse?",
    question="Two teams have equally good models. Why do they want opposite thresholds?",
    aims=[
        "Say which class is positive, and from that which error hurts.",
        "Turn a requirement into a limit on one metric and a goal for another.",
        "Choose a threshold from the cost of each error.",
    ],
    misconceptions=[
        "Misses are always the dangerous error. It depends on what was named positive.",
        "The data determines the best threshold. It also takes a judgement about harm.",
        "Fewest errors means lowest cost. That holds only when both errors cost the same.",
    ],
    credit="Data: German Credit (Hofmann, UCI Machine Learning Repository, CC BY 4.0).",
)

lesson.text("""
    ## Catch every crime

    A model scores clips from a security camera. A guard watches each flagged clip, and nobody ever
    sees the others. **Positive is "crime".** Here are {clips.shape[0]} simulated clips, of which
    {crime.n_positives} show one.
""")
lesson.code("""
    scenes = ("innocent", "crime")
    clips = it.simulate(80, separation=2, prevalence=0.25, labels=scenes, random_state=1)
    crime = it.Sweep("label", "score", data=clips.round(2), pos_label="crime")
    camera = it.ThresholdState(crime, threshold=0.5)
    it.Board(camera, it.ConfusionMatrix(camera))
""")


@lesson.ask("Try")
def every_crime(camera: ThresholdState) -> Exercise:
    point = camera.sweep.best("fp", at_most={"fn": 0})
    return Exercise.drag(
        "A false alarm costs the guard a minute. A miss lets a crime go unseen. Catch every crime, "
        "with as few false alarms as you can.",
        camera,
        "fp",
        at_most={"fn": 0},
        explanation=f"The guard now watches {point.fp} innocent clips, and precision is down to "
        f"{point.precision:.0%}. When misses hurt, we lower the threshold and pay in false alarms.",
    )


lesson.text("""
    ## Show only safe videos

    A children's app scores videos, and shows only those above its threshold. **Positive is
    "safe".** So to be flagged is now to be approved.
""")


@lesson.ask("Predict")
def which_hurts() -> Exercise:
    return Exercise.choice(
        "A child is shown a frightening video. Which outcome is that?",
        "A false positive",
        {
            "A false negative": "It feels like a miss. But positive means safe here. What did "
            "the model call this video?",
            "A false positive": "",
            "A true positive": "The model said safe. Was it right?",
            "A true negative": "That is an unsafe video that was kept out.",
        },
        explanation="The model said positive, and that was false. A false negative merely hides "
        "one harmless cartoon. The names of the errors follow from which class you call positive.",
    )


lesson.text("""
    Here are {videos.shape[0]} simulated videos. Children see those to the right of the threshold.
    The ones marked "passed" are passed over.
""")
lesson.code("""
    ratings = ("unsafe", "safe")
    videos = it.simulate(80, separation=2, prevalence=0.6, labels=ratings, random_state=3)
    safe = it.Sweep("label", "score", data=videos.round(2), pos_label="safe")
    app = it.ThresholdState(safe, threshold=0.5)
    it.Board(app, it.ConfusionMatrix(app))
""")


@lesson.ask("Try")
def only_safe(app: ThresholdState) -> Exercise:
    point = app.sweep.best("tp", at_most={"fp": 0})
    return Exercise.drag(
        "Approve as many safe videos as you can, and no unsafe one.",
        app,
        "tp",
        at_most={"fp": 0},
        explanation=f"This time the threshold went up, and {point.fn} safe videos are lost. Both "
        "tasks had one shape: set a limit on the error that hurts, then do your best on the other.",
    )


lesson.text("""
    "No errors of this kind" holds only for the cases that we have. The next video may fool the
    model, so a real app would leave a margin.

    ## Put a price on each error

    Often neither error is unthinkable, and one just costs more. These are {loans.shape[0]:,} real
    loans, each scored for the risk that it goes bad. **Positive is "bad"**, and a flagged
    applicant is refused. The data's authors give these prices:

    - Refusing a good customer, a false positive, costs {prices.prices[fp]:g}.
    - Lending to a bad one, a false negative, costs {prices.prices[fn]:g}.
""")
lesson.code("""
    loans = it.datasets.credit()
    risk = it.Sweep("label", "logistic", data=loans, pos_label="bad", name="risk")
    prices = it.Cost(fp=1, fn=5)
    bank = it.ThresholdState(risk, threshold=0.5, cost=prices)
""")


@lesson.ask("Try")
def add_up(bank: ThresholdState, prices: Cost) -> Exercise:
    point = bank.sweep.best("accuracy")
    swapped = Cost(fp=prices.prices["fn"], fn=prices.prices["fp"])
    return Exercise(
        f"The threshold with the best accuracy gives {point.fp} false positives and {point.fn} "
        "false negatives. What do they cost together?",
        prices(point),
        mistakes={
            point.fp + point.fn: "That counts the errors. Now weigh each by its price.",
            swapped(point): "The prices are the other way round: a bad loan is the costly one.",
        },
        hint=f"The cost is {prices.formula}.",
        explanation="Remember that figure, and see how far you can beat it below.",
    )


lesson.code("""
    bill = it.MetricTable(bank, ["fp", "fn", "cost"], intervals=False)
    it.Board(bank, it.Assumptions(bank), bill, it.MetricPlot(bank, "cost"))
""")


@lesson.ask("Try")
def cheapest(bank: ThresholdState, prices: Cost) -> Exercise:
    return Exercise.drag(
        "Drag to the bottom of the cost curve. Near enough will do.",
        bank,
        "cost",
        tolerance=0.05 * prices(bank.sweep.best(prices)),
        explanation="You make more errors than at the best accuracy, and lose less. The valley is "
        "flat, so the exact spot matters far less than getting the prices right.",
    )


@lesson.ask("Predict")
def other_prices(bank: ThresholdState, prices: Cost) -> Exercise:
    swapped = Cost(fp=prices.prices["fn"], fn=prices.prices["fp"])
    rises = bank.sweep.best(swapped).threshold > bank.sweep.best(prices).threshold
    return Exercise.choice(
        "Swap the prices, so that refusing a good customer is the costly error. Where does the "
        "cheapest threshold go? Answer, then try it under “Costs and prevalence” above.",
        "Up" if rises else "Down",
        {
            "Up": "",
            "Down": "A lower threshold refuses more people. Is that what the bank wants now?",
            "Nowhere": "The model is the same, but what its errors cost is not.",
        },
        explanation="The threshold moves to make the costly error rare.",
    )


lesson.text("""
    ## In your own words

    The camera's flag now sends the police to someone's door, with no guard in between. Do you keep
    your threshold?

    <details><summary>Compare your answer</summary>

    No. The model is unchanged, but a false alarm now does real harm to an innocent person. A
    threshold belongs to the action that it triggers. Data shows which trades are on offer; people
    must decide which one is acceptable, and for whom.

    </details>
""")
