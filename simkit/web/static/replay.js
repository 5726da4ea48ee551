// Moving through a finished game, by whole turns or by single steps.

function showReplay(game, startAtEnd = false) {
  const ends = [0, ...game.turns.map(turn => turn.end)];
  const lastStep = ends.at(-1);
  let step = 0, costlyMove = null, isByStep = false, chart = game.charts[0];
  const turnsBegun = () => ends.findIndex(end => end >= step);

  function show() {
    const turn = game.turns[turnsBegun() - 1];
    const before = !turn ? 0 : isByStep ? step - 1 : turn.start;
    if (costlyMove) showPosition(game, step, step, game.turns.find(each => each.end > step).seat, markMove);
    else showPosition(game, step, before, turn?.seat);
    const seats = part("seats"), active = seats.querySelector(".active");
    if (active) seats.scrollTop = active.offsetTop - seats.offsetTop;
    part("told").replaceChildren(costlyMove ? drawCostlyMove(costlyMove)
      : turn ? drawTurn(game, turn, isByStep ? step - turn.start : undefined)
      : make("div", "", make("h2", "", "Set-up"), make("p", "", `${game.result[0]} Go through the ` +
        "game with the buttons or the arrow keys, or pick a turning point. What a turn has " +
        "changed is marked in yellow, with a heavy outline.")));
    part("chart").replaceChildren(...drawChart(game, chart, turnsBegun(), goToTurn));
    part("slider").value = turnsBegun();
    [...part("tabs").children].forEach((tab, index) => (tab.ariaPressed = game.charts[index] === chart));
    for (const id of ["first", "turn-back", "step-back"]) part(id).ariaDisabled = step === 0;
    for (const id of ["last", "turn-on", "step-on"]) part(id).ariaDisabled = step === lastStep;
    document.body.classList.toggle("at-start", step === 0 && !costlyMove);
    document.body.classList.toggle("at-end", step === lastStep);
  }

  function markMove(element, target) {
    const kinds = ["chosen", "better"].filter(kind => costlyMove[kind].targets.includes(target));
    element.classList.add(...kinds);
    if (kinds.length && element.matches(".card")) element.append(make("span", "flag", kinds.length > 1 ? "both" : kinds[0]));
    return kinds.length > 0;
  }

  function goToStep(number, byStep = true, move = null) {
    [step, isByStep, costlyMove] = [Math.max(0, Math.min(number, lastStep)), byStep, move];
    show();
  }

  function goToTurn(number) {
    goToStep(ends[Math.max(0, Math.min(number, ends.length - 1))], false);
  }

  const jumpTo = go => () => {
    go();
    scrollTo(0, 0);
    document.querySelector("aside").scrollTo(0, 0);
  };
  const moves = {
    "first": () => goToTurn(0),
    "turn-back": () => goToTurn(turnsBegun() - 1),
    "step-back": () => goToStep(step - 1),
    "step-on": () => goToStep(step + 1),
    "turn-on": () => goToTurn(ends.includes(step) ? turnsBegun() + 1 : turnsBegun()),
    "last": () => goToStep(lastStep, false),
  };
  for (const [id, move] of Object.entries(moves)) part(id).onclick = move;
  document.onkeydown = event => {
    if (event.target === part("slider") || event.altKey || event.ctrlKey || event.metaKey) return;
    const unit = event.shiftKey ? "step" : "turn";
    const id = {ArrowLeft: `${unit}-back`, ArrowRight: `${unit}-on`, Home: "first", End: "last"}[event.key];
    if (!id) return;
    event.preventDefault();
    moves[id]();
  };
  part("slider").max = game.turns.length;
  part("slider").oninput = () => goToTurn(Number(part("slider").value));
  part("tabs").replaceChildren(...game.charts.map(each => button("", () => {
    chart = each;
    show();
  }, each.title)));
  part("reasons").checked = game.showsReasons;
  part("reasons").onchange = () => document.body.classList.toggle("with-reasons", part("reasons").checked);
  part("reasons").onchange();
  part("reasons-switch").hidden = !game.turns.some(turn => turn.steps.some(each => each.why.length));

  const turningPoints = game.turningPoints.map((point, index) => button(
    "moment", jumpTo(() => goToTurn(point.turn + 1)), make("span", "letter", letter(index)),
    make("span", "", make("b", "", `Turn ${game.turns[point.turn].turn}. ${point.change} `), point.cause)));
  part("turning-points").replaceChildren(make("div", "", make("h2", "", "Turning points"),
    turningPoints.length ? turningPoints : make("p", "", "No single turn changed much."),
    game.charts.map(each => each.about && make("p", "small", each.about))));
  part("result").replaceChildren(drawResult(game));
  if (game.costly) {
    // A costly move is shown from the position in which it was chosen.
    const costly = game.costly.moves.map(move => button("moment", jumpTo(() => goToStep(move.step - 1, true, move)),
      make("span", "", make("b", "", `${move.cost} `), move.words)));
    part("costly").replaceChildren(make("div", "", make("h2", "", "The costliest moves"),
      costly.length ? costly : make("p", "", "No move clearly cost anything."),
      make("p", "small", game.costly.about)));
    part("costly").hidden = false;
  }
  showHeading(game);
  for (const id of ["controls", "charts", "turning-points", "result"]) part(id).hidden = false;

  const linked = game.turns.findLastIndex(turn => !turn.isAfter && location.hash === `#turn=${turn.turn}`);
  goToTurn(startAtEnd ? game.turns.length : linked + 1);
}

function drawCostlyMove({cost, chosen, better}) {
  return make("div", "turn", make("h2", "", cost), make("p", "", "This is the position before the move."),
    make("p", "chosen", make("b", "", "Chosen: "), `${chosen.words}.`),
    make("p", "better", make("b", "", "Better: "), `${better.words}.`));
}

function drawResult(game) {
  const [headline, ...more] = game.result;
  const seats = game.standings.map(({seat, score, role, parts}) => make("div", "",
    make("div", "heading", badge(game, seat),
      make("h3", "", game.seats[seat].name, role && `, ${role}`), make("b", "", score)),
    parts.map(([label, points]) => make("div", "part", make("span", "", label), make("span", "", points)))));
  return make("div", "", make("h2", "", headline), more.length > 0 && make("p", "", more.join(" ")),
    make("div", "standings", seats));
}
