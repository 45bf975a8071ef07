"""The story of a game, to read aloud: the result, the turning point, skill and luck, and a line for
each player.

Every figure comes from the review, and what the review cannot support is left out. This loads no
engine, so a screen may import it.
"""

from camel_tui.analysis.story.story import Line, RunningScore, Story
from camel_tui.analysis.story.telling import tell_story

__all__ = ["Line", "RunningScore", "Story", "tell_story"]
