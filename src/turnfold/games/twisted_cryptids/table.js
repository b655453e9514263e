// Twisted Cryptids on the web table: the ring of Sites, and each player's cards.

const FLAVORS = ["hiker", "hunter", "researcher"];
const PHASES = ["dawn", "day", "dusk", "night"];
const MOST_SITES_IN_A_RING = 6; // A larger map is laid out in rows.
const MOST_FIGURES = 3; // A number counts the rest.

const KEYWORDS = {
  lure: "from next door to your Site",
  scare: "from your Site to next door",
  attract: "from rest to your Site",
  extract: "from your Site or next door, to rest",
};

const LANDMARKS = new Map([
  ["most_humans", "the fullest Site"],
  ["fewest_humans", "the emptiest Site"],
  ["most_of_flavor", "where they are most"],
  ["fewest_of_flavor", "where they are fewest"],
  ["every_site", "each Site"],
  ["rest_area", "the Rest Area"],
]);

const capital = (word) => word[0].toUpperCase() + word.slice(1);
const humans = (count, flavor) =>
  `${count} ${flavor === "any" ? "Human" : capital(flavor)}${count === 1 ? "" : "s"}`;
const effect = ({ keyword, count, flavor }) => `${capital(keyword)} ${humans(count, flavor)}`;

function drift({ flavor, way, source, target, count }) {
  const where = (name) => LANDMARKS.get(name) ?? name;
  const going = { to: "to", toward: "a step toward" }[way];
  const end = going ? `${going} ${where(target)}` : "spread out";
  return `${capital(humans(count, flavor))} from ${where(source)}, ${end}`;
}

// The first task on the agenda is the question.
export function ask({ view, legal }) {
  const [task] = view.agenda;
  if (legal[0].type === "keep_trait") return "Keep one Trait in secret";
  if (legal[0].type === "stack_sighting") return "Fill your Stacks, from the top down";
  if (task.type === "move") return `${effect(task.effect)}: ${task.left} to go`;
  if (task.type === "resolve") return `${effect(task.effect)}: at which Site?`;
  return {
    hide: "Place a Hiding Spot",
    turn: "Play a card, use your Power, or pass",
    pick_source: "A tie: where do they start?",
    pick_target: "A tie: where do they go?",
    send: "Where do the Humans go?",
    pick_encounter: "A tie: where is the Encounter?",
    relocate: "Move a Hiding Spot, or none",
    sift: "Discard any cards, and then draw",
    ...Object.assign({}, ...view.expansions.map(({ type }) => EXPANSIONS[type].questions)),
  }[task.type];
}

export default function draw(table) {
  const { view, players, seat, toAct, el, isHidden, scoreboard } = table;
  const from = (first) => players.map((_, at) => (at + first) % players.length);
  const isOpen = (owner) => owner === seat || view.traits[owner].some((card) => !isHidden(card));
  const panels = (owners) => owners.map((owner) => player(table, owner, isOpen(owner)));
  const myth = (_, owner) => `${view.myth[owner] ?? 0} Myth`;
  return [
    seat === null && scoreboard(players.map(myth)),
    map(table),
    el(".beside", notes(table), panels(from(seat ?? 0).filter((owner) => !isOpen(owner)))),
    // One open panel fits under the map, so with everything shown it is that of whoever acts.
    panels(from(seat ?? toAct[0] ?? 0).filter(isOpen)),
  ];
}

const named = (name) => ({ role: "img", "aria-label": name, title: name });

// What each expansion on the table answers at one of its points.
const expansionsAt = (point, table, ...more) =>
  table.view.expansions.map((state) => EXPANSIONS[state.type][point](state, table, ...more));

// The map

