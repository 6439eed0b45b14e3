// A curve for each player over a game's turns, with a cursor and the turning points.

/**
 * @typedef {object} Curves
 * @property {number[][]} values By step and seat.
 * @property {number[]} ends By seat: the step at which the player went out, or -1.
 * @property {number} top The axis' end. It starts at 0.
 * @property {(value: number) => string} format
 * @property {number[]} rounds By step.
 * @property {string} roundLabel
 * @property {{step: number, name: string, label: string}[]} points
 */

/**
 * Replaces what `host` holds.
 * @param {HTMLElement} host
 * @param {Curves} curves
 * @param {(step: number) => void} goTo
 * @returns {(step: number) => void} Moves the cursor.
 */
function drawCurves(host, { values, ends, top, format, rounds, roundLabel, points }, goTo) {
  const MOST_VERTICES = 400;
  const last = Math.max(values.length - 1, 1);
  /** @param {number} step */
  const across = (step) => (100 * step) / last;
  /** @param {number} value */
  const down = (value) => 100 * (1 - Math.max(value, 0) / top);
  /** @type {(seat: number, step: number) => boolean} */
  const isIn = (seat, step) => ends[seat] < 0 || step <= ends[seat];

  /**
   * @param {Element} parent
   * @param {string} className
   * @param {string} text
   * @param {{left?: number, top?: number}} place In percent.
   * @param {string} [tag]
   */
  function add(parent, className, text, place, tag = "span") {
    const child = parent.appendChild(document.createElement(tag));
    Object.assign(child, { className, textContent: text });
    for (const [side, share] of Object.entries(place)) child.style.setProperty(side, `${share}%`);
    return child;
  }

  function drawAxes() {
    for (const value of [0, top / 2, top]) add(add(plot, "level", "", { top: down(value) }), "", format(value), {});
    const most = rounds[rounds.length - 1];
    const every = [1, 2, 5, 10, 20, 50, 100, 200].find((each) => most / each <= 7) ?? 500;
    add(plot, "tick first", roundLabel, { left: 0 });
    for (let round = every; round <= most; round += every) {
      const left = across(rounds.indexOf(round));
      if (left > 5) add(plot, "tick", round.toLocaleString(document.documentElement.lang), { left });
    }
  }

  /** A long game is thinned out, but keeps both ends of each turning point. */
  function drawLines() {
    const stride = Math.ceil(values.length / MOST_VERTICES);
    const kept = new Set([last, ...ends, ...points.flatMap(({ step }) => [step - 1, step])]);
    const steps = [...values.keys()].filter((step) => step % stride === 0 || kept.has(step));
    const svg = plot.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
    svg.setAttribute("viewBox", "0 0 100 100");
    svg.setAttribute("preserveAspectRatio", "none");
    for (const seat of values[0].keys()) {
      const line = svg.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "polyline"));
      line.setAttribute("class", `seat-${seat}`);
      const own = steps.filter((step) => isIn(seat, step));
      line.setAttribute("points", own.map((step) => `${across(step)},${down(values[step][seat])}`).join(" "));
    }
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    const box = plot.getBoundingClientRect();
    goTo(Math.round((last * (event.clientX - box.left)) / box.width));
  }

  host.replaceChildren();
  const plot = add(host, "plot", "", {}, "div");
  plot.setAttribute("aria-hidden", "true");
  drawAxes();
  for (const { step, name, label } of points) {
    add(plot, "moment", "", { left: across(step) });
    const mark = add(host, "point", name, { left: across(step) }, "button");
    // The list of turning points offers the same to the keyboard.
    Object.assign(mark, { type: "button", title: label, tabIndex: -1, onclick: () => goTo(step) });
  }
  drawLines();
  const cursor = add(plot, "cursor", "", {});
  const riders = values[0].map((_, seat) => add(cursor, `leader seat-${seat}`, String(seat + 1), {}));
  plot.addEventListener("pointerdown", (event) => {
    plot.setPointerCapture(event.pointerId);
    follow(event);
  });
  plot.addEventListener("pointermove", (event) => plot.hasPointerCapture(event.pointerId) && follow(event));

  return (step) => {
    const heights = values[step].map(down);
    cursor.style.left = `${across(step)}%`;
    for (const [seat, rider] of riders.entries()) {
      // Those at about the same height stand side by side, towards the middle.
      const beside = heights.filter((at, other) => other < seat && isIn(other, step) && Math.abs(at - heights[seat]) < 9).length;
      rider.hidden = !isIn(seat, step);
      rider.style.top = `${heights[seat]}%`;
      rider.style.left = `${beside * (step > last / 2 ? -1 : 1)}rem`;
    }
  };
}

globalThis.drawCurves = drawCurves;
