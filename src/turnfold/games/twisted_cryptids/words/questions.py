"""What a player is being asked, and why an answer will not do."""

from turnfold import Action, Seat, Task
from turnfold.games.twisted_cryptids import actions as a
from turnfold.games.twisted_cryptids.rules import day, night, setup
from turnfold.games.twisted_cryptids.rules.rounds import TURNS
from turnfold.games.twisted_cryptids.table import Table
from turnfold.games.twisted_cryptids.words import faces

ASKING = {
    "pick_trait": "keep one Trait in secret",
    "hide": "place a Hiding Spot",
    "pick_encounter": "break the tie for the Site of the Encounter",
    "relocate": "move one Hiding Spot, or none",
    "sift": "discard any cards before drawing",
}
"""By the question's tag. An expansion adds its own."""


def asking(question: Task, view: Table) -> str:
    """Words that follow "You are to"."""
    match question:
        case Task(tag="build_stacks", seat=seat):
            return f"choose the Sighting for {next_place(view, seat)}"
        case Task(tag="pick_source", drift=drift):
            return f"settle a tie for the starting Site: {faces.drift(drift)}"
        case Task(tag="pick_target", drift=drift):
            return f"settle a tie for the destination: {faces.drift(drift)}"
        case Task(tag="send", flavor=flavor, count=count, source=source):
            return f"send {faces.humans(count, flavor)} from {faces.place(view.sites, source)}"
        case Task(tag="turn", number=number):
            return f"play a card, use the Power or pass (turn {number} of {TURNS})"
        case Task(tag="resolve", effect=effect):
            return faces.effect_at(effect, "an own Site")
        case Task(tag="move", effect=effect, site=site, left=left):
            return f"{faces.effect_at(effect, faces.place(view.sites, site))} ({left} to go)"
    return ASKING[question.tag]


def next_place(view: Table, seat: Seat) -> str:
    stack, depth = setup.next_place(view, seat)
    return f"the {('top', 'middle', 'bottom')[depth]} of Stack {stack + 1}"


def why_not(view: Table, question: Task, action: Action) -> str:
    seat = question.seat
    match question.tag, action:
        case ("turn", a.Play(card) | a.UsePower(card)) | ("sift", a.Discard(card)) if all(
            held.id != card for held in view.hands[seat]
        ):
            return "their hand does not hold that card"
        case "turn", a.Play(card, effect):
            if effect not in range(len(day.held(view, seat, card).effects)):
                return "the card has no such effect"
            return "that effect would move nobody"
        case "turn", a.UsePower():
            used = view.power_used[seat]
            return "a Power is used once a round" if used else "the Power would move nobody"
        case ("hide", a.PlaceSpot(_, site)) | ("relocate", a.MoveSpot(_, site)):
            return _why_no_spot(view, seat, site, isinstance(action, a.PlaceSpot))
        case "resolve", a.ChooseSite(site) if site in view.own_sites(seat):
            return "more of the effect can be carried out at another own Site"
    return f"they are to {asking(question, view)}"


def _why_no_spot(view: Table, seat: Seat, site: int, from_stack: bool) -> str:
    if site not in range(len(view.sites)):
        return f"the Sites are numbered 0 to {len(view.sites) - 1}"
    if view.sites[site].closed:
        return "the Sinkhole has closed that Site"
    if site in view.spots[seat]:
        return "a player never has two Spots on one Site"
    if site not in night.sites_with_room(view, seat):
        return f"a Site holds {night.MOST_SPOTS} Spots at most"
    if from_stack and site == view.encounter:
        return "a Spot cannot be placed on the Site of the Encounter"
    return f"that Spot is not on {'its Stack' if from_stack else 'the map'}"
