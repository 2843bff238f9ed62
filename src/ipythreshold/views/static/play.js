import { button, fill, setText } from "./dom.js";
import { defineView } from "./view.js";

defineView("play", (view) => {
  const { hub } = view;
  let seconds = 1;
  let frame = 0;
  /** The stop that this button last moved to. Any other means that someone has taken over. */
  let reached = -1;
  const toggle = button("", () => (frame ? pause() : play()), { class: "it-button it-primary" });
  fill(view.body, toggle);
  view.signal.addEventListener("abort", () => cancelAnimationFrame(frame));

  /**
   * Stops counted from the one that flags nothing, and back.
   * @param {number} stop
   */
  const fromStrictest = (stop) => (hub.stops.lowerIsPositive ? stop : hub.stops.last - stop);

  function play() {
    const { last } = hub.stops;
    const done = reached >= 0 && fromStrictest(reached) < last ? fromStrictest(reached) : 0;
    const start = performance.now();
    const advance = () => {
      const steps = done + Math.floor(((performance.now() - start) / 1000 / seconds) * last);
      reached = fromStrictest(Math.min(steps, last));
      frame = requestAnimationFrame(advance);
      hub.isTracing = steps < last;
      hub.moveTo(reached, view);
      if (steps >= last) pause();
    };
    advance();
    hub.draw();
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = 0;
    hub.report();
    hub.draw();
  }

  return {
    /** @param {{seconds: number}} spec */
    update(spec) {
      seconds = spec.seconds;
    },
    draw() {
      if (reached >= 0 && hub.index !== reached) {
        reached = -1;
        hub.isTracing = false;
        pause();
      }
      setText(toggle, frame ? "Pause" : "Play");
    },
  };
});
