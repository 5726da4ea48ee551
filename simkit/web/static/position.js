// Drawing a position. Text goes into the page only as text nodes, so a name is never markup.

const MOST_LETTERS_ON_A_NARROW_CARD = 70;

const part = id => document.getElementById(id);

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.flat().filter(child => child || child === 0));
  return element;
}

function makeSvg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function button(className, onClick, ...children) {
  const element = make("button", className, ...children);
  element.onclick = onClick;
  return element;
}

const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const named = (name, copies) => (copies > 1 ? `${name} ×${copies}` : name);

function badge(game, seat) {
  const element = make("span", `badge shape${seat % 4}`, seat + 1);
  element.style.background = game.seats[seat].colour;
  element.ariaHidden = true;
  return element;
}

function showHeading(game) {
  part("title").textContent = game.title;
  part("subtitle").textContent = game.subtitle;
  part("notices").replaceChildren(...game.notices.map(notice => make("p", "", notice)));
}

// Return a frame with its parts in place of their numbers.
function position(game, number) {
  const frame = {...game.frames[number]};
  for (const kind of ["shapes", "tiles", "areas", "facts", "lines"]) {
    frame[kind] = frame[kind].map(index => game.parts[index]);
  }
  return {...frame, key: game.parts[frame.key]};
}

const openPiles = new Set();

// Draw frame number `now`, and mark what differs from frame number `before`. `activate` is given
// each card and tile with its name, and returns true if it has made that clickable.
function showPosition(game, now, before, active, activate = () => false) {
  const since = game.frames.slice(before + 1, now + 1);
  const scene = {
    game, activate, now: position(game, now), before: position(game, before),
    faces: new Map(game.faces),
    left: since.flatMap(frame => frame.left).map(index => game.parts[index]),
    arrows: since.flatMap(frame => frame.arrows),
    // A spore that is spread and paid within one turn marks its tile too.
    steadyTiles: game.frames.slice(before, now + 1).map(frame => frame.tiles)
      .reduce((steady, tiles) => steady.filter(tile => tiles.includes(tile)))
      .map(index => game.parts[index]),
  };
  const scrolled = part("board")?.scrollLeft;
  document.body.classList.toggle("has-board", Boolean(scene.now.box));
  document.body.classList.toggle("crowded", game.seats.length > 2);
  part("middle").replaceChildren(make("div", "", drawBoard(scene), drawFacts(scene, null),
    drawAreas(scene, null), drawLines(scene), scene.now.key && make("p", "small", scene.now.key)));
  const board = part("board");
  if (board) board.scrollLeft = scrolled ?? (board.scrollWidth - board.clientWidth) / 2;
  const seats = [...game.seats.keys()].sort((a, b) => (b === game.you) - (a === game.you));
  part("seats").replaceChildren(...seats.map(seat => drawSeat(scene, seat, seat === active)));
  part("scores").replaceChildren(...seats.map(seat => drawScoreLine(scene, seat, seat === active)));
}

function drawBoard({now, steadyTiles, arrows, activate}) {
  if (!now.box) return null;
  const shapeOf = ([tag, attributes, text]) => makeSvg(tag, Object.fromEntries(attributes), text);
  let [left, top, right, bottom] = now.box;
  const marks = [], targets = [];
  for (const tile of now.tiles) {
    const points = tile.outline.join(" ");
    if (tile.shapes.length && !steadyTiles.includes(tile)) {
      marks.push(makeSvg("polygon", {points, class: "halo"}));
      marks.push(makeSvg("polygon", {points, class: "changed", "data-name": tile.name}));
    }
    const target = makeSvg("polygon", {points, class: tile.shapes.length ? "" : "empty"});
    if (!activate(target, tile.name)) continue;
    targets.push(target);
    for (const [x, y] of tile.outline) {
      [left, top] = [Math.min(left, x - 3), Math.min(top, y - 3)];
      [right, bottom] = [Math.max(right, x + 3), Math.max(bottom, y + 3)];
    }
  }
  // Outlines go over a tile's ground, which is drawn first, but under its pieces.
  const grounds = [...now.shapes, ...now.tiles.flatMap(tile => tile.shapes.slice(0, 1))].map(shapeOf);
  const pieces = now.tiles.flatMap(tile => tile.shapes.slice(1)).map(shapeOf);
  const svg = makeSvg("svg", {
    viewBox: [left, top, right - left, bottom - top].join(" "), "aria-label": "The board",
  }, ...grounds, ...marks, ...targets, makeSvg("g", {"pointer-events": "none"},
    ...arrows.map(drawArrow), ...pieces));
  svg.style.minWidth = `${now.leastWidth}px`;
  const board = make("div", "", svg);
  board.id = "board";
  return board;
}

