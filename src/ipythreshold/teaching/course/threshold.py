"""Lesson 1."""

from ...engine.sweep import Sweep
from ...state import ThresholdState
from ..exercise import Exercise
from ..lesson import Lesson

lesson = Lesson(
    __name__,
    "Thresholds and the confusion matrix",
    question="A spam filter gives every email a score. Where should it draw the line?",
    aims=[
        "Name the four outcomes, and find them in either layout of the matrix.",
        "Work out accuracy, error rate, precision, recall and miss rate from the counts.",
        "Explain why moving the threshold trades one error for the other.",
    ],
    misconceptions=[
        "“Positive” means good. It means the thing looked for.",
        "A false positive is a positive case. The second word is the prediction, not the truth.",
        "Precision and recall are the same. They share a numerator; ask “out of which cases?”",
        "True positives always sit in the same corner. Read the labels of every matrix.",
    ],
)

lesson.text("""
    ## From a score to a decision

    A spam filter never knows that an email is spam. It only gives a **score**: the higher, the
    more suspicious. Someone has to pick a **threshold**. Each email that scores at least that much
    is **flagged** and goes to the spam folder. The rest go to the inbox.

    Here are {emails.shape[0]} simulated emails whose truth we know: {mail.n_positives} are spam
    and {mail.n_negatives} are wanted. Each dot is one email, placed at its score, with wanted mail
    in the top half and spam in the bottom half. The purple slider is the threshold, and everything
    to its right is flagged. **Solid dots are mistakes.** We come to the letters in a moment.
""")
lesson.code("""
    kinds = ("wanted", "spam")
    emails = it.simulate(30, separation=1.8, prevalence=0.4, labels=kinds, random_state=2)
    mail = it.Sweep("label", "score", data=emails.round(2), pos_label="spam")
    line = it.ThresholdState(mail, threshold=0.5)
    it.Board(line)
""")


@lesson.ask("Predict")
def perfect(mail: Sweep) -> Exercise:
    fewest = mail.best("error_rate")
    errors = fewest.fp + fewest.fn
    return Exercise.choice(
        "Look before you drag. Can any threshold sort every one of these emails correctly?",
        "No" if errors else "Yes",
        {"Yes": "Drag the slider and try. Watch the middle, where both kinds mingle.", "No": ""},
        explanation="Some spam scores lower than some wanted mail, so the best line still makes "
        f"{errors} mistakes. A threshold cannot remove mistakes. It chooses which ones you make.",
    )


lesson.text("""
    ## Four outcomes

    The thing we look for is called **positive**, even when it is as unwelcome as spam. Everything
    else is **negative**. So an email ends in one of four ways:

    | The email is | The filter | Outcome | In plain words |
    |---|---|---|---|
    | spam | flags it | true positive (**TP**) | a hit |
    | wanted | flags it | false positive (**FP**) | a false alarm |
    | spam | lets it through | false negative (**FN**) | a miss |
    | wanted | lets it through | true negative (**TN**) | a correct pass |

    Read each name backwards: *positive* or *negative* is what the filter said, and *true* or
    *false* is whether it was right. The **confusion matrix** counts the four. Drag, and watch an
    email leave one cell for another as the threshold passes it.
""")
lesson.code("it.Board(line, it.ConfusionMatrix(line))")


@lesson.ask("Try")
def no_false_alarms(line: ThresholdState) -> Exercise:
    return Exercise.drag(
        "You cannot afford to lose wanted mail. Drag the threshold to catch as much spam as you "
        "can without a single false positive. After a click on the slider, the arrow keys move it "
        "in small steps.",
        line,
        "tp",
        at_most={"fp": 0},
        explanation="Now look at the misses. They are the price of having no false alarms.",
    )


lesson.text("""
    Books disagree on how to lay the matrix out. Above, the rows are the truth. Below, the rows are
    the prediction and the positives come first. The counts are the same, so never trust a corner:
    read the labels.
""")
lesson.code('it.Board(line, it.ConfusionMatrix(line, in_rows="predicted"))')


