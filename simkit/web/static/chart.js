// The chart of the chances or the points, with a line for each seat.

const CHART = {width: 360, height: 150, left: 34, right: 20, top: 20, bottom: 20};
const DASHES = ["none", "6 3", "2 2", "8 3 2 3"];

// Return the chart, with a cursor after `shown` turns. A click calls `goTo` with a number of turns.
function drawChart(game, chart, shown, goTo) {
  const {width, height, left, right, top, bottom} = CHART;
  const last = chart.rows.length - 1;
  const values = chart.rows.flat();
  const low = values.reduce((a, b) => Math.min(a, b), 0);
  const high = chart.unit ? 100 : values.reduce((a, b) => Math.max(a, b), low + 1);
  const x = row => left + ((width - left - right) * row) / Math.max(last, 1);
  const y = value => top + ((height - top - bottom) * (high - value)) / (high - low);
  const text = (x, y, words, more) => makeSvg("text", {x, y: y + 3.5, ...more}, words);
  const svg = makeSvg("svg", {
    viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${chart.title}, turn by turn`,
  });
  for (const value of new Set([low, Math.round((low + high) / 2), high])) {
    svg.append(makeSvg("line", {x1: left, x2: x(last), y1: y(value), y2: y(value), class: "grid"}));
    svg.append(text(left - 4, y(value), value + chart.unit, {"text-anchor": "end"}));
  }
  svg.append(text(left, height - 9, "start"));
  svg.append(text(x(last), height - 9, `turn ${game.turns.at(-1)?.turn ?? 0}`, {"text-anchor": "end"}));
  game.turningPoints.forEach((point, index) => {
    const at = x(point.turn + 1);
    svg.append(makeSvg("line", {x1: at, x2: at, y1: 14, y2: y(low), class: "turning"}));
    svg.append(makeSvg("circle", {cx: at, cy: 8, r: 7.5, class: "letter"}));
    svg.append(text(at, 8, letter(index), {"text-anchor": "middle", "font-weight": "bold"}));
  });
  svg.append(makeSvg("line", {x1: x(shown), x2: x(shown), y1: top, y2: y(low), class: "cursor"}));
  game.seats.forEach(({colour}, seat) => {
    const points = chart.rows.map((row, index) => `${x(index)},${y(row[seat])}`).join(" ");
    const dashes = DASHES[seat % DASHES.length];
    svg.append(makeSvg("polyline", {points, stroke: colour, "stroke-dasharray": dashes}));
    svg.append(makeSvg("circle", {cx: x(shown), cy: y(chart.rows[shown][seat]), r: 3.5, fill: colour}));
  });
  svg.onclick = event => {
    const box = svg.getBoundingClientRect();
    const across = ((event.clientX - box.left) / box.width) * width;
    const near = game.turningPoints.find(point => Math.abs(x(point.turn + 1) - across) < 7.5);
    goTo(near ? near.turn + 1 : Math.round(((across - left) / (width - left - right)) * last));
  };
  return [svg, drawLegend(game, chart, shown)];
}

const letter = index => String.fromCharCode(65 + index);

function drawLegend(game, chart, shown) {
  return make("div", "legend", game.seats.map(({name, colour}, seat) => {
    const dashes = DASHES[seat % DASHES.length];
    const sample = makeSvg("svg", {viewBox: "0 0 22 6"},
      makeSvg("polyline", {points: "0,3 22,3", stroke: colour, "stroke-dasharray": dashes}));
    const value = Math.round(chart.rows[shown][seat]) + chart.unit;
    return make("span", "", sample, ` ${name} `, make("b", "", value));
  }));
}