function drawArrow([[x, y], [tipX, tipY]]) {
  const [dx, dy] = [tipX - x, tipY - y];
  return makeSvg("polygon", {
    class: "arrow", points: "0,-.08 .55,-.08 .55,-.26 1,0 .55,.26 .55,.08 0,.08",
    transform: `matrix(${[dx, dy, -dy, dx, x, y]})`,
  });
}

function drawLines({now, before}) {
  const lines = now.lines.map(line => make("div", before.lines.includes(line) ? "" : "changed", line));
  return lines.length > 0 && make("div", "lines", lines);
}

function drawFacts({now, before}, seat) {
  return make("div", "facts", now.facts.filter(fact => fact.seat === seat).map(fact => {
    const old = before.facts.find(other => other.seat === seat && other.label === fact.label);
    const changed = old?.value !== fact.value;
    return make("span", changed ? "fact changed" : "fact", `${fact.label} `,
      changed && old && [make("s", "", old.value), " "], make("b", "", fact.value));
  }));
}

function drawScore({now, before}, seat) {
  const [score, old] = [now.scores[seat], before.scores[seat]];
  const gain = score === null || old === null ? 0 : score - old;
  const element = make("span", "score",
    gain !== 0 && make("span", "gain", gain > 0 ? `+${gain}` : gain), make("b", "", score ?? "?"),
    make("span", "small", score === 1 ? " point" : " points"));
  if (score === null) element.title = "This score counts cards that you cannot see.";
  return element;
}

function drawSeat(scene, seat, isActive) {
  const {name, player, colour} = scene.game.seats[seat];
  const heading = make("div", "heading", badge(scene.game, seat),
    make("h2", "", `${name} `, make("small", "", player)), drawScore(scene, seat));
  const panel = make("div", isActive ? "seat panel active" : "seat panel",
    heading, drawFacts(scene, seat), drawAreas(scene, seat));
  panel.style.setProperty("--seat", colour);
  return panel;
}

// Where the seats can scroll away, these lines stay in view.
function drawScoreLine(scene, seat, isActive) {
  const hands = scene.now.areas.filter(area => area.seat === seat && area.kind === "hand");
  const cards = hands.flatMap(area => [
    ...area.stacks.map(([name, copies]) => named(name, copies)),
    ...(area.faceDown ? [`${area.faceDown} face down`] : []),
  ]);
  const words = hands.length ? cards.join(", ") || "no cards in hand" : scene.game.seats[seat].player;
  return make("div", isActive ? "active" : "", badge(scene.game, seat), drawScore(scene, seat),
    make("span", "hand", words));
}

function drawAreas(scene, seat) {
  const areas = [...scene.now.areas.entries()].filter(([, area]) => area.seat === seat);
  return make("div", "areas", areas.map(([index, area]) => drawArea(scene, area, index)));
}

const cardsIn = area => (area?.stacks ?? []).flatMap(([name, copies]) => Array(copies).fill(name));

// Return how many copies of each stack are new since `old`, and the names of the cards that left.
// Those in `departed` are known to have left, even if a namesake has taken their place.
function compareAreas(area, old, departed) {
  const left = cardsIn(old);
  const seenToGo = departed.flatMap(name => (left.includes(name) ? left.splice(left.indexOf(name), 1) : []));
  let from = 0; // in a row, the cards that stay keep their order
  const added = area.stacks.map(([name, copies]) => {
    for (let at; name && copies && (at = left.indexOf(name, from)) >= 0; copies--) {
      left.splice(at, 1);
      if (area.kind === "row") from = at;
    }
    return name ? copies : 0;
  });
  left.push(...seenToGo);
  const gone = [...new Set(left)].filter(name => name)
    .map(name => named(name, left.filter(other => other === name).length));
  return [added, gone];
}