function map(table) {
  const { view, players, seat, legal, el, svg, art, words, offer, seatToken } = table;
  // A Human or a Spot is picked first, and only then the Site that it goes to.
  const movers = new Set(legal.map((a) => `${a.spot} ${a.source} ${a.flavor}`));
  const isMoverKnown = movers.size === 1;

  function inRing(at) {
    const angle = (2 * Math.PI * at) / view.sites.length;
    return [50 + 39 * Math.sin(angle), 50 - 36 * Math.cos(angle)];
  }

  // The same ring for a low screen, where the Rest Area stands at its right.
  function inTwoRows(at) {
    const columns = Math.ceil(view.sites.length / 2);
    const column = at < columns ? at : 2 * columns - 1 - at;
    return [(82 * (column + 0.5)) / columns, at < columns ? 23 : 77];
  }

  function crowd(counts, source) {
    function group(flavor) {
      const count = counts[flavor];
      const figures = Array.from({ length: Math.min(count, MOST_FIGURES) }, () => art(flavor));
      const name = humans(count, flavor);
      const piece = el("span.humans", named(name), figures, count);
      const isFromHere = (a) =>
        a.source === source || expansionsAt("takesFrom", table, a, source).includes(true);
      return offer(piece, (a) => a.flavor === flavor && isFromHere(a));
    }
    return el(".row.crowd", FLAVORS.filter((flavor) => counts[flavor]).map(group));
  }

  function spotOn(site, owner) {
    const spot = view.spots[owner].indexOf(site);
    if (spot < 0) return null;
    const name = `Spot ${spot + 1} of ${players[owner]}`;
    const piece = el("span.spot", named(name), seatToken(owner, spot + 1));
    return offer(piece, (a) => a.type === "move_spot" && a.spot === spot && owner === seat);
  }

  function site({ name, closed, adjacent }, at) {
    const [x, y, lowX, lowY] = [...inRing(at), ...inTwoRows(at)].map((share) => `${share}%`);
    const position = { "--x": x, "--y": y, "--low-x": lowX, "--low-y": lowY };
    const scenery = art(`site-${name.toLowerCase().replaceAll(" ", "-")}`);
    const spots = el(
      ".row",
      players.map((_, owner) => spotOn(at, owner)),
    );
    const neighbours = adjacent.map((to) => view.sites[to].name).join(", ");
    const piece = el(
      closed ? ".site.closed" : ".site",
      { ...position, role: "group", "aria-label": name },
      el(".scenery", scenery ?? art("site-pinehill-park"), spots),
      el("strong", name),
      closed ? el(".crowd", "Sinkhole") : crowd(view.humans[at], at),
      neighbours && el("small.paths", `Next to ${neighbours}`),
      expansionsAt("marks", table, at),
      view.encounter === at && el("span.tag.bright", "Encounter"),
    );
    const like = isMoverKnown && legal.find((a) => "site" in a);
    const meant = like && { ...like, site: at };
    return offer(piece, (a) => isMoverKnown && (a.site ?? a.target) === at, meant);
  }

  function trails(spec, place) {
    const trail = ([x1, y1], [x2, y2]) => svg("line", { x1, y1, x2, y2 });
    const lines = view.sites.map(({ adjacent }, at) =>
      adjacent.filter((to) => to > at).map((to) => trail(place(at), place(to))),
    );
    return svg(
      spec,
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
      lines,
    );
  }

  function camp() {
    const title = view.round ? `Round ${view.round}` : "Setup";
    const phase = PHASES.includes(view.phase) && el("span.tag.bright", words(view.phase));
    return el(
      ".camp",
      el("h2", title),
      phase,
      el(".rest", el("small", "Rest Area"), crowd(view.resting, null)),
    );
  }

  const layout = view.sites.length > MOST_SITES_IN_A_RING ? "sprawl" : "ring";
  const paths = [trails("svg.trails", inRing), trails("svg.trails.low", inTwoRows)];
  return el(`.map.${layout}.${view.phase}`, paths, view.sites.map(site), camp());
}

// The round's Event

function notes(table) {
  const { view, el, art, words } = table;
  const event = view.events.at(-1);
  return [
    el(
      ".row.legend",
      FLAVORS.map((flavor) => el("span.humans", art(flavor), words(flavor))),
    ),
    event &&
      el(
        ".note",
        el("h3", `Event: ${event.name}`),
        event.effects.map((each) => el("p", drift(each))),
      ),
    expansionsAt("notes", table),
  ];
}

// A player. Their panel is open if the viewer sees their cards.

