"""The full-screen game, on Textual. It holds no rule: it asks the controller and the core."""
