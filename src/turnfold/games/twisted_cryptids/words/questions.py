"""What a player is being asked, and why an answer will not do."""

from functools import singledispatch

from turnfold import Action, Seat
from turnfold.games.twisted_cryptids import actions as a
from turnfold.games.twisted_cryptids.rules import dawn, day, dusk, moving, night, setup
from turnfold.games.twisted_cryptids.rules.agenda import Question, question_for
from turnfold.games.twisted_cryptids.rules.rounds import TURNS
from turnfold.games.twisted_cryptids.table import Table
from turnfold.games.twisted_cryptids.words import faces


@singledispatch
def asking(question: Question, view: Table) -> str:
    """Words that follow "You are to". An expansion registers those for its own questions."""
    match question:
        case setup.PickTrait():
            return "keep one Trait in secret"
        case setup.BuildStacks(seat):
            return f"choose the Sighting for {next_place(view, seat)}"
        case night.Hide():
            return "place a Hiding Spot"
        case dawn.PickSource(_, drift):
            return f"settle a tie for the starting Site: {faces.drift(drift)}"
        case dawn.PickTarget(_, drift):
            return f"settle a tie for the destination: {faces.drift(drift)}"
        case dawn.Send(_, flavor, count, source):
            return f"send {faces.humans(count, flavor)} from {faces.place(view.sites, source)}"
        case day.Turn(_, number):
            return f"play a card, use the Power or pass (turn {number} of {TURNS})"
        case moving.Resolve(_, effect):
            return faces.effect_at(effect, "an own Site")
        case moving.Move(_, effect, site, left):
            return f"{faces.effect_at(effect, faces.place(view.sites, site))} ({left} to go)"
        case dusk.PickEncounter():
            return "break the tie for the Site of the Encounter"
        case night.Relocate():
            return "move one Hiding Spot, or none"
        case night.Sift():
            return "discard any cards before drawing"
    return question.tag.replace("_", " ")


def next_place(view: Table, seat: Seat) -> str:
    stack, depth = setup.next_place(view, seat)
    return f"the {('top', 'middle', 'bottom')[depth]} of Stack {stack + 1}"


def why_not(view: Table, seat: Seat, action: Action) -> str:
    question = question_for(view, seat)
    match question, action:
        case (day.Turn(), a.Play(card) | a.UsePower(card)) | (night.Sift(), a.Discard(card)) if all(
            held.id != card for held in view.hands[seat]
        ):
            return "their hand does not hold that card"
        case day.Turn(), a.Play(card, effect):
            if effect not in range(len(day.held(view, seat, card).effects)):
                return "the card has no such effect"
            return "that effect would move nobody"
        case day.Turn(), a.UsePower():
            used = view.power_used[seat]
            return "a Power is used once a round" if used else "the Power would move nobody"
        case (night.Hide(), a.PlaceSpot(_, site)) | (night.Relocate(), a.MoveSpot(_, site)):
            return _why_no_spot(view, seat, site, isinstance(action, a.PlaceSpot))
        case moving.Resolve(), a.ChooseSite(site) if site in view.own_sites(seat):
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