function player(table, owner, isOpen) {
  const { view, seat, el, art, isHidden, words, offer, seatPanel, seatToken } = table;
  const cryptid = view.cryptids[owner];
  const mine = (piece, ...rest) => (owner === seat ? offer(piece, ...rest) : piece);

  function action({ name, effects }) {
    const half = (each) =>
      el("p", el("b", effect(each)), effects.length === 1 && el("small", KEYWORDS[each.keyword]));
    return el(`.face.action.${effects[0].keyword}`, el("strong", name), effects.map(half));
  }

  function sighting({ name, kind, values, effect: then }) {
    const value = (flavor, at) =>
      values[at] !== 0 &&
      el("span.humans", art(flavor, words(flavor)), values[at] > 0 && "+", values[at]);
    const more = then && el("small", `then ${effect(then)}`);
    return el(
      `.face.sighting.${kind}`,
      { title: name },
      el("b", words(kind)),
      FLAVORS.map(value),
      more,
    );
  }

  function trait({ name, kinds, levels }) {
    const level = ({ least, most, myth }) =>
      el("span.tag", `${least === most ? least : `${least}–${most}`}: ${myth} Myth`);
    const counted = el("small", `${kinds.map(words).join(", ")} turned up`);
    return el(".face.trait", el("b", `Trait: ${name}`), counted, levels.map(level));
  }

  function spread(cards, face, ...types) {
    const piece = (card) =>
      mine(face(card), (a) => types.includes(a.type) && a.card === card.id, {
        type: types[0],
        card: card.id,
      });
    const pieces = cards.filter((card) => !isHidden(card)).map(piece);
    return pieces.length > 0 && el(".spread", pieces);
  }

  function stack(cards, spot) {
    const where = view.sites[view.spots[owner][spot]]?.name ?? "not placed";
    const head = el(".stack-head", seatToken(owner, spot + 1), el("small", where));
    const back = () => el("span.back", art("footprint", "A face-down Sighting"));
    const faces = cards.map((card) => (isHidden(card) ? back() : sighting(card)));
    return el(
      ".stack",
      mine(head, (a) => a.type === "place_spot" && a.spot === spot),
      faces,
    );
  }

  function identity() {
    const used = view.power_used[owner] ? " (used)" : "";
    const power = el("small", `Power${used}: ${cryptid.power.map(effect).join(", then ")}`);
    const facts = [
      view.first === owner && " · First Player",
      ` · Hand: ${view.hands[owner].length}`,
    ];
    const portrait = art(`cryptid-${cryptid.id}`) ?? art("footprint");
    return el(".identity", portrait, el("p", el("b", cryptid.name), facts, power));
  }

  const turnedUp = view.revealed[owner].map(({ kind }) => words(kind)).join(", ");
  const held = [
    spread(view.traits[owner], trait, "keep_trait"),
    spread(view.unstacked[owner], sighting, "stack_sighting"),
    spread(view.hands[owner], action, "play", "use_power", "discard"),
  ];
  const panel = seatPanel(
    owner,
    el("strong.myth", view.myth[owner] ?? 0, el("small", " Myth")),
    cryptid && identity(),
    isOpen && el(".held", held),
    el(
      ".stacks",
      view.stacks[owner].map(stack),
      turnedUp && el("small.turned-up", `Turned up: ${turnedUp}`),
    ),
  );
  panel.classList.toggle("open", isOpen);
  panel.classList.toggle("own", owner === seat);
  return panel;
}

// The expansions, by the type of their state. They are here because a renderer is one module that
// imports nothing. The base game, above, knows only their points.

const EXPANSIONS = {
  unicorn: {
    questions: { place_unicorn: "Place the Unicorn", flee: "Which Humans run away?" },

    takesFrom: (_, { view }, action, site) =>
      action.type === "choose_flavor" && site !== null && site === view.encounter,

    marks: (unicorn, { el, art }, site) =>
      unicorn.site === site && el(".unicorn", art("unicorn", "The Unicorn")),

    notes: ({ deck: [chaos] }, { el, art, isHidden }) =>
      chaos &&
      !isHidden(chaos) &&
      el(
        ".note.chaos",
        el("h3", art("unicorn"), chaos.name),
        `If 5 or more Humans are with the Unicorn at Dusk: ${chaos.text}.`,
      ),
  },
};
