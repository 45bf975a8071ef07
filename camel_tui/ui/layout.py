"""Where each panel of the board goes, for any size and any number of players."""

from textual.geometry import Region, Size

SMALLEST = Size(80, 24)  # the smallest window
FRAME = 2

_TRACK = Size(51, 9)  # inside the frame: 3 columns a tile, and rows for a stack of seven
_ROOMY = Size(112, 27)
_COLUMN = 40  # the width that the moves panel and the players panel each need
_ODDS = Size(29, 8)
_PYRAMID_WIDTH = 19
_LEAST_HISTORY = 3  # the fewest rows that are worth a frame
_PILES = 3  # rows under the players
_LOWER = 17  # rows under a roomy track, for the advice


def board_regions(size: Size, players: int, history: bool = True) -> dict[str, Region]:
    """The region of each panel, by name. A panel that does not fit is left out."""
    area = Region(0, 0, max(size.width, SMALLEST.width), max(size.height, 2 * _TRACK.height))
    roomy = area.width >= _ROOMY.width and area.height >= _ROOMY.height
    return (_roomy if roomy else _compact)(area, players, history)


def has_frame(name: str, region: Region) -> bool:
    """Whether a panel has room for its frame as well as its contents."""
    least = {"track": _TRACK, "history": Size(1, _LEAST_HISTORY)}.get(name, Size(1, 1))
    return region.width >= least.width + FRAME and region.height >= least.height + FRAME


def summary_region(regions: dict[str, Region], players: int) -> Region:
    """Where a leg's summary goes: over the lower panels, so that the track stays in sight."""
    whole, top = Region.from_union(list(regions.values())), regions["moves"].y
    room, width = whole.bottom - top, SMALLEST.width
    height = max(players + 3, room if whole.width == width else min(players + 5, room))
    y = min(top + (room - height) // 2, whole.bottom - height)
    return Region((whole.width - width) // 2, y, width, height)


def _compact(area: Region, players: int, history: bool) -> dict[str, Region]:
    """The layout for small windows, with the odds beside the track. With many players, the history
    shrinks to one row at the bottom."""
    height = min(18, max(_TRACK.height, min(area.height * 45 // 100, area.height - players - 7)))
    upper, lower = area.split_horizontal(height)
    track, side = upper.split_vertical(-_ODDS.width)
    odds, pyramid = side.split_horizontal(_ODDS.height)
    panels, spare = (
        {"track": track, "odds": odds, "pyramid": pyramid},
        lower.height - players - FRAME,
    )
    if history and 0 < spare < _LEAST_HISTORY:
        lower, panels["history"] = lower.split_horizontal(-1)
    panels["moves"], panels["players"] = lower.split_vertical(max(_COLUMN, area.width * 44 // 100))
    if history and spare >= _LEAST_HISTORY:
        rows = min(spare, max(_LEAST_HISTORY, players - 1, spare - players - FRAME) + FRAME)
        panels["players"], panels["history"] = panels["players"].split_horizontal(-rows)
    return panels


def _roomy(area: Region, players: int, history: bool) -> dict[str, Region]:
    """The layout for large windows, with a wide panel for the players' holdings and styles."""
    least = max(_LOWER, _ODDS.height + players + FRAME)
    upper, lower = area.split_horizontal(min(26, area.height - least, area.height * 48 // 100))
    track, pyramid = upper.split_vertical(-_PYRAMID_WIDTH)
    moves, rest = lower.split_vertical(min(62, max(_COLUMN, area.width * 37 // 100)))
    rows = players + FRAME
    rows += _PILES * (rows + _PILES + _ODDS.height <= rest.height)
    odds, table = rest.split_horizontal(-rows)
    panels = {"track": track, "pyramid": pyramid, "moves": moves, "odds": odds, "players": table}
    if history:
        panels["odds"], panels["history"] = odds.split_vertical(max(_COLUMN, odds.width // 2))
    return panels
