"""What the fields of the HTTP API mean. The OpenAPI document and the manual show these words."""

FIELDS = {
    "Game": {
        "name": "Its name in a request.",
        "title": "Its name for people.",
        "summary": "One line about it.",
        "players": "The player counts that it allows.",
        "options": "The default options.",
        "choices": (
            "The `values` of each option whose values are known. With `many`, the option takes a "
            "list of them. They are those of the default options, so another card set may offer "
            "others."
        ),
        "how_to_play": "The rules with the default options, in plain text.",
        "renderer": "Whether the game has a renderer of its own.",
        "shape": "For the generic table. Its contents may change in any release.",
    },
    "NewMatch": {
        "game": "A name from `/api/games`.",
        "players": "A count, or a list of names.",
        "options": (
            "The game's options. A card set is a shipped set's name, or the set as an object."
        ),
        "bots": (
            'A list of seats for the default opponent, or names by seat, as in `{"1": "random"}`.'
        ),
        "invites": (
            "Return a single-use code for each seat in place of its token, so that the match's "
            "creator holds no other seat."
        ),
        "turn_seconds": "How long a person has for each decision.",
        "undo": "Allow undo by consent.",
    },
    "Created": {
        "tokens": "By seat, with null for a bot. They are shown only this once.",
        "invites": "As `tokens`, if invitations were asked for.",
    },
    "Join": {
        "invite": "An invitation code, which works once.",
    },
    "Rematch": {
        "id": "The rematch's id.",
        "seat": "The caller's seat in it.",
        "token": "That seat's token.",
    },
    "Summary": {
        "seat": "The user's seat.",
        "forfeited": "The seats whose people resigned and left a bot to play on.",
    },
    "Page": {
        "next": "Pass it as `after` for the next page.",
    },
    "Seat": {
        "joined": "Whether a person or a bot has taken the seat.",
        "connected": "Whether the seat has a socket open.",
        "forfeited": "Whether its person has resigned, and a bot plays on.",
        "timeouts": "How many times in a row a bot has moved because its time ran out.",
        "deadline": "When its time for this decision runs out.",
    },
    "Form": {
        "form": "An action with a Blank in each field that `blanks` names.",
        "label": "Its words, in which a blank reads `...`.",
        "blanks": "Each `field` that holds a blank, with `labels` for the blank's `items`.",
        "examples": (
            "The indexes of the entries of `legal`, or of `optional`, that fit the form. A client "
            "that shows the form may leave those out."
        ),
    },
    "Match": {
        "game": "The game's name.",
        "players": "The players' names, by seat.",
        "names": "The names to show. Two that are the same have their seats added.",
        "seat": "The caller's seat, or null for a spectator.",
        "revision": "It rises with every change, and never repeats.",
        "to_act": "The seats that may act now.",
        "view": 'The state as the caller may see it. A secret is `{"type": "hidden"}`.',
        "question": (
            "In a flow game, what the caller is being asked: the first line of the question's "
            "docstring, or else its name. Otherwise null."
        ),
        "legal": (
            "The caller's moves, with a few examples of each form. It is empty unless the caller "
            "is to act."
        ),
        "forms": "The caller's moves that have blanks to fill in.",
        "optional": "As `legal`, for the caller's optional actions.",
        "optional_forms": "As `forms`, for the caller's optional actions.",
        "can_take_back": "Whether the caller may take back the latest step.",
        "why_not_take_back": "Why the caller may not take it back, or null.",
        "why_not_undo": "Why the caller may not ask for an undo, or null.",
        "undo": (
            "The pending request for an undo, or null: the `seat` that asked, the step to go back "
            "`to`, and the seats that it is `waiting_for`."
        ),
        "seats": "Who holds each seat.",
        "turn_seconds": "The time for each decision, or null.",
        "deadline": "The earliest deadline of any seat, in ISO 8601, or null.",
        "rematch": "For a seat, the rematch's id once there is one.",
        "result": "It is null until the match is over.",
        "progress": (
            "How far the match has gone, such as `Round 2 of 5, Day`. It is null once the match is "
            "over, or if the game does not say."
        ),
        "verdict": (
            "Once the match is over, sentences that give the scores, what decided it (such as a "
            "tie-break) if the game says, and who won."
        ),
        "commitment": (
            "A hash of the deal, for `turnfold verify --commitment` once the match is over."
        ),
        "drawing": (
            "With `drawing=1`, the view as lines from the game's `draw`, or null if it has none."
        ),
    },
    "Step": {
        "action": "It is null unless it was the viewer's own.",
        "narration": "The step in sentences.",
        "views": (
            "With `views`, the view after each event. A setup with no events has one, the starting "
            "table."
        ),
        "captions": (
            "With `captions`, one for each view. `told` counts the step's sentences so far. With "
            "`drawing`, a caption has a `drawing` if the next one changes `progress`."
        ),
        "to_act": "With `captions`, the seats to act after the step.",
        "drawing": "With `drawing`, the drawing of the view after the step.",
        "version": "The version of the game in whose form the step is written.",
        "stacked": "The draws that took a stacked outcome.",
    },
    "Change": {
        "revision": "The match's revision after the change.",
        "keep": "How many of the steps that you hold to keep.",
        "steps": "The steps to append to those.",
    },
    "Move": {
        "action": "An action from `legal` or `optional`, or a form that is filled in.",
        "revision": "The revision at which the move was chosen. A stale move gets a 409.",
        "key": (
            "Text that is new for each move, so that a repeat gets the first answer. The same key "
            "with another action gets a 409."
        ),
    },
    "TakeBack": {
        "revision": (
            "If it is given, the request is refused with 409 unless the match is still at it."
        ),
    },
    "Resign": {
        "revision": (
            "If it is given, the request is refused with 409 unless the match is still at it."
        ),
    },
    "Undo": {
        "revision": (
            "If it is given, the request is refused with 409 unless the match is still at it."
        ),
        "agree": "The answer to the pending request. Leave it out to ask for an undo.",
        "to": "The answer counts only for a request to go back to this step.",
    },
    "Line": {
        "parent": "The number of the line that it branches from, or null for the main line.",
        "start": "The index of the last step that it shares with that line.",
        "steps": "How many steps it has, with those that it shares.",
        "sampled": "Whether its hidden cards are a sample, and not the true ones.",
        "label": "Words for its first move.",
        "notes": "Text by the index of a step.",
    },
    "Asked": {
        "seat": "A seat that is to act. The other fields are its choices, as in `Match`.",
    },
    "Study": {
        "file": "The study as it now is, in base64. Send it with the next request.",
        "owner": "The viewer whose copy the study is of.",
        "lines": "Every line of the study.",
        "line": "The line that `path` and `steps` belong to.",
        "path": "That line's moves as short text, from which `open` makes it again, or null.",
        "steps": "That line's steps from `keep` on, as `viewer` saw them.",
        "step": "After `play`, the step that was reached.",
        "asked": "After `play`, who is to act there, with their choices.",
    },
    "Problem": {
        "code": "The kind of error, for a program to branch on.",
        "detail": "What went wrong, in words for a person.",
    },
}
"""By schema."""