function drawArea(scene, area, index) {
  const old = scene.before.areas.find(other => other.seat === area.seat && other.title === area.title);
  const [added, gone] = compareAreas(area, old, scene.left
    .filter(([title, seat]) => title === area.title && seat === area.seat).map(([, , name]) => name));
  const cards = area.stacks.map(([name, copies, label], place) => {
    const card = name ? drawCard(name, scene.faces.get(name)) : make("div", "card space");
    if (copies > 1) card.append(make("span", "copies", `×${copies}`));
    if (added[place]) markAsNew(card, added[place] < copies ? `+${added[place]}` : "new");
    scene.activate(card, `${index}/${place}`);
    return make("div", "place", card, label && make("div", "label", label));
  });
  const size = each => cardsIn(each).length + each.faceDown;
  if (area.kind === "pile") return drawPile(scene, area, index, cards, size(area), old && size(old));
  if (area.faceDown) {
    const back = make("div", "card back", make("b", "", area.faceDown), "face down");
    if (old && area.faceDown > old.faceDown) markAsNew(back, `+${area.faceDown - old.faceDown}`);
    cards.push(make("div", "place", back));
  }
  const note = gone.length > 0 && make("span", "gone", " gone: ", make("s", "", gone.join(", ")));
  return make("div", `area ${area.kind}`, make("h3", "", area.title, !cards.length && ": none", note),
    make("div", "cards", cards));
}

function drawPile(scene, area, index, cards, size, oldSize) {
  const changed = oldSize !== undefined && size !== oldSize;
  const words = [`${area.title} `, changed && make("s", "", oldSize), " ", make("b", "", size)];
  const className = changed ? "fact changed" : "fact";
  if (!cards.length) {
    const pile = make("span", className, words);
    scene.activate(pile, `${index}`);
    return make("div", "area pile", pile);
  }
  const key = `${area.seat}/${area.title}`;
  const pile = make("details", "area pile", make("summary", className, words), make("div", "cards", cards));
  pile.open = openPiles.has(key) || pile.querySelector(".clickable, .chosen, .better") !== null;
  pile.firstChild.onclick = () => (pile.open ? openPiles.delete(key) : openPiles.add(key));
  return pile;
}

function drawCard(name, face) {
  const symbols = face.symbols.map(([letters, colours]) => {
    const symbol = make("span", "symbol", letters);
    const bands = colours.map((colour, at) => `${colour} 0 ${(100 * (at + 1)) / colours.length}%`);
    symbol.style.backgroundImage = `linear-gradient(90deg, ${bands})`;
    return symbol;
  });
  const card = make("div", "card", make("b", "name", name),
    symbols.length > 0 && make("div", "symbols", symbols),
    face.lines.map(line => make("div", "", line)),
    face.points !== null && make("div", "points", counted(face.points, "point")));
  card.classList.toggle("wordy", face.lines.join(" ").length > MOST_LETTERS_ON_A_NARROW_CARD);
  card.style.backgroundColor = face.colour;
  card.title = face.about;
  return card;
}

function markAsNew(card, words) {
  card.classList.add("changed");
  card.append(make("span", "flag", words));
}

// Return one turn of the story. With `upTo`, it is told step by step as far as that one.
function drawTurn(game, turn, upTo) {
  const who = turn.seat === null ? "all choose together" : game.seats[turn.seat].name;
  const steps = turn.steps.slice(0, upTo).map((step, index) => make(
    "li", index + 1 === upTo ? "current" : "",
    (upTo || !step.minor) && step.sentence && make("p", "did", step.sentence),
    step.marks.map(mark => make("p", "mark", mark)),
    (upTo || !step.minor) && step.why.length > 0 && make("p", "why", step.why.join(" ")),
    step.then.length > 0 && make("p", "then", step.then.join(" ")),
  )).filter(item => item.childElementCount);
  return make("div", "turn", make("div", "heading", turn.seat !== null && badge(game, turn.seat),
    turn.isAfter ? make("h2", "", `After turn ${turn.turn}`)
      : make("h2", "", `Turn ${turn.turn} `, make("small", "", who))), make("ul", "", steps));
}
