// Plays the data of report/replay/page.py and timeline.py. It needs board.js and curves.js.
// Seats count from 0, and -1 is nobody. A number in place of a text is its index in `texts`.

/**
 * @typedef {[alive: boolean, position: number, cash: number, army: number, portfolio: number,
 *   stoxx: number[], leaderCards: number[], generalCards: number[], hasLoan: boolean,
 *   turnsToMiss: number]} Holdings
 * @typedef {[owner: number, corpz: number, active: boolean, fee: number]} Holder
 * @typedef {{basis: number, answers: [words: number, lag: number, isPlayed: number][], others: number}} Weighed
 * @typedef {(number | null)[]} Dice Null is a win card.
 * @typedef {{seat: number, text: number, dice?: Dice, defence_dice?: Dice, weighed?: Weighed}} StoryLine
 */

/**
 * @typedef {object} GameTurn The first is the deal.
 * @property {number} round
 * @property {number} mover
 * @property {number} headline
 * @property {number} visited Where the move ended, or -1.
 * @property {StoryLine[]} story
 * @property {number[]} places The fields that it is about.
 * @property {Record<number, Holdings>} players Only those that changed.
 * @property {Record<number, Holder>} fields Only those that changed.
 * @property {number} pot
 * @property {number[]} chances Empty without a model.
 */

/**
 * @typedef {object} WatchedGame
 * @property {GameTurn[]} turns
 * @property {string[]} texts
 * @property {BoardView} board
 * @property {{name: string, bot: string}[]} seats
 * @property {number[]} winners
 * @property {{step: number, swing: string, text: string}[]} points
 * @property {string[]} stoxx
 * @property {number} wild The number of a wild or win card.
 * @property {boolean} has_pot
 * @property {Record<string, string>} labels
 */

