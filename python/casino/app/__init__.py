"""What every front shares: the controller of a game, its words and its saving. It imports no front."""
