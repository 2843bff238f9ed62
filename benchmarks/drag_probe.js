// Drags a control once a frame, and records what a reader would see change.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const nextFrame = () => new Promise(requestAnimationFrame);
  const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

  /** The counts, and the operating points: ours, bqplot's marks or matplotlib's picture. */
  const seen = () => [
    all("[data-cell], .counts, .jupyter-widgets pre")
      .map((element) => element.textContent)
      .join(),
    all("[data-point]")
      .map(({ parentNode: pin }) => pin.getAttribute("x") + pin.getAttribute("y"))
      .concat(all(".object_grp").map((mark) => mark.getAttribute("transform")))
      .concat(all(".jupyter-widgets img").map((picture) => picture.src.length))
      .join(),
  ];
  const bothChanged = (now, before) => now.every((text, i) => text && text !== before[i]);

  /** Press on the slider's handle, or on a plot, to move along a line that follows its curve. */
  function grab(plot) {
    const target = document.querySelector(
      plot ? `[data-plot=${plot.name}] .it-surface` : ".noUi-handle",
    );
    const own = target.getBoundingClientRect();
    const area = plot ? own : document.querySelector(".noUi-base").getBoundingClientRect();
    const kind = plot ? "pointer" : "mouse";
    const fire = (type, clientX, clientY) => {
      const options = { bubbles: true, cancelable: true, clientX, clientY, buttons: 1 };
      target.dispatchEvent(new (plot ? PointerEvent : MouseEvent)(kind + type, options));
    };
    fire("down", own.x + own.width / 2, own.y + own.height / 2);
    return {
      to(place) {
        const [x, y] = plot?.from.map((end, i) => end + place * (plot.to[i] - end)) ?? [place, 0.5];
        fire("move", area.x + x * area.width, area.bottom - y * area.height);
      },
      drop: () => fire("up", 0, 0),
    };
  }

  /** Median milliseconds from one move until the counts and the points are laid out anew. */
  async function latency(plot, moves, patience) {
    const drag = grab(plot);
    const times = [];
    for (let move = 0; move < moves; move++) {
      await sleep(150);
      await nextFrame();
      const before = seen();
      const time = await new Promise((resolve) => {
        const finish = (value) => {
          watcher.disconnect();
          resolve(value);
        };
        const watcher = new MutationObserver(() => {
          if (!bothChanged(seen(), before)) return;
          document.body.getBoundingClientRect();
          finish(performance.now() - start);
        });
        const changes = { subtree: true, childList: true, attributes: true, characterData: true };
        watcher.observe(document.body, changes);
        setTimeout(() => finish(Number.POSITIVE_INFINITY), patience);
        const start = performance.now();
        drag.to(0.25 + 0.5 * ((move * 0.382) % 1));
      });
      times.push(time);
    }
    drag.drop();
    return median(times);
  }

  /** Frames a second with new counts and points, and how often the handle went backwards. */
  async function rate(plot, ms) {
    const drag = grab(plot);
    const handle = () => document.querySelector(".noUi-handle").getAttribute("aria-valuenow");
    drag.to(0.2);
    await sleep(600);
    let [before, place, updates, jumps] = [seen(), Number(handle()), 0, 0];
    const start = await nextFrame();
    for (let now = start; now - start < ms; now = await nextFrame()) {
      const current = seen();
      if (bothChanged(current, before)) [before, updates] = [current, updates + 1];
      jumps += !plot && Number(handle()) < place;
      place = Number(handle());
      drag.to(0.2 + (0.6 * (now - start + 17)) / ms);
    }
    drag.drop();
    return { updates: (1000 * updates) / ms, jumps };
  }

  window.dragProbe = { latency, rate };
})();
