# file: critters.py
import turnfold
import turnfold.bots

ME = 0


def draw(match):
    view = match.view(ME)  # Never match.state, which holds every secret.
    print(f"\nDeck: {len(view.deck)}")
    for seat, name in enumerate(match.names):
        party = ", ".join(f"{stack.count} {stack.critter}" for stack in view.parties[seat])
        hand = " ".join("?" if turnfold.is_hidden(card) else card for card in view.hands[seat])
        print(f"{name}: {view.treasure[seat]} Treasure | Party: {party} | Hand: {hand}")


def tell(match, steps):
    for step in steps:
        for sentence in match.narrate(step, ME):
            print(" ", sentence)


def ask(match):
    choices = {str(number): action for number, action in enumerate(match.legal(ME), 1)}
    for number, action in choices.items():
        print(f"{number}. {match.label(action)}")
    if match.can_take_back(ME):
        print("u. Take back")

    answer = input("> ").strip()
    if answer in choices:
        match.play(ME, choices[answer])
    elif answer == "u" and match.can_take_back(ME):
        match.take_back(ME)


def main():
    match = turnfold.new("crispy-critters", ["Ann", "Bot"])
    bot = turnfold.bots.get("random")
    tell(match, match.log(ME))
    match.subscribe(lambda change: tell(match, change.steps), ME)
    while match.to_act:
        seat = match.to_act[0]
        if seat == ME:
            draw(match)
            ask(match)
        else:
            match.play(seat, bot.choose(match.observe(seat)))
        turnfold.save(match, "critters.turnfold")


if __name__ == "__main__":
    main()
