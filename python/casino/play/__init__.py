"""What `casino play` is made of: the controller that both fronts drive, its words, its saving, and the plain front."""
