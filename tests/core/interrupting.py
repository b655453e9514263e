"""Ctrl-C at each line that a call runs, one after another."""

import gc
import inspect
import sys


def interrupt(call, nth, is_watched=lambda frame: True):
    """Raise KeyboardInterrupt at the nth call or line. Returns whether the call ran that far."""
    seen = 0

    def trace(frame, event, argument):
        nonlocal seen
        if frame.f_code.co_flags & inspect.CO_GENERATOR:
            return None  # Python ignores what one raises as it is discarded.
        if event in ("call", "line") and is_watched(frame) and (seen := seen + 1) == nth:
            raise KeyboardInterrupt
        return trace

    earlier = sys.gettrace()
    gc.disable()  # A collection runs callbacks and finalizers, and Python ignores what they raise.
    sys.settrace(trace)
    try:
        call()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(earlier)
        gc.enable()
    return False
