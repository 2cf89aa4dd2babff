"""The modes, a file each. A mode owns its deals, hints, feedback, clock and scoring."""
