"""What every interface shares: the controller of a game, its words and its saving. It imports none of them."""
