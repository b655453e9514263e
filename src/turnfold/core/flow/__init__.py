"""Flow: rules that stop in the middle of an effect to ask a question."""
