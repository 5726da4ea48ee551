// Playing a game. The server holds it, and sends only what this seat may know.

const MOST_CHOICES_UNFOLDED = 10;
const NO_SERVER = "simkit play is not running. Your game is kept. Give the same command again, " +
  "and open the new address that it prints.";
const RETRY_MILLISECONDS = 2000;

let game, selected = null, isWaiting = false, hasClickSent = false;

function showTrouble(words) {
  part("trouble").hidden = !words;
  part("trouble").textContent = words;
}

async function ask(path, body) {
  const options = body && {
    method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(body),
  };
  const response = await fetch(path, options).catch(() => null);
  if (response?.ok) return response.json();
  showTrouble(response ? await response.text() : NO_SERVER);
  return null;
}

async function send(path, more) {
  hasClickSent = true;
  if (isWaiting) return;
  const hadFocus = part("decision").contains(document.activeElement);
  isWaiting = document.body.ariaBusy = true;
  const answer = await ask(path, more && {moment: game.moment, ...more});
  if (answer && game?.isOver && more) return location.reload(); // to leave the replay
  if (answer) {
    [game, selected] = [answer, null];
    showGame();
    showTrouble(game.notStored ?? (game.canTakeBack || game.isOver ? "" : game.warning));
    if (hadFocus) part("prompt").focus({preventScroll: true});
    if (game.notStored) setTimeout(() => send("state"), RETRY_MILLISECONDS);
    else if (game.isOver) await showReview();
  }
  isWaiting = document.body.ariaBusy = false;
}

// The answer to the first half of a double click can put another move under the pointer.
addEventListener("click", event => {
  if (event.detail <= 1) hasClickSent = false;
  if (!hasClickSent) return;
  event.stopPropagation();
  event.preventDefault();
}, {capture: true});

const choose = choice => send("move", {choice: game.choices.indexOf(choice)});
const choicesAt = target => (game.choices ?? []).filter(choice => choice.targets.includes(target));

// A click plays at once only if it cannot be taken for another kind of move.
function pick(target) {
  const [first, ...others] = choicesAt(target);
  const isPlain = game.choices.every(choice => choice.kind === first.kind);
  if (!others.length && (isPlain || selected === target)) return choose(first);
  selected = selected === target ? null : target;
  showGame();
  part("choices").querySelector("button").focus({preventScroll: true});
}

function activate(element, target) {
  const choices = choicesAt(target);
  if (!choices.length) return false;
  const words = choices.map(choice => choice.words).join(". ");
  element.classList.add("clickable");
  element.classList.toggle("selected", target === selected);
  element.classList.toggle("hinted", choices.includes(game.choices[game.hint?.choice]));
  Object.assign(element, {role: "button", tabIndex: 0, ariaLabel: words, onclick: () => pick(target)});
  element.onkeydown = event => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    pick(target);
  };
  if (element instanceof SVGElement) element.append(makeSvg("title", {}, words));
  return true;
}

function drawChoices() {
  const hinted = game.choices[game.hint?.choice];
  const draw = choice =>
    button(choice === hinted ? "choice hinted" : "choice", () => choose(choice), choice.words);
  if (selected) {
    const showAll = () => {
      selected = null;
      showGame();
    };
    return [...choicesAt(selected).map(draw), button("others", showAll, "Show all moves")];
  }
  const kinds = [...new Set(game.choices.map(choice => choice.kind))];
  const folds = kinds.length > 1 && game.choices.length > MOST_CHOICES_UNFOLDED;
  const groups = kinds.flatMap(kind => {
    const choices = game.choices.filter(choice => choice.kind === kind && choice !== hinted);
    return folds && choices.length > 3
      ? make("details", "", make("summary", "", `${kind}: ${choices.length} ways`), choices.map(draw))
      : choices.map(draw);
  });
  return hinted ? [draw(hinted), ...groups] : groups;
}

function showStory() {
  const turns = game.turns.map(turn => drawTurn(game, turn)).reverse();
  part("story").scrollTop = 0;
  const roundAgo = game.turns.filter(turn => !turn.isAfter).at(-game.seats.length);
  const earlier = turns.splice(turns.length - game.turns.indexOf(roundAgo));
  part("told").replaceChildren(make("div", "", turns,
    earlier.length > 0 && make("details", "earlier", make("summary", "", "Earlier turns"), earlier),
    game.turns.length < game.seats.length && make("p", "small", "Click a card or a tile that is " +
      "outlined in blue, or pick a move from the list. What has changed since your last move is " +
      "marked in yellow.")));
}

function showGame() {
  showHeading(game);
  showPosition(game, 1, 0, game.you, activate);
  showStory();
  document.body.classList.toggle("playing", !game.isOver);
  part("decision").hidden = part("new-game").hidden = false;
  part("new-game").className = game.isOver ? "main" : "";
  part("hint").hidden = part("take-back").hidden = game.isOver;
  part("take-back").disabled = !game.canTakeBack;
  part("new-game").disabled = Boolean(game.notStored);
  const waitingFor = game.notStored ? "Trying again to store it" : "Looking for your costliest moves";
  part("prompt").textContent = game.prompt ?? `The game is over. ${waitingFor}…`;
  part("advice").textContent = game.hint?.words ?? "";
  part("choices").replaceChildren(...(game.isOver ? [] : drawChoices()));
  part("choices").scrollTop = 0;
}

async function showReview() {
  const review = await ask("review");
  if (!review) return;
  part("decision").hidden = true;
  showReplay(review, true);
  scrollTo(0, 0);
}

part("hint").onclick = () => send("hint", {});
part("take-back").onclick = () => send("take_back", {});
part("new-game").onclick = () => {
  if (game.isOver || confirm("Give up this game? It will not be stored.")) send("new_game", {});
};
send("state");
