from turnfold import Flow, Seat, choose, question, simultaneous


@simultaneous
def doubts(table, claimant: Seat) -> Flow:
    for seat in table.others(claimant):
        if table.challenger is None and seat not in table.passed:
            yield doubt(seat)


@question
def doubt(table, seat: Seat) -> Flow:
    action = yield from choose([Pass(), Challenge()])
    yield Passed(seat) if action == Pass() else Challenged(seat)