STUDY_FIELDS = {
    "file": "A save or study of an offered game, of up to 700 KiB, in base64.",
    "line": "The line to work on. The default, 0, is the main line.",
    "path": "The path of a line, which is played if the study lacks it.",
    "viewer": "See the match as this seat, `all` or `spectator`.",
    "keep": "How many of the line's steps the caller already has.",
    "drawing": "Add the drawing to each step.",
    "seed": "Fixes the random sample, as for a line from one viewer's copy.",
    "step": "The index of a step of the line.",
    "steps": "The indexes of up to 8 steps.",
    "seat": "The seat that moves.",
    "action": "Its move.",
    "bots": "The seats that bots play. They make up to 12 moves.",
    "text": "The note.",
}
"""Of the requests about studies."""

QUERIES = {
    "status": "Only active matches, or only finished ones.",
    "game": "Only matches of this game.",
    "waiting": "Only matches in which it is the user's turn.",
    "newest_first": "Reverse the order, which is oldest first.",
    "after": "The `next` of the page before.",
    "limit": "The size of the page.",
    "drawing": "Add the `drawing`: the view as lines of text from the game's `draw`.",
    "since": "Only what has changed after this revision. Without it, or with 0, the whole log.",
    "views": (
        "Add `views` to each step, for animation. With `patch`, each is a JSON Patch (RFC 6902) "
        "against the viewer's previous view, and the setup's first replaces the whole."
    ),
    "captions": "Add `captions` and `to_act` to each step.",
    "seat": "See as another viewer. Another seat and `all` get a 403 until the match is over.",
    "action": "The action, as JSON.",
    "format": "The save's format, which is binary by default.",
}
"""The query parameters of every route."""
