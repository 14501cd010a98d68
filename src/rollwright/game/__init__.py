"""The pure core: `decide` turns a command into events or a refusal, and `State.apply` gives the next state."""