(() => {
  /** @param {string} id */
  const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @param {string} id */
  const input = (id) => /** @type {HTMLInputElement} */ (part(id));

  /** @type {WatchedGame} */
  const game = JSON.parse(part("game").textContent ?? "");
  const { turns, texts, labels } = game;
  const lastStep = turns.length - 1;
  const hasChances = turns[0].chances.length > 0;
  const players = unfolded(turns.map((turn) => turn.players));
  const holders = unfolded(turns.map((turn) => turn.fields));
  const numbers = new Intl.NumberFormat(document.documentElement.lang);
  const shares = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;

  let step = 0;
  /** @type {number | undefined} */
  let timer;
  /** @type {BoardField | null} */
  let selected = null;
  /** @type {(step: number) => void} */
  let moveCursor;

  /**
   * From each step's changes to each step's whole list.
   * @template T
   * @param {Record<number, T>[]} changes
   */
  function unfolded(changes) {
    /** @type {T[]} */
    let latest = [];
    return changes.map((changed) => (latest = Object.assign([...latest], changed)));
  }

  /**
   * @param {string} tag
   * @param {string} className
   * @param {(Node | string)[]} children Strings stay text.
   */
  function make(tag, className, ...children) {
    const element = document.createElement(tag);
    if (className) element.className = className;
    element.append(...children);
    return element;
  }

  /**
   * @param {string} key
   * @param {Record<string, string | number>} values
   */
  function say(key, values) {
    return labels[key].replace(/\{(\w+)\}/g, (_, name) => {
      const value = values[name];
      return typeof value === "number" ? numbers.format(value) : value;
    });
  }

  /** @param {number} amount */
  const money = (amount) => `${numbers.format(amount).replace("-", "−")}b`;
  /** @param {string} text */
  const spoken = (text) => make("span", "spoken", text);

  /**
   * @param {"leader" | "owner"} kind
   * @param {number} seat
   */
  function token(kind, seat) {
    const element = make("span", `${kind} seat-${seat}`, String(seat + 1));
    element.setAttribute("aria-hidden", "true");
    return element;
  }

  // The board

  /** @param {DrawnField} drawn */
  function showField({ field, element, badges }) {
    const [owner, corpz, active, fee] = holders[step][field.position];
    element.className = owner < 0 ? "board-field" : `board-field owned seat-${owner}`;
    element.classList.toggle("bankrupt", owner >= 0 && !active);
    element.classList.toggle("in-play", step > 0 && turns[step].places.includes(field.position));
    badges.replaceChildren();
    if (owner < 0) return;
    badges.append(token("owner", owner), spoken(say("owned_by", { player: game.seats[owner].name })));
    if (!active) {
      badges.append(make("span", "fee", labels.bankrupt));
      return;
    }
    if (field.kind === "city") {
      const slots = field.stoxx.map((_, slot) => make("i", slot < corpz ? "filled" : ""));
      badges.append(make("span", "garrison", ...slots), spoken(`${corpz} Corpz`));
    }
    if (field.kind !== "influence") badges.append(make("span", "fee", money(fee)));
  }

  /** @param {boolean} glides */
  function showLeaders(glides) {
    const from = glides ? leaders.map((leader) => leader.getBoundingClientRect()) : [];
    for (const [seat, [alive, position]] of players[step].entries()) {
      if (alive) stands[position].append(leaders[seat]);
      else leaders[seat].remove();
      leaders[seat].classList.toggle("moving", seat === turns[step].mover);
    }
    for (const [seat, old] of from.entries()) {
      const now = leaders[seat].getBoundingClientRect();
      if (old.width === 0 || now.width === 0 || (old.x === now.x && old.y === now.y)) continue;
      const translate = [`${old.x - now.x}px ${old.y - now.y}px`, "0 0"];
      leaders[seat].animate({ translate }, { duration: 350, easing: "ease-in-out" });
    }
  }

  function showSelected() {
    const card = part("field");
    card.hidden = selected === null;
    if (selected === null) return;
    const { name, region, kind_name, price, mortgage, border, fees, stoxx, effect, position } = selected;
    const [owner, corpz, active, fee] = holders[step][position];
    const facts = [say("position", { position }), region || kind_name, effect];
    if (price !== null) facts.push(say("price", { price: money(price), mortgage: money(mortgage ?? 0) }));
    if (border !== null) facts.push(say("border", { border }));
    const state = owner < 0 ? [labels.for_sale] : [say("owned_by", { player: game.seats[owner].name })];
    if (owner >= 0 && !active) state.push(labels.bankrupt);
    if (fee > 0) state.push(say("fee_now", { fee: money(fee) }));
    card.replaceChildren(make("h2", "", name), make("p", "", facts.filter(Boolean).join(" · ")));
    if (price !== null) card.append(make("p", "state", state.join(" · ")));
    const isCity = border !== null;
    const rungs = fees.map((each, size) => {
      const count = isCity ? `${size} Corpz` : `${size + 1} × ${kind_name}`;
      const isNow = isCity && active && size === corpz;
      const shown = make("small", "", stoxx[size - 1] ?? "");
      return make("li", isNow ? "now" : "", make("small", "", count), money(each), shown);
    });
    if (rungs.length > 0) card.append(make("ol", "ladder", ...rungs));
  }

  // The players

  /** @param {number} seat */
  function chanceOf(seat) {
    if (!hasChances || !players[step][seat][0]) return "–";
    const chance = turns[step].chances[seat];
    if (step < lastStep && chance < 0.005) return `<${shares.format(0.01)}`;
    return step < lastStep && chance >= 0.995 ? `>${shares.format(0.99)}` : shares.format(chance);
  }

  /**
   * @param {number} seat
   * @param {2 | 3} column Of the holdings.
   * @param {(value: number) => string} format
   */
  function withChange(seat, column, format) {
    const now = players[step][seat][column];
    const change = now - players[Math.max(step - 1, 0)][seat][column];
    const sign = change > 0 ? "+" : "−";
    return [format(now), make("small", "difference", change ? sign + numbers.format(Math.abs(change)) : "")];
  }

  /** @param {Holdings} holdings */
  function pieces([alive, , , , , stoxx, leaderCards, generalCards, hasLoan, turnsToMiss]) {
    if (!alive) return [labels.out];
    /** @type {(cards: number[], wild: string) => string} */
    const faces = (cards, wild) => cards.map((face) => (face === game.wild ? wild : face)).join(" ");
    return [
      turnsToMiss > 0 ? labels.in_crisis : "",
      hasLoan ? labels.has_loan : "",
      leaderCards.length > 0 ? `Leader ${faces(leaderCards, "wild")}` : "",
      generalCards.length > 0 ? `General ${faces(generalCards, "win")}` : "",
      stoxx.flatMap((count, type) => (count > 0 ? [`${count} ${game.stoxx[type]}`] : [])).join(", "),
    ].filter(Boolean);
  }

  /**
   * @param {Holdings} holdings
   * @param {number} seat
   */
  function playerRows(holdings, seat) {
    const [alive, , , , portfolio] = holdings;
    const { name, bot } = game.seats[seat];
    const wins = step === lastStep && game.winners.includes(seat);
    const who = make("th", "", token("leader", seat), make("b", "", name), " ", make("small", "", bot));
    Object.assign(who, { scope: "row", title: bot });
    const cells = [
      [make("b", "", wins ? labels.wins : chanceOf(seat))],
      withChange(seat, 2, money),
      withChange(seat, 3, numbers.format),
      [String(holders[step].filter(([owner]) => owner === seat).length)],
      [money(portfolio)],
    ].map((children) => make("td", "number", ...children));
    const held = pieces(holdings).join(" · ");
    const hand = Object.assign(make("td", "hand", held), { colSpan: 6, title: held });
    const rows = make("tbody", `seat-${seat}`, make("tr", "", who, ...cells), make("tr", "", hand));
    rows.classList.toggle("out", !alive);
    rows.classList.toggle("moving", seat === turns[step].mover);
    return rows;
  }

  // The turn

  /**
   * @param {Dice} dice
   * @param {string} side
   */
  const diceRow = (dice, side) => dice.map((die) => make("span", `die ${side}`, String(die ?? "win")));

  /** @param {StoryLine} line */
  function storyItem({ seat, text, dice, defence_dice, weighed }) {
    const mark = seat < 0 ? make("span", "") : token("leader", seat);
    if (!weighed) {
      const thrown = make("span", "dice", ...diceRow(dice ?? [], defence_dice ? "attack" : ""));
      if (defence_dice) thrown.append(":", ...diceRow(defence_dice, ""));
      thrown.setAttribute("aria-hidden", "true");
      return make("li", "told", mark, make("p", "", thrown, texts[text]));
    }
    const answers = weighed.answers.map(([words, lag, isPlayed]) => {
      const answer = make("span", "", texts[words], isPlayed ? spoken(` (${labels.played})`) : "");
      return make("li", isPlayed ? "played" : "", answer, make("span", "lag", texts[lag]));
    });
    const more = weighed.others > 0 ? [say("others", { count: weighed.others })] : [];
    const basis = make("small", "", [...more, texts[weighed.basis]].join(" · "));
    const question = make("p", "", spoken(`${game.seats[seat].name}: `), texts[text]);
    return make("li", "weighed", mark, make("div", "", question, make("ul", "", ...answers), basis));
  }

  /** @param {number} at */
  function titleOf(at) {
    const { round, mover } = turns[at];
    return at === 0 ? labels.deal : say("turn", { round, player: game.seats[mover].name });
  }

  /**
   * @param {string} round
   * @param {number} at
   */
  function withPlace(round, at) {
    const field = game.board.fields[turns[at].visited];
    return field ? `${round} · ${field.name}` : round;
  }

  /** @param {number} wanted */
  function show(wanted) {
    const before = step;
    step = Math.min(Math.max(wanted, 0), lastStep);
    const turn = turns[step];
    const table = /** @type {HTMLTableElement} */ (part("players"));
    board.fields.forEach(showField);
    table.replaceChildren(table.tHead ?? "", ...players[step].map(playerRows));
    const round = step ? say("round_of", { round: turn.round, rounds: turns[lastStep].round }) : labels.deal;
    part("round").textContent = withPlace(round, step);
    part("pot").textContent = game.has_pot ? say("pot", { amount: money(turn.pot) }) : "";
    part("headline").textContent = step ? texts[turn.headline] : labels.invitation;
    part("turn-title").textContent = titleOf(step);
    part("story").replaceChildren(...turn.story.map(storyItem));
    part("story").scrollTop = 0;
    input("scrubber").value = String(step);
    part("scrubber").setAttribute("aria-valuetext", `${titleOf(step)}. ${texts[turn.headline]}`);
    for (const [index, button] of pointButtons.entries()) {
      button.setAttribute("aria-current", String(game.points[index].step === step));
    }
    moveCursor(step);
    showSelected();
    showLeaders(!isCalm && Math.abs(step - before) === 1 && !(timer && pace() < 400));
  }

  // The timeline

  const pace = () => Number(input("speed").value);

  /** @param {boolean} isOn */
  function setPlaying(isOn) {
    clearTimeout(timer);
    timer = isOn ? setTimeout(playOn, pace()) : undefined;
    part("play").textContent = isOn ? labels.pause : labels.play;
    // A screen reader could not keep up with the play.
    part("now").setAttribute("aria-live", isOn ? "off" : "polite");
  }

  function playOn() {
    show(step < lastStep ? step + 1 : 0);
    setPlaying(step < lastStep);
  }

  const togglePlay = () => (timer ? setPlaying(false) : playOn());

  /** @param {number} wanted */
  function goTo(wanted) {
    setPlaying(false);
    show(wanted);
  }

  /** @param {number} index */
  const letter = (index) => String.fromCharCode(65 + index);

  function showCurves() {
    const byChance = input("by-chance").checked;
    const values = byChance ? turns.map((turn) => turn.chances) : players.map((all) => all.map((each) => each[4]));
    const most = values.reduce((highest, all) => Math.max(highest, ...all), 10);
    const unit = 2 * 10 ** Math.floor(Math.log10(most / 4));
    const curves = {
      values,
      ends: game.seats.map((_, seat) => players.findIndex((all) => !all[seat][0])),
      top: byChance ? 1 : Math.ceil(most / unit) * unit,
      format: byChance ? shares.format : new Intl.NumberFormat(numbers.resolvedOptions().locale, { notation: "compact" }).format,
      rounds: turns.map((turn) => turn.round),
      roundLabel: labels.round,
      points: game.points.map(({ step: at, text }, index) => ({ step: at, name: letter(index), label: text })),
    };
    moveCursor = drawCurves(part("curves"), curves, goTo);
    moveCursor(step);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const isTaken = event.defaultPrevented || target.matches("select, [type=radio], [type=range]");
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") choose(null);
    else if (event.key === " " && !target.matches("button, select, [type=radio], [type=checkbox]")) togglePlay();
    else if (event.key === "ArrowRight" && !isTaken) goTo(step + 1);
    else if (event.key === "ArrowLeft" && !isTaken) goTo(step - 1);
    else return;
    event.preventDefault();
  }

  /** @param {BoardField | null} field Choosing the same one again closes its card. */
  function choose(field) {
    selected = field === selected ? null : field;
    board.select(selected?.position ?? null);
    showSelected();
  }

  const board = drawBoard(part("board"), game.board, choose);
  const stands = board.fields.map(({ element }) => element.appendChild(make("span", "stand")));
  const leaders = game.seats.map(({ name }, seat) =>
    make("span", "figure", token("leader", seat), spoken(say("leader_of", { player: name }))),
  );
  const pointButtons = game.points.map(({ step: at, swing, text }, index) => {
    const when = make("b", "", `${withPlace(`${labels.round} ${numbers.format(turns[at].round)}`, at)}. `);
    const words = make("span", "", when, text, make("small", "", swing));
    const button = make("button", "", make("span", "point", letter(index)), words);
    return Object.assign(button, { type: "button", onclick: () => goTo(at) });
  });
  board.centre.append(part("centre"));
  part("centre").hidden = false;
  part("points").append(...pointButtons.map((button) => make("li", "", button)));
  part("no-points").hidden = game.points.length > 0;
  part("turning").hidden = input("by-chance").disabled = !hasChances;
  input("by-portfolio").checked = !hasChances;
  input("scrubber").max = String(lastStep);

  part("scrubber").addEventListener("input", () => goTo(Number(input("scrubber").value)));
  part("first").addEventListener("click", () => goTo(0));
  part("back").addEventListener("click", () => goTo(step - 1));
  part("play").addEventListener("click", togglePlay);
  part("next").addEventListener("click", () => goTo(step + 1));
  part("last").addEventListener("click", () => goTo(lastStep));
  part("measures").addEventListener("change", showCurves);
  document.addEventListener("keydown", onKey);
  showCurves();
  goTo(0);
})();
