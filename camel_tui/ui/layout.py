"""Where each panel of the board goes, for any size and any number of players."""

from textual.geometry import Region, Size

SMALLEST = Size(80, 24)  # of the window
FRAME = 2

_TRACK = Size(51, 9)  # unframed: tiles three wide, under a stack of seven and over the landings
_ROOMY = Size(112, 27)
_COLUMN = 40  # what the moves need, and the players
_ODDS = Size(29, 8)
_PYRAMID_WIDTH = 19
_LEAST_HISTORY = 4


def board_regions(size: Size, players: int) -> dict[str, Region]:
    """A panel that is left out has no room."""
    area = Region(0, 0, max(size.width, SMALLEST.width), max(size.height, 2 * _TRACK.height))
    roomy = area.width >= _ROOMY.width and area.height >= _ROOMY.height
    return _roomy(area, players) if roomy else _compact(area, players)


def has_frame(name: str, region: Region) -> bool:
    """A panel goes without, where the frame would squeeze what is in it."""
    least = _TRACK if name == "track" else Size(1, 1)
    return region.width >= least.width + FRAME and region.height >= least.height + FRAME


def summary_region(regions: dict[str, Region], players: int) -> Region:
    """Over the lower panels, so that the track stays in sight."""
    whole, top = Region.from_union(list(regions.values())), regions["moves"].y
    room, width = whole.bottom - top, SMALLEST.width
    height = max(players + 3, room if whole.width == width else min(players + 5, room))
    y = min(top + (room - height) // 2, whole.bottom - height)
    return Region((whole.width - width) // 2, y, width, height)


def _compact(area: Region, players: int) -> dict[str, Region]:
    """The odds stand beside the track, and the ticket piles become a column of them."""
    height = min(18, max(_TRACK.height, area.height * 45 // 100))
    upper, lower = area.split_horizontal(height)
    track, side = upper.split_vertical(-_ODDS.width)
    odds, pyramid = side.split_horizontal(_ODDS.height)
    if area.width >= 2 * _COLUMN + 28:
        moves, rest = lower.split_vertical(area.width * 38 // 100)
        table, history = rest.split_vertical(max(_COLUMN, area.width // 3))
        people = {"players": table, "history": history}
    else:
        moves, rest = lower.split_vertical(area.width // 2)
        people = _players_over_history(rest, players)
    return {"track": track, "odds": odds, "pyramid": pyramid, "moves": moves, **people}


def _roomy(area: Region, players: int) -> dict[str, Region]:
    upper, lower = area.split_horizontal(min(26, area.height - 16, area.height * 48 // 100))
    track, pyramid = upper.split_vertical(-_PYRAMID_WIDTH)
    moves, rest = lower.split_vertical(min(62, max(_COLUMN, area.width * 37 // 100)))
    middle, rest = rest.split_vertical(-max(_COLUMN, area.width // 3))
    odds, piles = middle.split_horizontal(_ODDS.height if lower.height < 24 else 13)
    panels = {"track": track, "pyramid": pyramid, "moves": moves, "odds": odds, "piles": piles}
    return panels | _players_over_history(rest, players)


def _players_over_history(column: Region, players: int) -> dict[str, Region]:
    """Two rows a player, or else one and a few to share. The history gives way first."""
    spare = column.height - _LEAST_HISTORY - FRAME - players
    if spare < (players > 4):
        return {"players": column}
    extra = players if spare > players or players == 2 else min(2, spare // 2)
    table, history = column.split_horizontal(FRAME + players + extra)
    return {"players": table, "history": history}