@lesson.ask("Try")
def misses(line: ThresholdState) -> Exercise:
    return Exercise.read(
        "Put the threshold anywhere. How many spam emails reach the inbox?",
        line,
        "fn",
        explanation="These are the false negatives: actually spam, predicted wanted.",
    )


lesson.text("""
    ## From counts to rates

    A count means little until you ask **out of which cases?** Each answer gives a **metric**.

    | Metric | Out of | What share | Formula |
    |---|---|---|---|
    | **Accuracy** | all emails | is sorted correctly? | (TP + TN) / all |
    | **Error rate** | all emails | is sorted wrongly? | (FP + FN) / all |
    | **Precision** | the flagged emails | is really spam? | TP / (TP + FP) |
    | **Recall** | the spam | is caught? | TP / (TP + FN) |
    | **Miss rate** | the spam | slips through? | FN / (TP + FN) |
""")
lesson.code("""
    by_hand = it.ThresholdState(mail, threshold=0.5)
    it.Board(by_hand, it.ConfusionMatrix(by_hand))
""")


@lesson.ask("Try")
def precision(by_hand: ThresholdState) -> Exercise:
    return Exercise.read(
        "You open the spam folder. Going by the matrix above, what share of it is really spam? "
        "Type a fraction, a decimal or a percentage.",
        by_hand,
        "precision",
        explanation="Precision is how far you can trust a flag.",
    )


@lesson.ask("Predict")
def flag_everything(mail: Sweep) -> Exercise:
    point = mail.at(float("-inf"))
    return Exercise(
        "A lazy filter flags every email, so its recall is perfect. What is its precision?",
        point.precision,
        mistakes={
            1: "That is its recall. Precision also counts the wanted mail that it flags.",
            0: "Some of what it flags is spam, so its precision is above zero.",
            1 - point.precision: "That is the share of the folder that is wanted mail.",
        },
        hint=f"The folder now holds {point.tp} spam emails and {point.fp} wanted ones.",
        explanation="It is simply the share of spam in the mail. Perfect recall is free, which is "
        "why recall is never quoted alone.",
    )


lesson.text("""
    ## The trade

    Now the metrics are worked out for you. **Point at one**: the emails it ignores fade away, and
    those that remain are its "out of". Compare precision with recall in this way.
""")
lesson.code("""
    trade = it.ThresholdState(mail, threshold=0.7)
    metrics = ["precision", "recall", "miss_rate", "accuracy", "error_rate"]
    it.Board(trade, it.MetricTable(trade, metrics, intervals=False))
""")


@lesson.ask("Try")
def best_precision(trade: ThresholdState) -> Exercise:
    floor = 0.9
    return Exercise.drag(
        f"Drag until recall is at least {floor:.0%}, with the best precision you can get.",
        trade,
        "precision",
        at_least={"recall": floor},
        explanation="Precision does not fall smoothly. It drops at each wanted email that you "
        "flag and climbs at each spam, so the first threshold that is allowed need not be best.",
    )


@lesson.ask("Explain")
def never_falls() -> Exercise:
    return Exercise.choice(
        "On any data at all, which of these can never fall when you lower the threshold?",
        "Recall",
        {
            "Accuracy": "Drag to the far left. Each wanted email that you flag costs accuracy.",
            "Precision": "Flagging one more wanted email adds to FP. What does that do?",
            "Recall": "",
            "Miss rate": "A lower threshold catches more spam, so fewer are missed.",
        },
        explanation="A flagged email stays flagged, so TP can only grow, while the amount of spam "
        "stays the same.",
    )


lesson.text("""
    ## In your own words

    A seller promises that a filter "catches all spam". What do you ask next?

    <details><summary>Compare your answer</summary>

    Ask how much wanted mail it flags. Any filter catches all spam if its threshold is low enough.
    There are two kinds of error, so it takes two numbers to describe a threshold.

    </details>
""")
